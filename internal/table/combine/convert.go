package combine

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// This file converts the cells of a part to the type of the stacked column.

// A parsed cell holds a number, a time or a Boolean, according to its column's type.
type parsed struct {
	number    scalar.Decimal
	micros    int64
	boolean   bool
	evidence  scalar.Evidence
	shortYear bool // a date's year has two digits
}

// parseAs reads a text as a value of a column, under a convention.
func parseAs(text string, s *columnar.Spec, convention scalar.Convention) (v parsed, ok bool) {
	switch s.Type {
	case scalar.Number:
		n, ok := scalar.ParseQuantity(text, convention.Mark)
		fits := fitsUnit(n.Unit, s.Unit) && (n.Unit == "" || s.Unit != "")
		// The sign of an amount that is marked CR or DR depends on its whole column.
		return parsed{number: n.Decimal, evidence: n.Evidence}, ok && fits && n.Shape != scalar.Code && n.Side == 0
	case scalar.Boolean:
		v.boolean, ok = scalar.ParseBool(text)
		return v, ok
	}
	m, ok := s.Convention.Notation.ParseMoment(text, convention.Order)
	v = parsed{micros: m.Micros, evidence: m.Evidence, shortYear: m.Traits.Has(scalar.ShortYear)}
	return v, ok && !m.Zoned && m.Type.Family() == s.Type.Family() && m.Type <= s.Type
}

// parse is like parseAs, but the convention may be zero. It then fails for a text that reads in two ways.
func parse(text string, s *columnar.Spec, convention scalar.Convention) (parsed, bool) {
	if convention != (scalar.Convention{}) {
		return parseAs(text, s, convention)
	}
	for _, convention := range bothConventions {
		if v, ok := parseAs(text, s, convention); ok {
			return v, v.evidence != scalar.Ambiguous
		}
	}
	return parsed{}, false
}

// convert returns the cells of one of the parts in the family of the column's type.
func (c *stackedColumn) convert(parts []Part, i int) *columnar.Cells {
	column := c.of(parts, i)
	convention, readAgain := c.readAs[i]
	switch {
	case column == nil:
		return emptyCells(c.spec.Type, parts[i].Table.Len)
	case column.Type.Family() == c.spec.Type.Family() && !readAgain:
		return column.Cells()
	}
	from := column.Cells()
	text := func(row int) string {
		spelled := from.Value(row).String()
		if c.withUnits && column.Unit != "" && column.Unit != "%" && from.IsValid(row) {
			return spelled + " " + column.Unit
		}
		return cmp.Or(column.AsTyped(row), spelled)
	}
	var cells *columnar.Cells
	if c.spec.Type == scalar.Text {
		cells = mustBuildText(from.Len, text)
	} else {
		cells = c.readValues(from.Len, text, convention)
	}
	cells.Errors, cells.Merges, cells.FilledDown, cells.Typed.Rounded = from.Errors, from.Merges, from.FilledDown, from.Typed.Rounded
	cells.Typed.Lost = cells.Typed.Lost || from.Typed.Lost
	return cells
}

// emptyCells returns n empty cells of type t.
func emptyCells(t scalar.Type, n int) *columnar.Cells {
	if t == scalar.Text {
		return mustBuildText(n, func(int) string { return "" })
	}
	return columnar.NewBuilder(t, n).Finish()
}

// readValues builds n cells of the column's type from their texts.
func (c *stackedColumn) readValues(n int, text func(row int) string, convention scalar.Convention) *columnar.Cells {
	var (
		b       = columnar.NewBuilder(c.spec.Type, n)
		invalid []columnar.InvalidCell
		typed   columnar.Typed
	)
	for row := range n {
		s := text(row)
		if s == "" {
			continue
		}
		switch v, ok := parse(s, &c.spec, convention); {
		case scalar.IsMissing(s):
			typed.Missing = markMissing(typed.Missing, s, row, n)
		case !ok:
			invalid = append(invalid, columnar.InvalidCell{Row: int32(row), Text: s})
		case c.spec.Type == scalar.Number:
			b.SetNumber(row, v.number)
			typed.Others = append(typed.Others, columnar.TypedCell{Row: int32(row), Text: s})
		case c.spec.Type == scalar.Boolean:
			b.SetBool(row, v.boolean)
		default:
			b.SetMicros(row, v.micros)
		}
	}
	cells := b.Finish()
	cells.Invalid, cells.Typed = invalid, typed
	return cells
}

// markMissing records that a row, of n, holds a mark such as NA.
func markMissing(marks []columnar.MissingMark, text string, row, n int) []columnar.MissingMark {
	at := slices.IndexFunc(marks, func(m columnar.MissingMark) bool { return m.Text == text })
	if at < 0 {
		at, marks = len(marks), append(marks, columnar.MissingMark{Text: text, Rows: columnar.NewBitmap(n)})
	}
	marks[at].Rows.Set(row)
	return marks
}
