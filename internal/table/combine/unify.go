package combine

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Each table was typed alone, so one column can be numbers in January, empty in
// February and "TBD" in March. This file gives it the type that it would have
// had in one sheet, and converts each part to that.

// The reasons why a stacked column is text that must not be summed or ordered.
const (
	mixedUnits = "its tables give it in different units, so ask each of them apart"
	mixedTypes = "its tables hold different kinds of value in it, so ask each of them apart"
)

// A column keeps its type if at most one cell in invalidShare is left invalid.
const invalidShare = 5

// unify settles the column's spec. It reads cells only if the parts disagree.
func (c *stackedColumn) unify(parts []Part) {
	var columns []*columnar.Column
	for i, p := range parts {
		if column := c.of(parts, i); column != nil && p.Table.Len > 0 {
			columns = append(columns, column)
		}
	}
	agree := func(other *columnar.Column) bool {
		first := columns[0]
		return other.Type == first.Type && other.Unit == first.Unit && other.Calendar == first.Calendar && other.Convention == first.Convention
	}
	disagree := slices.ContainsFunc(columns, func(other *columnar.Column) bool { return !agree(other) })
	if disagree {
		columns = slices.DeleteFunc(columns, func(column *columnar.Column) bool { return column.Cells().Filled() == 0 })
	}
	if len(columns) == 0 {
		return
	}
	s, first := &c.spec, columns[0]
	s.Type, s.Unit, s.Calendar, s.Convention, s.Unordered = first.Type, first.Unit, first.Calendar, first.Convention, ""
	for _, column := range columns {
		s.CaseSensitive, s.LabelsOnce = s.CaseSensitive || column.CaseSensitive, s.LabelsOnce || column.LabelsOnce
		s.Description, s.Unordered = cmp.Or(s.Description, column.Description), cmp.Or(s.Unordered, column.Unordered)
		s.AddAssumption(column.Assumption)
		for _, alias := range column.Aliases {
			s.Aliases = appendNew(slices.Clip(s.Aliases), alias)
		}
		if column.Calendar != s.Calendar {
			s.Calendar = 0
		}
	}
	if typed := slices.DeleteFunc(slices.Clone(columns), func(column *columnar.Column) bool { return column.Type == scalar.Text }); disagree && len(typed) > 0 {
		c.reconcile(columns, typed)
	}
}

// reconcile picks the type of a column whose parts disagree. typed holds the parts that are not text.
func (c *stackedColumn) reconcile(columns, typed []*columnar.Column) {
	lead := slices.MaxFunc(typed, func(a, b *columnar.Column) int { return cmp.Compare(a.Cells().Filled(), b.Cells().Filled()) })
	s := c.spec
	s.Type, s.Unit, s.Convention, s.Calendar, s.Unordered = lead.Type, lead.Unit, lead.Convention, 0, ""
	for _, column := range typed {
		if column.Type.Family() != s.Type.Family() {
			continue
		}
		s.Type = max(s.Type, column.Type) // a datetime holds a date, and a duration a time
		c.withUnits = c.withUnits || !fitsUnit(column.Unit, s.Unit)
		s.Unit = cmp.Or(s.Unit, column.Unit)
		s.Convention.Mark, s.Convention.Order = cmp.Or(s.Convention.Mark, column.Convention.Mark), cmp.Or(s.Convention.Order, column.Convention.Order)
	}
	for _, column := range typed { // if the parts have different conventions, the column has none
		if mark := column.Convention.Mark; mark != 0 && mark != s.Convention.Mark {
			s.Convention.Mark = 0
		}
		if order := column.Convention.Order; order != 0 && order != s.Convention.Order {
			s.Convention.Order = 0
		}
	}
	all, invalid, codes := 0, 0, false
	for _, column := range columns {
		cells := column.Cells()
		all += cells.Filled()
		switch {
		case column.Type == scalar.Text:
			cells.EachText(func(text string, count int) bool {
				if _, ok := parse(text, &s); !ok && !scalar.IsMissing(text) {
					invalid, codes = invalid+count, codes || s.Type == scalar.Number && isCode(text)
				}
				return true
			})
		case column.Type.Family() != s.Type.Family():
			invalid += cells.Filled()
		}
	}
	switch {
	case c.withUnits:
		c.becomeText(mixedUnits)
	case codes: // as a number, 007 would be the same ID as 7
		c.becomeText("")
	case invalid*invalidShare > all:
		c.becomeText(mixedTypes)
	default:
		c.spec = s
	}
}

func (c *stackedColumn) becomeText(unordered string) {
	s := &c.spec
	s.Type, s.Unit, s.Convention, s.Calendar, s.Unordered = scalar.Text, "", scalar.Convention{}, 0, cmp.Or(unordered, s.Unordered)
}

// fitsUnit reports whether numbers with two units may share a column. Plain
// numbers take the other's unit, unless that is %, where 5 may mean 5% or 500%.
func fitsUnit(a, b string) bool {
	return a == b || scalar.SameUnit(a, b) || (a == "" || b == "") && a+b != "%"
}

func isCode(text string) bool {
	n, ok := scalar.ParseNumber(text, scalar.Point)
	return ok && n.Shape == scalar.Code
}

// A parsed cell holds one of these, according to its column's type.
type parsed struct {
	number  scalar.Decimal
	micros  int64
	boolean bool
}

// parse reads a text as a value of a column. It fails for one that reads in two
// ways, unless the column's convention settles that.
func parse(text string, s *columnar.Spec) (v parsed, ok bool) {
	switch s.Type {
	case scalar.Number:
		n, ok := scalar.ParseQuantity(text, cmp.Or(s.Convention.Mark, scalar.Point))
		settled := n.Evidence != scalar.Ambiguous || s.Convention.Mark != 0
		return parsed{number: n.Decimal}, ok && settled && n.Shape != scalar.Code && fitsUnit(n.Unit, s.Unit) && (n.Unit == "" || s.Unit != "")
	case scalar.Boolean:
		v.boolean, ok = scalar.ParseBool(text)
		return v, ok
	}
	m, ok := s.Convention.Notation.ParseMoment(text, cmp.Or(s.Convention.Order, scalar.DayFirst))
	settled := m.Evidence != scalar.Ambiguous || s.Convention.Order != 0
	return parsed{micros: m.Micros}, ok && settled && !m.Zoned && m.Type.Family() == s.Type.Family() && m.Type <= s.Type
}

// convert returns the n cells of one part in the family of the column's type. The part's column may be nil.
func (c *stackedColumn) convert(column *columnar.Column, n int) *columnar.Cells {
	switch {
	case column == nil:
		return emptyCells(c.spec.Type, n)
	case column.Type.Family() == c.spec.Type.Family():
		return column.Cells()
	}
	from := column.Cells()
	return c.read(from, func(row int) string {
		text := from.Value(row).String()
		if c.withUnits && column.Unit != "" && column.Unit != "%" && from.IsValid(row) {
			return text + " " + column.Unit
		}
		return cmp.Or(column.AsTyped(row), text)
	})
}

// emptyCells returns n empty cells of type t.
func emptyCells(t scalar.Type, n int) *columnar.Cells {
	if t == scalar.Text {
		return mustBuildText(n, func(int) string { return "" })
	}
	return columnar.NewBuilder(t, n).Finish()
}

// read builds cells of the column's type from the text of each of from's cells.
func (c *stackedColumn) read(from *columnar.Cells, text func(row int) string) *columnar.Cells {
	var cells *columnar.Cells
	if c.spec.Type == scalar.Text {
		cells = mustBuildText(from.Len, text)
	} else {
		cells = c.readValues(from.Len, text)
	}
	cells.Errors, cells.Merges, cells.FilledDown, cells.Typed.Rounded = from.Errors, from.Merges, from.FilledDown, from.Typed.Rounded
	cells.Typed.Lost = cells.Typed.Lost || from.Typed.Lost
	return cells
}

func (c *stackedColumn) readValues(n int, text func(row int) string) *columnar.Cells {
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
		switch v, ok := parse(s, &c.spec); {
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
