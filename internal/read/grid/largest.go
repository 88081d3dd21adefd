package grid

import (
	"math"

	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// Largest collects the cells of a column that may hold its largest number, without
// parsing any: the largest Number, and the first few of the longest texts that end
// in a digit or start with one.
type Largest struct {
	number    float64
	numberRow []int // holds one row at most
	length    int
	textRows  []int
}

// Rows returns the rows of the cells that were collected.
func (l *Largest) Rows() []int { return append(l.textRows, l.numberRow...) }

// Add looks at a column of a batch, from row from up to row to. It calls those rows
// first, first+1 and so on.
func (l *Largest) Add(s *Sheet, b *Batch, c *Column, from, to, first int) {
	if c.Numbers != nil {
		for i, n := range c.Numbers[from:to] {
			if math.Abs(n) > l.number {
				l.number, l.numberRow = math.Abs(n), append(l.numberRow[:0], first+i)
			}
		}
		return
	}
	const mostTexts = 32
	shortest := l.length + len(l.textRows)/mostTexts // the least length that is still of interest
	for i, ref := range c.Refs[from:to] {
		if packed.Span(ref).Len() < shortest && ref < sharedRef {
			continue
		}
		text := s.TextOf(b, ref)
		if len(text) < max(shortest, 1) || !isDigit(text[0]) && !isDigit(text[len(text)-1]) {
			continue
		}
		if len(text) > l.length {
			l.length, l.textRows = len(text), l.textRows[:0]
		}
		l.textRows = append(l.textRows, first+i)
		shortest = l.length + len(l.textRows)/mostTexts
	}
}

func isDigit(b byte) bool { return b-'0' <= 9 }
