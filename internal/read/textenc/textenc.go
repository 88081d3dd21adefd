// Package textenc turns the bytes of a text file into UTF-8.
package textenc

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/kpym/utf8reader"
	"golang.org/x/net/html/charset"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

const byteOrderMark = "\ufeff"

// Decoder decodes the text of one file, which may have several parts.
type Decoder struct {
	// Given, unless it is empty, names the encoding, whatever the file says.
	Given string
	// Locale is a language tag, or is empty. Text that is not Unicode is read in
	// the code page that Windows uses for that language.
	Locale string

	// Name is set to the encoding that was used.
	Name string
	// Guessed is set when the text was not valid Unicode, and neither the file
	// nor the fields above settled its encoding.
	Guessed bool
}

// Decode returns data as UTF-8 with no byte order mark. The result may share
// data's memory. Declared is the encoding that the file names for itself, or is empty.
func (d *Decoder) Decode(data []byte, declared string) ([]byte, error) {
	if d.Given != "" {
		return d.convert(data, d.Given)
	}
	if isUTF8(data) {
		d.Name = cmp.Or(d.Name, "utf-8")
		return bytes.TrimPrefix(data, []byte(byteOrderMark)), nil
	}
	unpadded := bytes.TrimRight(data, "\x00")
	guess := utf8reader.New(bytes.NewReader(unpadded), utf8reader.WithPeekSize(len(unpadded))).Encoding()
	switch last, _ := utf8.DecodeLastRune(data); {
	case strings.HasPrefix(guess, "UTF-16"):
		return d.convert(data, guess)
	case guess == "UTF-8" && last == utf8.RuneError:
		return nil, fmt.Errorf("%w: it ends inside a character; download it again or, if it is not UTF-8, set Options.Encoding", grid.ErrDamaged)
	case guess != "UTF-8": // UTF-8 here means a byte order mark, and some invalid bytes after it
		for _, label := range []string{declared, codePage(d.Locale)} {
			if text, err := d.convert(data, label); err == nil && !strings.HasPrefix(d.Name, "utf-16") && !isGarbled(text) {
				return text, nil
			}
		}
	}
	d.Guessed = true
	return d.convert(data, guess)
}

// convert decodes data from the encoding that a browser knows by that label.
func (d *Decoder) convert(data []byte, label string) ([]byte, error) {
	encoding, name := charset.Lookup(label)
	if encoding == nil {
		return nil, fmt.Errorf("%w: the encoding of its text is unknown; save it as CSV UTF-8, or set Options.Locale or Options.Encoding", grid.ErrUnsupported)
	}
	d.Name = name
	text, err := encoding.NewDecoder().Bytes(data)
	return bytes.TrimPrefix(text, []byte(byteOrderMark)), err
}

// isGarbled reports whether text was plainly decoded from the wrong encoding.
// It then has bytes that the encoding lacks, or letters in an order that no
// language has. A host may set one Locale for all of its users' files, and that
// must not silently spoil a file from elsewhere.
func isGarbled(text []byte) bool {
	const longestRun = 5 // of accented letters, as in the Turkish küçüğü
	run, last := 0, ' '
	for _, r := range string(text) {
		switch {
		case r >= 0x80 && r < 0xa0 || r == utf8.RuneError:
			return true
		case r >= 'Œ' && unicode.IsLower(last) && strings.ContainsRune("ŠŒŽŸ‡ˆ‰‹˜", r): // as JosŽ, from Mac Roman
			return true
		case r < 'À' || r > 'ſ':
			run = 0
		case run == longestRun:
			return true
		default:
			run++
		}
		last = r
	}
	return false
}

// isUTF8 is [utf8.Valid] on every core.
func isUTF8(data []byte) bool {
	const share = 1 << 20
	// Each share starts at the first character that starts in it.
	start := func(i int) int {
		at := min(i*share, len(data))
		for end := min(at+utf8.UTFMax, len(data)); i > 0 && at < end && !utf8.RuneStart(data[at]); {
			at++
		}
		return at
	}
	var invalid atomic.Bool
	parallel.Each(len(data)/share+1, func(i int) {
		if !invalid.Load() && !utf8.Valid(data[start(i):start(i+1)]) {
			invalid.Store(true)
		}
	})
	return !invalid.Load()
}
