package rank

import (
	"context"
	"math"
	"strconv"
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/search/words"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

const (
	// longestCell is the most words in a cell that is also indexed as a whole.
	longestCell = 24
	// smallestID is the least number that is indexed. Smaller ones are in nearly every table.
	smallestID = 100
)

// A hash is FNV-1a over words with nothing between them, so that ACC-1042,
// "acc 1042" and ACC1042 agree. It takes no seed: answers must be repeatable.
type hash uint64

const emptyHash hash = 14695981039346656037

func extend[T string | []byte](h hash, word T) hash {
	for i := range len(word) {
		h = (h ^ hash(word[i])) * 1099511628211
	}
	return h
}

// A key is a mixed hash whose lowest bit tells a whole cell from a part of one. It is never 0.
type key uint64

const wholeCell key = 1

func (h hash) key() key {
	h = (h ^ h>>32) * 0x9E3779B97F4A7C15
	return key(h^h>>29)&^wholeCell | 2
}

// Values is the set of the cells of one table, and of the words in them.
type Values struct {
	slots   []key // open addressing; the length is a power of two
	len     int
	pending []key // inserted in batches, so that their cache misses overlap
	scanner words.Scanner
}

// ReadValues collects a table's texts, its whole numbers and the years of its dates.
func ReadValues(ctx context.Context, t *columnar.Table) (*Values, error) {
	v := &Values{slots: make([]key, 64)}
	for _, column := range t.Columns {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		v.addCells(column.Cells())
	}
	v.flush()
	return v, nil
}

func (v *Values) addCells(c *columnar.Cells) {
	for _, stray := range c.Invalid {
		v.addText(stray.Text)
	}
	switch c.Type {
	case scalar.Text:
		for i := range c.Strings.Len() {
			v.addText(c.Strings.At(i))
		}
	case scalar.Number:
		if c.Scale == 0 && c.Floats == nil { // a column with fractions holds measures, which identify nothing
			for row := range c.Len {
				v.addNumber(c.Int(row))
			}
		}
	case scalar.Date:
		v.addYears(c, func(row int) int64 { return int64(c.Narrow[row]) * scalar.Day })
	case scalar.DateTime:
		v.addYears(c, func(row int) int64 { return c.Ints[row] })
	}
}

func (v *Values) addNumber(n int64) {
	if n >= smallestID {
		var digits [20]byte
		v.add(extend(emptyHash, strconv.AppendInt(digits[:0], n, 10)).key() | wholeCell)
	}
}

func (v *Values) addYears(c *columnar.Cells, micros func(row int) int64) {
	last := math.MinInt
	for row := range c.Len {
		if !c.IsValid(row) {
			continue
		}
		if year := time.UnixMicro(micros(row)).UTC().Year(); year != last {
			v.addNumber(int64(year))
			last = year
		}
	}
}

// addText adds a cell, and each word and pair of glyphs in a cell that has several.
func (v *Values) addText(text string) {
	var (
		s           = &v.scanner
		whole       = emptyHash
		part, glyph hash
		n           int
	)
	for s.Reset(text); s.Next(); n++ {
		if part != 0 {
			v.add(part.key())
		}
		whole, part = extend(whole, s.Bytes), 0
		switch {
		case s.Kind == words.Glyph:
			if glyph != 0 && s.Joined {
				part = extend(glyph, s.Bytes)
			}
			glyph = extend(emptyHash, s.Bytes)
			continue
		case len(s.Bytes) > 2:
			part = extend(emptyHash, s.Bytes)
		}
		glyph = 0
	}
	if part != 0 && part != whole {
		v.add(part.key())
	}
	if n > 0 && n <= longestCell {
		v.add(whole.key() | wholeCell)
	}
}

// slot returns the place where k is, or else belongs.
func (v *Values) slot(k key) *key {
	mask := len(v.slots) - 1
	for i := int(k>>2) & mask; ; i = (i + 1) & mask {
		if v.slots[i] == k || v.slots[i] == 0 {
			return &v.slots[i]
		}
	}
}

func (v *Values) has(k key) bool { return *v.slot(k) != 0 }

func (v *Values) add(k key) {
	if v.pending = append(v.pending, k); len(v.pending) == 256 {
		v.flush()
	}
}

func (v *Values) flush() {
	for _, k := range v.pending {
		v.insert(k)
	}
	v.pending = v.pending[:0]
}

func (v *Values) insert(k key) {
	slot := v.slot(k)
	if *slot != 0 {
		return
	}
	*slot = k
	if v.len++; v.len*4 > len(v.slots)*3 {
		old := v.slots
		v.slots = make([]key, 2*len(old))
		for _, k := range old {
			if k != 0 {
				*v.slot(k) = k
			}
		}
	}
}
