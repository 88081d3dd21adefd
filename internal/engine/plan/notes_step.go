package plan

import (
	"slices"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
)

// notedStep is a step and some rows.
type notedStep struct {
	*step
	rows *eval.Rows
}

// noteStep counts, among rows, each reason for which a step has no value or took
// an empty cell as 0. It does the same for the steps that it uses.
func (r *run) noteStep(f *field, rows *eval.Rows) {
	s, result := f.step, r.column(f)
	if r.noted[notedStep{s, rows}] || r.stopped() {
		return
	}
	if r.noted == nil {
		r.noted = map[notedStep]bool{}
	}
	r.noted[notedStep{s, rows}] = true

	empty := rows.Where(r.ctx, eval.Not(result.Valid()))
	var columns []*field
	var usable []eval.Filter
	for _, o := range s.columns() {
		if !slices.Contains(columns, o) {
			columns, usable = append(columns, o), append(usable, s.usable(o))
		}
	}
	if s.window == nil { // a window's stage has already noted its operands
		r.noteOperands(f, columns, rows, empty)
	}
	if s.undefined != "" {
		r.noteRows(f, empty.Where(r.ctx, eval.And(usable...)), "no value, because "+s.undefined+".")
	}
	if s.note != nil {
		s.note(r, f, rows)
	}
}

// usable passes the cells of an operand that the step can work on.
func (s *step) usable(o *field) eval.Filter {
	if s.takes.has(scalar.Text) {
		return o.column.Filled()
	}
	return o.column.Valid()
}

// noteOperands notes the cells of a step's columns that hold no value. Empty is
// those of rows for which the step has none.
func (r *run) noteOperands(f *field, columns []*field, rows, empty *eval.Rows) {
	for _, o := range columns {
		if r.noteGaps(o, rows); !f.step.takes.has(scalar.Text) {
			r.noteInvalid(o, empty, "not used, so "+f.words()+" has no value there")
		}
	}
	// The first row has no previous one, which needs no note.
	unexpected := slices.DeleteFunc(slices.Clone(columns), func(o *field) bool { return o.step != nil && o.step.along == optionalAlong })
	if blank, names := r.blankIn(unexpected, empty); blank.Len > 0 {
		r.noteRows(f, blank, "no value, because "+names+" is empty.")
	}
	if f.step.adds {
		if blank, names := r.blankIn(columns, rows); blank.Len > 0 {
			r.noteRows(f, blank.Where(r.ctx, f.column.Valid()), "an empty "+names+", which was taken as 0.")
		}
	}
}

// blankIn returns those of rows in which any of columns is empty, and names those columns.
func (r *run) blankIn(columns []*field, rows *eval.Rows) (blank *eval.Rows, names string) {
	var with []*field
	var filled []eval.Filter
	for _, o := range columns {
		if own := rows.Where(r.ctx, eval.Not(o.column.Filled())); own.Len > 0 {
			blank, with, filled = own, append(with, o), append(filled, o.column.Filled())
		}
	}
	if len(with) != 1 {
		blank = rows.Where(r.ctx, eval.Not(eval.And(filled...)))
	}
	return blank, fieldWords(with, " or ")
}

// noteRows adds a note like "2 rows have no value.", unless rows is empty.
func (r *run) noteRows(f *field, rows *eval.Rows, what string) {
	if rows.Len > 0 {
		r.notes.about(f, counted(rows.Len, "row has ", "rows have ")+what)
	}
}

// earlierTimes returns those of rows in which one time of day is before another.
func (r *run) earlierTimes(rows *eval.Rows, first, second *field) *eval.Rows {
	if first.Type != scalar.Time || second.Type != scalar.Time {
		return rows.Among(nil)
	}
	return rows.Where(r.ctx, eval.Earlier(first.column, second.column))
}

func noteNextDay(r *run, f *field, rows *eval.Rows) {
	from, to := f.step.operands[0], f.step.operands[1]
	r.noteRows(f, r.earlierTimes(rows, to, from), to.words()+" before "+from.words()+", so that was taken to be on the next day.")
}

func noteNegativeTimes(r *run, f *field, rows *eval.Rows) {
	to, from := f.step.operands[0], f.step.operands[1]
	r.noteRows(f, r.earlierTimes(rows, to, from), "a negative value."+hoursBetweenAdvice)
}

func noteLeftovers(r *run, f *field, rows *eval.Rows) {
	units, twoNumbers := f.step.operands[0].column.Leftovers(rows, nearestValues)
	if len(units) > 1 {
		r.notes.about(f, "the numbers are in different units, such as "+quotedWords(units, " and ")+", and were not converted.")
	}
	if twoNumbers != "" {
		r.notes.about(f, "only the first number was taken from cells such as "+suggest.Quote(twoNumbers)+".")
	}
}
