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
	// A cell whose first and last bytes are marked here is sure to pass [Dialect.isPlain].
	plainFirst, plainLast [256]bool
}

// noSeparator is the separator of a file with one column: UTF-8 never holds it.
const noSeparator = 0xff

func newDialect(separator, quote, escape, newline byte) *Dialect {
	d := &Dialect{Separator: separator, Quote: quote, Escape: cmp.Or(escape, quote), newline: newline, escapedQuote: string([]byte{'\\', quote})}
	d.endsCell[separator], d.endsCell['\r'], d.endsCell['\n'] = true, true, true
	d.separators = uint64(separator&0x7f) * eachByte
	for b := range d.plainLast {
		d.plainLast[b] = scalar.IsGraphicASCII(byte(b))
		// White space outside ASCII starts with one of five bytes.
		d.plainFirst[b] = d.plainLast[b] || b > 0xc2 && b != 0xe1 && b != 0xe2 && b != 0xe3 && b != 0xef
	}
	d.plainFirst[quote], d.plainFirst['='] = false, false
	return d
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
	if len(line) < len("sep=;") || !strings.EqualFold(line[:4], "sep=") || strings.Trim(line[5:], `" ,;`+"\t") != "" || !IsSeparator(rune(line[4])) {
		return 0, 0
	}
	return line[4], afterLineEnd(text, end)
}

// IsSeparator reports whether r can separate or quote cells.
func IsSeparator(r rune) bool { return r > 0 && r < 0x80 && r != '\r' && r != '\n' }

// detect finds the dialect that splits the first records best, keeping what is given.
func detect(text string, start int, given Dialect) *sample {
	head := text[start:min(len(text), start+sampleBytes)]
	newline := byte('\n')
	if strings.Count(head, "\r") > 2*strings.Count(head, "\n") {
		newline = '\r'
	}
	try := func(separator byte) *sample {
		best := takeSample(text, start, newDialect(separator, cmp.Or(given.Quote, '"'), given.Escape, newline))
		if given.Quote == 0 && best.quoted == 0 && strings.Contains(head, "'") {
			single := takeSample(text, start, newDialect(separator, '\'', given.Escape, newline))
			if single.quoted >= max(2, len(single.records)/2) && single.consistency >= best.consistency {
				best = single
			}
		}
		if given.Escape == 0 && best.backslashed > best.repairs {
			best = takeSample(text, start, newDialect(separator, best.dialect.Quote, '\\', newline))
		}
		return best
	}
	if given.Separator != 0 {
		return try(given.Separator)
	}
	var candidates []*sample
	for _, separator := range []byte(separators) {
		if strings.IndexByte(head, separator) >= 0 {
			if s := try(separator); s.isTable() {
				candidates = append(candidates, s)
			}
		}
	}
	best := choose(candidates)
	if best == nil || best.start > 0 && best.consistency < 0.9 {
		// Spaces separate only where quotes show it, since any text has spaces.
		if s := try(' '); s.isTable() && s.start == 0 && s.quoted >= len(s.records) && len(s.records) > 1 {
			return s
		}
	}
	if best == nil {
		return try(noSeparator)
	}
	return best
}

// separators lists the candidates, starting with the rarest in ordinary text.
// The earlier one wins a tie.
const separators = "\t|;,"

// choose prefers the separator that gives every record the same number of fields,
// leaves no other separator in their cells, and splits the header too.
func choose(candidates []*sample) (best *sample) {
	if len(candidates) == 1 {
		return candidates[0]
	}
	earliest := sampleRecords
	for _, s := range candidates {
		earliest = min(earliest, s.start)
	}
	bestScore := 0.0
	for _, s := range candidates {
		score := s.consistency + s.cleanShare()/2
		if s.start == earliest {
			score += 0.75
		}
		if score > bestScore {
			best, bestScore = s, score
		}
	}
	return best
}
