package eval_test

import (
	"slices"
	"time"

	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/query"
)

// vocabulary is drawn from, so that a new word cannot go untested.
var vocabulary = plan.VocabularyFor(false)

// ofType returns the columns that hold values of some types.
func ofType(columns []*column, types ...scalar.Type) []*column {
	return slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return c.isBucket || !slices.Contains(types, c.typ) })
}

func (r random) unpivot() []string {
	return pick(r, []string{"money", "whole"}, []string{"money", "float"}, []string{"day", "moment"}, []string{"word", "name"}, []string{"span"})
}

// step returns one of functions, over columns that it can take if there are any.
func (r random) step(as string, functions plan.Words, columns []*column) (query.Step, bool) {
	s, operands := query.Step{As: as, Fn: query.StepFn(pick(r, functions...).Name)}, 2
	amounts := [][]scalar.Type{{scalar.Number}, {scalar.Number}, {scalar.Number}, {scalar.Duration}}
	types := pick(r, amounts...)
	switch s.Fn {
	case query.StepAdd:
		operands += r.IntN(3)
	case query.StepMultiply:
		operands, types = operands+r.IntN(2), pick(r, types, []scalar.Type{scalar.Number, scalar.Duration})
	case query.StepDivide:
		types = []scalar.Type{scalar.Number, scalar.Duration}
	case query.StepDaysBetween, query.StepHoursBetween, query.StepYearsBetween:
		types = []scalar.Type{scalar.Date, scalar.DateTime}
	case query.StepNumberIn:
		operands, types = 1, []scalar.Type{scalar.Text, scalar.Number}
	case query.StepAverage:
		operands, types = 1, []scalar.Type{scalar.Number, scalar.Duration, scalar.Date}
	case query.StepPrevious:
		operands, types = 1, []scalar.Type{scalar.Text, scalar.Number, scalar.Boolean, scalar.Date, scalar.Duration}
	case query.StepAbs, query.StepTotal, query.StepShare, query.StepRunningTotal:
		operands = 1
	case query.StepRank:
		operands, s.Along = 0, r.order(columns)
	}
	if (s.Fn == query.StepPrevious || s.Fn == query.StepRunningTotal) && r.IntN(2) == 0 {
		s.Along = r.order(columns)
	}
	for i := 0; i < pick(r, 0, 1, 2) && slices.Contains(vocabulary.WindowFunctions.Names(), string(s.Fn)); i++ {
		s.Within = append(s.Within, pick(r, columns...).name)
	}
	usable := slices.DeleteFunc(ofType(columns, types...), func(c *column) bool { return c.headers != nil })
	if len(usable) == 0 {
		return s, false
	}
	for i, column := 0, r.IntN(max(1, operands)); i < operands; i++ {
		// The latest columns are earlier steps, which makes chains of them common.
		if c := pick(r, pick(r, usable...), usable[len(usable)-1]); i == column || r.IntN(4) > 0 {
			s.Of = append(s.Of, query.Col(c.name))
		} else {
			s.Of = append(s.Of, r.constant(c.typ))
		}
	}
	return s, true
}

func (r random) constant(t scalar.Type) query.Operand {
	switch t {
	case scalar.Number:
		return query.Val(pick(r, 0, 1, 10, -3, 0.25, 1.075, 1e6))
	case scalar.Duration:
		return query.Val(pick(r, 20*time.Minute, 30*time.Hour, 0))
	}
	return query.Val(time.Date(pick(r, 2024, 2030), pick(r, time.February, time.December), pick(r, 20, 29), pick(r, 0, 13), 0, 0, 0, time.UTC))
}

func (r random) order(columns []*column) query.Order {
	return query.Order{Column: pick(r, columns...).name, Desc: r.IntN(2) == 0}
}
