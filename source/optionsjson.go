package source

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"
	"unicode/utf8"

	jsonv2 "github.com/go-json-experiment/json"
)

// optionsJSON is [Options] as it is stored. Hosts keep it, so its names never change.
type optionsJSON struct {
	optionsFields
	MaxAge  durationJSON `json:"max_age,omitzero"`
	MaxWait durationJSON `json:"max_wait,omitzero"`
}

// strictly refuses an unknown key. As in encoding/json, a Go field's name is a key too.
var strictly = jsonv2.JoinOptions(jsonv2.RejectUnknownMembers(true), jsonv2.MatchCaseInsensitiveNames(true))

type optionsFields Options // without its methods

// MarshalJSON writes the options that are set, but for functions and the Store.
// A duration is a string such as "1m30s".
func (o Options) MarshalJSON() ([]byte, error) {
	return json.Marshal(optionsJSON{optionsFields(o), durationJSON(o.MaxAge), durationJSON(o.MaxWait)})
}

// UnmarshalJSON sets the options that the JSON holds, and leaves the others as
// they are. It refuses an unknown key, which could be a misspelt option.
func (o *Options) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	read := optionsJSON{optionsFields(*o), durationJSON(o.MaxAge), durationJSON(o.MaxWait)}
	if err := jsonv2.Unmarshal(data, &read, strictly); err != nil {
		return fmt.Errorf("source: reading options: %w", err)
	}
	*o = Options(read.optionsFields)
	o.MaxAge, o.MaxWait = time.Duration(read.MaxAge), time.Duration(read.MaxWait)
	return nil
}

type durationJSON time.Duration

func (d durationJSON) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

// UnmarshalJSON also takes a number of nanoseconds, as for any [time.Duration].
func (d *durationJSON) UnmarshalJSON(data []byte) error {
	var text string
	if data[0] != '"' || json.Unmarshal(data, &text) != nil {
		return json.Unmarshal(data, (*int64)(d))
	}
	parsed, err := time.ParseDuration(text)
	*d = durationJSON(parsed)
	return err
}

type dialectJSON struct {
	Separator characterJSON `json:"separator,omitzero"`
	Quote     characterJSON `json:"quote,omitzero"`
	Escape    characterJSON `json:"escape,omitzero"`
}

// MarshalJSON writes each character that is set as a string.
func (d Dialect) MarshalJSON() ([]byte, error) {
	return json.Marshal(dialectJSON{characterJSON(d.Separator), characterJSON(d.Quote), characterJSON(d.Escape)})
}

// UnmarshalJSON reads what [Dialect.MarshalJSON] writes.
func (d *Dialect) UnmarshalJSON(data []byte) error {
	var read dialectJSON
	err := jsonv2.Unmarshal(data, &read, strictly)
	*d = Dialect{cmp.Or(rune(read.Separator), d.Separator), cmp.Or(rune(read.Quote), d.Quote), cmp.Or(rune(read.Escape), d.Escape)}
	return err
}

type characterJSON rune

func (c characterJSON) MarshalText() ([]byte, error) { return utf8.AppendRune(nil, rune(c)), nil }

// UnmarshalJSON also takes the character's number, as for any rune.
func (c *characterJSON) UnmarshalJSON(data []byte) error {
	var text string
	if data[0] != '"' || json.Unmarshal(data, &text) != nil {
		return json.Unmarshal(data, (*rune)(c))
	}
	r, size := utf8.DecodeRuneInString(text)
	if size == 0 || size != len(text) {
		return fmt.Errorf("%q is not one character", text)
	}
	*c = characterJSON(r)
	return nil
}
