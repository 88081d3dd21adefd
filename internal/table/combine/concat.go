package combine

import (
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// concat joins pieces, which are all in the family of type t, into cells of that type.
func concat(t scalar.Type, pieces []*columnar.Cells) *columnar.Cells {
	n := 0
	for _, p := range pieces {
		n += p.Len
	}
	var cells *columnar.Cells
	switch t {
	case scalar.Text:
		cells = concatText(pieces, n)
	case scalar.Number:
		cells = concatNumbers(pieces, n)
	case scalar.Boolean:
		cells = &columnar.Cells{Bools: columnar.NewBitmap(n)}
	case scalar.Date:
		cells = &columnar.Cells{Narrow: concatInts[int32](pieces, n, func(*columnar.Cells) int64 { return 1 })}
	default:
		cells = &columnar.Cells{Ints: concatInts[int64](pieces, n, microsPerUnit)}
	}
	cells.Type, cells.Len = t, n
	concatMarks(cells, pieces)
	return cells
}

func microsPerUnit(c *columnar.Cells) int64 {
	if c.Type == scalar.Date {
		return scalar.Day
	}
	return 1
}

// concatInts joins the pieces' integers, each multiplied by its piece's factor.
func concatInts[T int32 | int64](pieces []*columnar.Cells, n int, factor func(*columnar.Cells) int64) []T {
	values := make([]T, 0, n)
	for _, p := range pieces {
		values = appendScaled(appendScaled(values, p.Narrow, factor(p)), p.Ints, factor(p))
	}
	return values
}

func appendScaled[To, From int32 | int64](to []To, from []From, factor int64) []To {
	for _, v := range from {
		to = append(to, To(int64(v)*factor))
	}
	return to
}

// concatNumbers brings the pieces to one scale, in the narrowest layout that holds them all.
func concatNumbers(pieces []*columnar.Cells, n int) *columnar.Cells {
	scale := 0
	for _, p := range pieces {
		scale = max(scale, p.Scale)
	}
	exact, narrow := true, scale <= columnar.NarrowDigits
	for _, p := range pieces {
		largest, fits := int64(0), p.Floats == nil
		if fits && p.Scale < scale {
			largest, fits = scalar.Decimal{Coef: max(magnitude(p.Narrow), magnitude(p.Ints)), Scale: p.Scale}.At(scale)
		}
		exact, narrow = exact && fits, narrow && p.Ints == nil && largest < scalar.Pow10[columnar.NarrowDigits]
	}
	factor := func(p *columnar.Cells) int64 { return scalar.Pow10[scale-p.Scale] }
	switch {
	case exact && narrow:
		return &columnar.Cells{Scale: scale, Narrow: concatInts[int32](pieces, n, factor)}
	case exact:
		return &columnar.Cells{Scale: scale, Ints: concatInts[int64](pieces, n, factor)}
	}
	floats := make([]float64, 0, n)
	for _, p := range pieces {
		for row := range p.Len {
			floats = append(floats, p.Float(row))
		}
	}
	return &columnar.Cells{Floats: floats}
}

func magnitude[T int32 | int64](values []T) (largest int64) {
	for _, v := range values {
		largest = max(largest, int64(v), -int64(v))
	}
	return largest
}

// concatText merges the pieces' dictionaries, or spells out every row if most rows have none.
func concatText(pieces []*columnar.Cells, n int) *columnar.Cells {
	entries := 0
	for _, p := range pieces {
		entries += p.Strings.Len()
	}
	if entries > n/2 {
		if cells := spellOut(pieces, n); cells != nil {
			return cells
		}
	}
	d, renumbered := newDictionary(), make([][]uint32, len(pieces))
	for i, p := range pieces {
		renumbered[i] = make([]uint32, p.Strings.Len())
		for entry := range renumbered[i] {
			renumbered[i][entry] = d.add(p.Strings.At(entry))
		}
	}
	cells, start := d.cells(n), 0
	for i, p := range pieces {
		setCodes(&cells.Codes, start, p.Codes.U8, renumbered[i])
		setCodes(&cells.Codes, start, p.Codes.U16, renumbered[i])
		setCodes(&cells.Codes, start, p.Codes.U32, renumbered[i])
		if !p.IsDictionary() {
			setCodes(&cells.Codes, start, columnar.AllRows(p.Len), renumbered[i])
		}
		start += p.Len
	}
	return cells
}

// spellOut returns text cells with no dictionary, or nil if their text would not fit.
func spellOut(pieces []*columnar.Cells, n int) *columnar.Cells {
	size := 0
	for _, p := range pieces {
		for row := range p.Len {
			size += len(p.Text(row))
		}
	}
	if size > math.MaxInt32 {
		return nil
	}
	s := columnar.Strings{Offsets: make([]int32, 1, n+1), Bytes: make([]byte, 0, size)}
	for _, p := range pieces {
		for row := range p.Len {
			s.Bytes = append(s.Bytes, p.Text(row)...)
			s.Offsets = append(s.Offsets, int32(len(s.Bytes)))
		}
	}
	return &columnar.Cells{Strings: s}
}

// concatMarks gives cells all that the pieces record of their rows apart from the values.
func concatMarks(cells *columnar.Cells, pieces []*columnar.Cells) {
	if slices.ContainsFunc(pieces, func(p *columnar.Cells) bool { return p.Valid != nil && p.Len > 0 }) {
		cells.Valid = columnar.NewBitmap(cells.Len)
	}
	var start int32
	for _, p := range pieces {
		for row := 0; cells.Valid != nil && row < p.Len; row++ {
			if p.IsValid(row) {
				cells.Valid.Set(int(start) + row)
			}
		}
		cells.Bools = cells.Bools.With(p.Bools, start, cells.Len)
		cells.FilledDown = cells.FilledDown.With(p.FilledDown, start, cells.Len)
		cells.Invalid = appendShifted(cells.Invalid, p.Invalid, start, func(c *columnar.InvalidCell) *int32 { return &c.Row })
		cells.Errors = appendShifted(cells.Errors, p.Errors, start, func(c *columnar.ErrorCell) *int32 { return &c.Row })
		for _, m := range p.Merges {
			cells.Merges = append(cells.Merges, columnar.Merge{First: start + m.First, Last: start + m.Last})
		}
		concatTyped(&cells.Typed, &p.Typed, start, cells.Len)
		start += int32(p.Len)
	}
}

// concatTyped adds the record of how a piece was typed to that of n rows.
func concatTyped(to, from *columnar.Typed, start int32, n int) {
	to.Lost = to.Lost || from.Lost
	to.Rounded = to.Rounded.With(from.Rounded, start, n)
	to.Others = appendShifted(to.Others, from.Others, start, func(c *columnar.TypedCell) *int32 { return &c.Row })
	for _, missing := range from.Missing {
		for row := range missing.Rows.Rows() {
			to.Missing = markMissing(to.Missing, missing.Text, int(start+row), n)
		}
	}
}

// A mark is something that is recorded of one row.
type mark interface {
	columnar.InvalidCell | columnar.ErrorCell | columnar.TypedCell | int32
}

// appendShifted appends marks, with start added to the row of each.
func appendShifted[M mark](to, marks []M, start int32, rowOf func(*M) *int32) []M {
	for _, m := range marks {
		to = append(to, m)
		*rowOf(&to[len(to)-1]) += start
	}
	return to
}
