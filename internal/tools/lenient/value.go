package lenient

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular/tool"
)

const givenTwice = "The key %q is given twice. Give it once."

// Object is a JSON object whose keys have been checked.
type Object struct{ value *Value }

// Object reads v as an object that may have the given keys, in any letter
// case, once each. Filler is an object with none.
func (v *Value) Object(keys ...string) Object {
	if v.unwrap(); v == nil || (v.kind != '{' && v.IsFiller()) {
		return Object{}
	}
	if v.kind != '{' {
		v.Fail(tool.InvalidQuery, "Expected an object with the keys %s.", suggest.List(keys))
		return Object{}
	}
	var seen uint64
	for field := v.first; field != nil; field = field.next {
		i := slices.Index(keys, field.key)
		if i < 0 {
			i = suggest.Find(field.key, keys)
		}
		if i < 0 {
			v.Fail(tool.InvalidQuery, "Unknown key %s. %s", suggest.Quote(field.key), suggest.Hint(field.key, keys))
			return Object{}
		}
		if field.key = keys[i]; seen&(1<<i) != 0 {
			field.Fail(tool.InvalidQuery, givenTwice, keys[i])
			return Object{}
		}
		seen |= 1 << i
	}
	return Object{v}
}

// Get returns the field with this key, or nil if it is left out or null.
func (o Object) Get(key string) *Value {
	if o.value == nil {
		return nil
	}
	for field := o.value.first; field != nil; field = field.next {
		if field.key == key && field.kind != 'n' {
			return field
		}
	}
	return nil
}

// IsFiller reports whether v is what a model writes in a field that it has no
// use for: null, "", 0, false, an empty object, or an array of nothing else.
func (v *Value) IsFiller() bool {
	if v == nil {
		return true
	}
	switch v.kind {
	case '"':
		return strings.TrimSpace(v.text) == ""
	case '0':
		return strings.Trim(v.text, "-0.") == ""
	case '[':
		for item := v.first; item != nil; item = item.next {
			if !item.IsFiller() {
				return false
			}
		}
	}
	return v.kind != 't' && (v.kind != '{' || v.first == nil)
}

// isPlaceholder reports whether v is a string that only fills a field which
// does not apply. Elsewhere it is text like any other.
func (v *Value) isPlaceholder() bool {
	if v == nil || v.kind != '"' {
		return false
	}
	word := strings.ToLower(strings.TrimSpace(v.text))
	return word == "0" || IsNothing(word)
}

// IsNothing reports whether word is one that models write in a field that does not apply.
func IsNothing(word string) bool { return word == "null" || word == "unused" }

// IsScalar reports whether v is a string, number or boolean. A string that holds
// a JSON array, object or null does not count.
func (v *Value) IsScalar() bool {
	v.unwrap()
	return v.kind != '{' && v.kind != '[' && v.kind != 'n'
}

// IsNumber reports whether v is a JSON number.
func (v *Value) IsNumber() bool { return v.kind == '0' }

// Items reads v as a list. Filler is an empty one, and anything else that is
// not an array is a list of one.
func (v *Value) Items() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		v.unwrap()
		switch {
		case v == nil:
		case v.kind == '[':
			for item := v.first; item != nil && v.call.err == nil && yield(item); {
				item = item.next
			}
		case !v.IsFiller():
			yield(v)
		}
	}
}

// Name reads v as the name of something, or as free text. Filler is "". A
// number is a name too, since a column may be headed 2026.
func (v *Value) Name() string {
	if v.IsFiller() {
		return ""
	}
	if v.kind == '[' && v.first.next == nil {
		return v.first.Name()
	}
	if v.kind == '[' || v.kind == '{' {
		v.Fail(tool.InvalidQuery, "Expected one string.")
	}
	return v.text
}

// Names reads v as a list of names, less filler.
func (v *Value) Names() []string {
	var names []string
	for item := range v.Items() {
		if name := item.Name(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Word reads v as one of a fixed set of words, and returns it in lower case.
// No such set has a word like "null", so that is filler.
func (v *Value) Word() string {
	if word := strings.ToLower(strings.TrimSpace(v.Name())); !IsNothing(word) {
		return word
	}
	return ""
}

// Bool reads v as true or false, with or without quotes. Filler is false.
func (v *Value) Bool() bool {
	v.unwrap()
	word := v.Word()
	if word != "" && word != "true" && word != "false" && word != "0" {
		v.Fail(tool.InvalidQuery, "Expected true or false, not %s.", suggest.Quote(word))
	}
	return word == "true"
}

// Number reads v as a finite number, with or without quotes, and reports whether
// it is one. Here 0 is a number, and other filler is none.
func (v *Value) Number() (n float64, given bool) {
	v.unwrap()
	word := v.Word()
	if word == "" {
		return 0, v != nil && v.IsNumber()
	}
	n, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		v.Fail(tool.InvalidQuery, "Expected a number, not %s.", suggest.Quote(word))
		return 0, false
	}
	return n, true
}

// Int reads v as a whole number, with or without quotes. Filler is 0. A number
// beyond 32 bits is clamped, since no table has that many rows.
func (v *Value) Int() int {
	v.unwrap()
	word := v.Word()
	if word == "" {
		return 0
	}
	n, err := strconv.ParseFloat(word, 64)
	if err != nil || n != math.Trunc(n) {
		v.Fail(tool.InvalidQuery, "Expected a whole number, not %s.", suggest.Quote(word))
		return 0
	}
	return int(max(math.MinInt32, min(n, math.MaxInt32)))
}
