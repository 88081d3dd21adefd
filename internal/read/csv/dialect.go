package csv

import (
	"cmp"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Dialect is how a file writes its cells. Each character is ASCII. A field that
// is zero is detected from the data.
type Dialect struct {
	Separator byte
	Quote     byte
	// Escape is the backslash, or the quote itself where quotes are doubled.
	Escape byte

	newline      byte // the last byte of a line end
	escapedQuote string
	endsCell     [256]bool
	separators   uint64 // the separator, repeated in each of the eight bytes
	// See [Dialect.hasPlainEnds].
	plainFirst, plainLast [256]bool
}

// noSeparator is the separator of a file with one column: UTF-8 never holds it.
const noSeparator = 0xff

func newDialect(separator, quote, escape, newline byte) *Dialect {
	d := &Dialect{Separator: separator, Quote: quote, Escape: cmp.Or(escape, quote), newline: newline, escapedQuote: string([]byte{'\\', quote})}
	d.endsCell[separator], d.endsCell['\r'], d.endsCell['\n'] = true, true, true
	d.separators = uint64(separator&0x7f) * scalar.EachByte
	for b := range d.plainLast {
		d.plainLast[b] = scalar.IsGraphicASCII(byte(b))
		// White space outside ASCII starts with one of five bytes.
		d.plainFirst[b] = d.plainLast[b] || b > 0xc2 && b != 0xe1 && b != 0xe2 && b != 0xe3 && b != 0xef
	}
	d.plainFirst[quote], d.plainFirst['='] = false, false
	return d
}

// hasPlainEnds is a quick test by a cell's first and last bytes. A cell that passes it is plain.
func (d *Dialect) hasPlainEnds(first, last byte) bool {
	return d.plainFirst[first] && d.plainLast[last]
}

// isPlain reports true only if a cell, which is not empty, needs no trimming or unquoting.
func (d *Dialect) isPlain(cell string) bool {
	return cell[0] > ' ' && cell[0] != d.Quote && cell[0] != '=' && len(scalar.Trim(cell)) == len(cell)
}

// cutSeparatorLine reads a first line such as sep=; and returns where it ends.
func cutSeparatorLine(text string) (separator byte, end int) {
	const longest = 4096
	end = lineEnd(text[:min(len(text), longest)], 0)
	line := strings.TrimPrefix(text[:end], `"`)
	if len(line) < len("sep=;") || !strings.EqualFold(line[:4], "sep=") {
		return 0, 0
	}
	separator, rest := line[4], line[5:]
	if !IsSeparator(rune(separator)) || strings.Trim(rest, "\" ,;\t") != "" { // the rest may be empty cells
		return 0, 0
	}
	return separator, afterLineEnd(text, end)
}

// IsSeparator reports whether r can separate or quote cells.
func IsSeparator(r rune) bool { return r > 0 && r < 0x80 && r != '\r' && r != '\n' }
