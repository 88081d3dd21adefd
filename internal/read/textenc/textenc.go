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
	vectorized "github.com/segmentio/asm/utf8"
	"golang.org/x/net/html/charset"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

const (
	byteOrderMark = "\ufeff"
	share         = 1 << 20 // how many bytes one task of isUTF8 checks
)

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
	lines := evidence(data)
	detected := utf8reader.New(bytes.NewReader(lines), utf8reader.WithPeekSize(len(lines))).Encoding()
	switch last, _ := utf8.DecodeLastRune(data); {
	case strings.HasPrefix(detected, "UTF-16"):
		return d.convert(data, detected)
	case detected != "UTF-8" || !hasCharacterOutsideASCII(lines): // a lone é at the very end passes for UTF-8 that was cut off
		return d.convert(data, d.choose(lines, declared))
	case last == utf8.RuneError:
		return nil, fmt.Errorf("%w: it ends inside a character; download it again or, if it is not UTF-8, set Options.Encoding", grid.ErrDamaged)
	}
	d.Guessed = true // It has some bytes that are not UTF-8.
	return d.convert(data, detected)
}

// hasCharacterOutsideASCII reports whether data has one, in valid UTF-8.
func hasCharacterOutsideASCII(data []byte) bool {
	return bytes.ContainsFunc(data, func(r rune) bool { return r > unicode.MaxASCII && r != utf8.RuneError })
}

// convert decodes data, and records the name of its encoding.
func (d *Decoder) convert(data []byte, label string) (text []byte, err error) {
	text, d.Name, err = decode(data, label)
	return bytes.TrimPrefix(text, []byte(byteOrderMark)), err
}

// decode decodes data from the encoding that a browser knows by a label.
func decode(data []byte, label string) (text []byte, name string, err error) {
	encoding, name := charset.Lookup(label)
	if encoding == nil {
		return nil, "", fmt.Errorf("%w: the encoding of its text is unknown; save it as CSV UTF-8, or set Options.Locale or Options.Encoding", grid.ErrUnsupported)
	}
	text, err = encoding.NewDecoder().Bytes(data)
	return text, name, err
}

// isUTF8 is [utf8.Valid] on every core.
func isUTF8(data []byte) bool {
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
		if !invalid.Load() && !vectorized.Valid(data[start(i):start(i+1)]) {
			invalid.Store(true)
		}
	})
	return !invalid.Load()
}
