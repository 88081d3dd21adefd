package combine

import (
	"cmp"
	"maps"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// This file decides how to read a part's ambiguous cells, such as 1,500 and
// 03/04/2026, from what the other parts prove.

var decimalPoint, decimalComma = scalar.Convention{Mark: scalar.Point}, scalar.Convention{Mark: scalar.Comma}

// votes is the set of decimal marks, or of orders of dates, for which there is evidence.
type votes map[scalar.Convention]bool

// add counts the part of a convention that matters to values of type t.
func (v votes) add(c scalar.Convention, t scalar.Type) {
	if t == scalar.Number && c.Mark != 0 {
		v[scalar.Convention{Mark: c.Mark}] = true
	} else if t.Family() == scalar.Date && c.Order != 0 {
		v[scalar.Convention{Order: c.Order}] = true
	}
}

// winner returns the only convention that has a vote, or else the zero one.
func (v votes) winner() (only scalar.Convention) {
	for c := range v {
		if len(v) == 1 {
			only = c
		}
	}
	return only
}

// bothConventions lists each decimal mark and each order of dates once.
var bothConventions = [...]scalar.Convention{{Mark: scalar.Point, Order: scalar.DayFirst}, {Mark: scalar.Comma, Order: scalar.MonthFirst}}

// siblings is what the parts of one dialect show of their convention.
type siblings struct {
	inColumn, inAnyColumn, guessed votes
}

// siblingsOf gathers the evidence of each dialect about values of type t.
func (c *stackedColumn) siblingsOf(parts []Part, t scalar.Type) map[string]*siblings {
	byDialect := map[string]*siblings{}
	for i, p := range parts {
		s := cmp.Or(byDialect[p.Dialect], &siblings{votes{}, votes{}, votes{}})
		byDialect[p.Dialect] = s
		for at, column := range p.Table.Columns {
			switch {
			case column.Convention.GuessedMark:
				s.guessed.add(column.Convention, t)
			case at == c.places[i]:
				s.inColumn.add(column.Convention, t)
			default:
				s.inAnyColumn.add(column.Convention, t)
			}
		}
	}
	return byDialect
}

// decide returns the convention of a part whose own cells give some votes. The
// nearest evidence decides, and the result is zero if that contradicts itself.
func (s *siblings) decide(own votes) scalar.Convention {
	for _, v := range []votes{own, s.inColumn, s.inAnyColumn, s.guessed} {
		if len(v) > 0 {
			return v.winner()
		}
	}
	return scalar.Convention{}
}

// proves reports whether the parts prove a convention, and do not merely guess it.
func (s *siblings) proves(c scalar.Convention) bool { return s.inColumn[c] || s.inAnyColumn[c] }

// settleText returns the convention in which to read a part's text as values of
// spec. It reports false if some cells stay ambiguous.
func (s *siblings) settleText(cells *columnar.Cells, spec *columnar.Spec) (decided scalar.Convention, ok bool) {
	own, ambiguous, yearMayLead := votes{}, false, false
	cells.EachText(func(text string, _ int) bool {
		for _, convention := range bothConventions {
			switch v, ok := parseAs(text, spec, convention); {
			case ok && v.evidence == scalar.Ambiguous:
				ambiguous = true
			case ok && v.evidence == scalar.Proof:
				own.add(convention, spec.Type)
				yearMayLead = yearMayLead || v.shortYear && convention.Order == scalar.DayFirst // as in 26/01/05
			}
		}
		return true
	})
	decided = s.decide(own)
	if yearMayLead && !s.proves(decided) || ambiguous && decided == (scalar.Convention{}) {
		return decided, false
	}
	if yearMayLead || ambiguous && len(own) == 0 {
		spec.AddAssumption(borrowing(decided))
	}
	return decided, true
}

// settleConventions fills c.readAs for a column that is to hold values of s, and
// gives s the convention that all its parts share, if any. It reports false if
// some part's cells stay ambiguous. A part with no filled cell is nil in columns.
func (c *stackedColumn) settleConventions(parts []Part, columns []*columnar.Column, s *columnar.Spec) (ok bool) {
	byDialect, proven, used := c.siblingsOf(parts, s.Type), votes{}, votes{}
	for _, dialect := range byDialect {
		maps.Copy(proven, dialect.inColumn)
	}
	c.readAs, s.Convention.GuessedMark = map[int]scalar.Convention{}, false
	for i, column := range columns {
		siblings := byDialect[parts[i].Dialect]
		switch {
		case column == nil:
			continue
		case column.Type == scalar.Text:
			if c.readAs[i], ok = siblings.settleText(column.Cells(), s); !ok {
				return false
			}
		case column.Convention.GuessedMark && s.Type == scalar.Number: // The guess is always a decimal point.
			switch decided := siblings.decide(nil); {
			case decided == decimalPoint && (siblings.proves(decimalPoint) || !proven[decimalComma]):
				s.Convention.GuessedMark = len(proven) == 0
			case decided == decimalComma && canReadAgain(parts[i].Table, column):
				c.readAs[i] = decided
				s.AddAssumption(borrowing(decided))
			default:
				return false
			}
		}
		used.add(cmp.Or(c.readAs[i], column.Convention), s.Type)
	}
	s.Convention.Mark, s.Convention.Order = used.winner().Mark, used.winner().Order
	return true
}

// canReadAgain reports whether a table still has all the texts that a column of
// numbers was read from, and nothing else that rests on that reading.
func canReadAgain(t *columnar.Table, column *columnar.Column) bool {
	cells := column.Cells()
	return !t.IsPrepared() && t.Totals == nil && !cells.Typed.Lost && cells.FilledDown == nil && column.Assumption == ""
}

// borrowing returns the Assumption of a column in which one part is read by the others' convention.
func borrowing(c scalar.Convention) string {
	how := map[scalar.Convention]string{
		decimalPoint: "with a decimal point", decimalComma: "with a decimal comma",
		{Order: scalar.DayFirst}: "day first", {Order: scalar.MonthFirst}: "month first",
	}
	return "is ambiguous in one of its tables, where it is read " + how[c] + ", like the others"
}
