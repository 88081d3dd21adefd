package rank

import (
	"cmp"
	"context"
	"math"
	"slices"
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
	// AllKeys is the limit under which [ReadValues] reads every cell.
	AllKeys = math.MaxInt
)

// Values holds a key for each distinct cell of a table, and for each word in those cells.
type Values struct {
	keySet
	series  []Series
	quota   int // reading a column stops when the set has this many keys
	scanner words.Scanner
}

// ReadValues collects the texts, the whole numbers and the years of some
// tables, in about limit keys at most.
//
// Where the cells do not all fit, a column of serial numbers becomes a
// [Series]. The other columns share the keys: dates come first, then texts and
// then numbers, and a column with few distinct values comes before one with many.
func ReadValues(ctx context.Context, limit int, tables ...*columnar.Table) (*Values, error) {
	v := &Values{keySet: keySet{slots: make([]key, 64)}, quota: limit}
	var dates, texts, numbers []*columnar.Cells
	for _, t := range tables {
		for _, column := range t.Columns {
			switch cells := column.Cells(); cells.Type {
			case scalar.Text:
				texts = append(texts, cells)
			case scalar.Number:
				numbers = append(numbers, cells)
			default:
				dates = append(dates, cells)
			}
		}
	}
	slices.SortStableFunc(texts, func(a, b *columnar.Cells) int { return cmp.Compare(a.Strings.Len(), b.Strings.Len()) })
	for _, columns := range [][]*columnar.Cells{dates, texts, numbers} {
		for i, cells := range columns {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			share := (limit - v.len) / (len(columns) - i)
			v.quota = v.len + share
			if cells.Len <= share/keysPerCell || !v.addSeries(cells) {
				v.addCells(cells)
			}
			v.flush()
		}
	}
	return v, nil
}

// keysPerCell is what a code such as SO-1042 takes: one key for the cell, and one for its number.
const keysPerCell = 2

// isFull reports whether the column being read has used its share of the keys.
func (v *Values) isFull() bool {
	if v.len+len(v.pending) >= v.quota {
		v.flush()
	}
	return v.len >= v.quota
}

func (v *Values) addCells(c *columnar.Cells) {
	switch c.Type {
	case scalar.Text:
		for i := 0; i < c.Strings.Len() && !v.isFull(); i++ {
			v.addText(c.Strings.At(i))
		}
	case scalar.Number:
		for row := 0; holdsWholeNumbers(c) && row < c.Len && !v.isFull(); row++ {
			v.addNumber(c.Int(row))
		}
	case scalar.Date:
		v.addYears(c, func(row int) int64 { return int64(c.Narrow[row]) * scalar.Day })
	case scalar.DateTime:
		v.addYears(c, func(row int) int64 { return c.Ints[row] })
	}
	for i := 0; i < len(c.Invalid) && !v.isFull(); i++ {
		v.addText(c.Invalid[i].Text)
	}
}

// holdsWholeNumbers reports whether a column may hold IDs. One with fractions holds measurements.
func holdsWholeNumbers(c *columnar.Cells) bool {
	return c.Type == scalar.Number && c.Scale == 0 && c.Floats == nil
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
