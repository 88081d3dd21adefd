package columnar

import (
	"slices"
	"sort"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Take returns the given rows, which are in order, as a column of their own.
// It keeps no text, invalid cell or error cell of any other row.
func (c *Cells) Take(rows []int32) *Cells {
	taken := &Cells{Type: c.Type, Len: len(rows), Scale: c.Scale}
	if c.Type == scalar.Text {
		taken = c.takeText(rows)
	}
	taken.Ints, taken.Floats, taken.Narrow = gather(c.Ints, rows), gather(c.Floats, rows), gather(c.Narrow, rows)
	taken.Bools, _ = c.Bools.take(rows)
	taken.FilledDown, taken.Typed = c.FilledDown.takeSparse(rows), c.Typed.take(rows)
	if valid, all := c.Valid.take(rows); !all {
		taken.Valid = valid
	}
	taken.Invalid = takeMarks(c.Invalid, rows, func(s *InvalidCell) *int32 { return &s.Row })
	taken.Errors = takeMarks(c.Errors, rows, func(f *ErrorCell) *int32 { return &f.Row })
	for _, m := range c.Merges {
		first, _ := slices.BinarySearch(rows, m.First)
		if end, _ := slices.BinarySearch(rows, m.Last+1); end-first > 1 {
			taken.Merges = append(taken.Merges, Merge{int32(first), int32(end - 1)})
		}
	}
	return taken
}

// AllRows returns the rows from 0 up to n.
func AllRows(n int) []int32 {
	rows := make([]int32, n)
	for row := range rows {
		rows[row] = int32(row)
	}
	return rows
}

// spellOut returns the given rows of a text column, with no dictionary.
func (c *Cells) spellOut(rows []int32) *Cells {
	size := 0
	for _, row := range rows {
		size += len(c.Text(int(row)))
	}
	texts := Strings{make([]int32, 1, len(rows)+1), make([]byte, 0, size)}
	for _, row := range rows {
		texts.Bytes = append(texts.Bytes, c.Text(int(row))...)
		texts.Offsets = append(texts.Offsets, int32(len(texts.Bytes)))
	}
	return &Cells{Type: scalar.Text, Len: len(rows), Strings: texts}
}

func (c *Cells) takeText(rows []int32) *Cells {
	const fewRows = 64 // too few for a new dictionary to pay
	if !c.IsDictionary() && len(rows) <= fewRows {
		return c.spellOut(rows)
	}
	if !c.IsDictionary() || c.Strings.Len() > len(rows) {
		// This fails only if there is too much text to spell out. The column then has a dictionary.
		if taken, err := BuildText(len(rows), func(i int) string { return c.Text(int(rows[i])) }); err == nil {
			return taken
		}
	}
	return c.takeCodes(rows)
}

// takeCodes returns the given rows of a column that has a dictionary, with one of just their texts.
func (c *Cells) takeCodes(rows []int32) *Cells {
	b := TextBuilder{cells: Cells{Type: scalar.Text, Len: len(rows), Strings: Strings{Offsets: []int32{0, 0}}}}
	b.cells.Codes.U8 = make([]uint8, len(rows))
	renumbered := make([]uint32, c.Strings.Len())
	for i, row := range rows {
		code := c.Codes.At(int(row))
		if code != 0 && renumbered[code] == 0 {
			renumbered[code] = uint32(b.cells.Strings.Len())
			b.cells.Codes.widen(int(renumbered[code])+1, i)
			b.push(c.Strings.At(code))
		}
		b.cells.Codes.set(i, renumbered[code])
	}
	return &b.cells
}

func gather[T int32 | int64 | float64](values []T, rows []int32) []T {
	if values == nil {
		return nil
	}
	taken := make([]T, len(rows))
	for i, row := range rows {
		taken[i] = values[row]
	}
	return taken
}

func (t *Typed) take(rows []int32) Typed {
	taken := Typed{Places: t.Places, Lost: t.Lost, Rounded: t.Rounded.takeSparse(rows)}
	taken.Others = takeMarks(t.Others, rows, func(c *TypedCell) *int32 { return &c.Row })
	for _, mark := range t.Missing {
		if mark.Rows = mark.Rows.takeSparse(rows); mark.Rows != nil {
			taken.Missing = append(taken.Missing, mark)
		}
	}
	return taken
}

// takeMarks keeps the marks on the given rows, and renumbers them.
func takeMarks[M InvalidCell | ErrorCell | TypedCell | int32](marks []M, rows []int32, rowOf func(*M) *int32) []M {
	var taken []M
	for i := 0; i < len(rows) && len(marks) > 0; i++ {
		if *rowOf(&marks[0]) < rows[i] {
			marks = marks[sort.Search(len(marks), func(j int) bool { return *rowOf(&marks[j]) >= rows[i] }):]
		}
		if len(marks) > 0 && *rowOf(&marks[0]) == rows[i] {
			taken = append(taken, marks[0])
			*rowOf(&taken[len(taken)-1]) = int32(i)
		}
	}
	return taken
}
