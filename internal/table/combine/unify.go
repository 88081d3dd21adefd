package combine

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Each table was typed alone, so one column can be numbers in January, empty in
// February and "TBD" in March. This file gives it the type that it would have
// had in one sheet.

// The reasons why a stacked column is text that must not be summed or ordered.
const (
	mixedUnits = "Its tables give it in different units, so ask each of them apart."
	mixedTypes = "Its tables hold different kinds of value in it, so ask each of them apart."

	ambiguousNumbers = "Its numbers are ambiguous: one of its tables does not show whether the mark before three digits is a decimal mark or separates thousands, " +
		"and the others do not settle that. Tell the user so."
	ambiguousTimes = "Its times are ambiguous: one of its tables has minutes and seconds, and another may have those or hours and minutes. Tell the user so."
	ambiguousDates = "Its dates are ambiguous: one of its tables does not show whether the day or the month comes first, and the others do not settle that. Tell the user so."
)

// A column keeps its type if at most one cell in invalidShare is left invalid.
const invalidShare = 5

// unify settles the column's spec. It reads cells only if the parts disagree.
func (c *stackedColumn) unify(parts []Part) {
	columns := make([]*columnar.Column, len(parts)) // nil for a part that says nothing of the type
	for i, p := range parts {
		if p.Table.Len > 0 {
			columns[i] = c.of(parts, i)
		}
	}
	present := presentIn(columns)
	disagree := slices.ContainsFunc(present, func(other *columnar.Column) bool {
		first := present[0]
		return other.Type != first.Type || other.Unit != first.Unit || other.Calendar != first.Calendar || other.Convention != first.Convention
	})
	for i, column := range columns {
		if disagree && column != nil && column.Cells().Filled() == 0 {
			columns[i] = nil
		}
	}
	if present = presentIn(columns); len(present) == 0 {
		return
	}
	s, first := &c.spec, present[0]
	s.Type, s.Unit, s.Calendar, s.Convention, s.Unordered = first.Type, first.Unit, first.Calendar, first.Convention, ""
	for _, column := range present {
		s.CaseSensitive, s.LabelsOnce = s.CaseSensitive || column.CaseSensitive, s.LabelsOnce || column.LabelsOnce
		s.Description, s.Unordered = cmp.Or(s.Description, column.Description), cmp.Or(s.Unordered, column.Unordered)
		s.Repeated = s.Repeated || column.Repeated
		s.AddAssumption(column.Assumption)
		for _, alias := range column.Aliases {
			s.Aliases = appendNew(slices.Clip(s.Aliases), alias)
		}
		if column.Calendar != s.Calendar {
			s.Calendar = 0
		}
	}
	if typed := slices.DeleteFunc(present, func(column *columnar.Column) bool { return column.Type == scalar.Text }); disagree && len(typed) > 0 {
		c.reconcile(parts, columns, typed)
	}
	if one, other, found := s.Contradiction(); found {
		c.becomeText("Its tables disagree: in one it " + one + ", and in another it " + other + ". Ask each of them apart.")
	}
}

// presentIn returns the columns that are not nil.
func presentIn(columns []*columnar.Column) []*columnar.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(column *columnar.Column) bool { return column == nil })
}

// reconcile picks the type of a column whose parts disagree. Columns holds each
// part's, or nil, and typed those that are not text.
func (c *stackedColumn) reconcile(parts []Part, columns, typed []*columnar.Column) {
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
	}
	settled := c.settleConventions(parts, columns, &s)
	all, invalid, codes := 0, 0, false
	for i, column := range columns {
		if column == nil {
			continue
		}
		cells := column.Cells()
		all += cells.Filled()
		switch {
		case column.Type == scalar.Text:
			cells.EachText(func(text string, count int) bool {
				if _, ok := parse(text, &s, c.readAs[i]); !ok && !scalar.IsMissing(text) {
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
	case !settled && s.Type == scalar.Number:
		c.becomeText(ambiguousNumbers)
	case !settled:
		c.becomeText(ambiguousDates)
	case mayMixMinutesAndHours(typed):
		c.becomeText(ambiguousTimes)
	case invalid*invalidShare > all:
		c.becomeText(mixedTypes)
	default:
		c.spec = s
		c.noteMixedZones(typed)
	}
}

// mayMixMinutesAndHours reports whether one part reads 41:30 as minutes and seconds,
// while another has no seconds at all, and so may have read it as hours and minutes.
func mayMixMinutesAndHours(typed []*columnar.Column) bool {
	inMinutes := func(c *columnar.Column) bool { return c.Convention.Notation == scalar.MinutesSeconds }
	return slices.ContainsFunc(typed, inMinutes) && slices.ContainsFunc(typed, func(c *columnar.Column) bool {
		return c.Type.Family() == scalar.Time && !inMinutes(c) && !slices.ContainsFunc(c.Cells().Ints, func(micros int64) bool { return micros%scalar.Minute != 0 })
	})
}

// noteMixedZones records that the parts' times are not on one clock, if that is so.
func (c *stackedColumn) noteMixedZones(typed []*columnar.Column) {
	inUTC := func(c *columnar.Column) bool { return c.Convention.InUTC }
	isLocal := func(c *columnar.Column) bool { return c.Type == scalar.DateTime && !inUTC(c) }
	if slices.ContainsFunc(typed, inUTC) && slices.ContainsFunc(typed, isLocal) {
		c.spec.Convention.InUTC = false
		c.spec.AddAssumption("is on the sheet's own clock, and is in UTC only where a table has several time zones, so times from different tables may be hours apart")
		return
	}
	for _, column := range typed {
		zone := column.Convention.Zone
		if c.spec.Convention.Zone = cmp.Or(c.spec.Convention.Zone, zone); zone != "" && zone != c.spec.Convention.Zone {
			c.spec.AddAssumption("is on each table's own clock, and the tables give different time zones, so times from different tables may be hours apart")
		}
	}
}

func (c *stackedColumn) becomeText(unordered string) {
	s := &c.spec
	c.readAs, s.Assumption = nil, ""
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
