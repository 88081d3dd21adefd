package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/tabular/tool"
)

// bindThen binds the steps that work on the result's rows.
func (p *Plan) bindThen(result *scope) error {
	for i := range p.request.Then {
		f, err := p.bindStep(result, &p.request.Then[i], itemPath("then", i), true)
		if err != nil {
			return err
		}
		p.ran.then = append(p.ran.then, f.step.phrase)
	}
	return nil
}

// windowStage computes a step that reads other rows. It must run before having
// and the limits take any away.
type windowStage struct {
	*step
	within []*field
	along  []sortField // one, or none for the default order
	// timeline is the column of dates or periods that the step goes through, if any.
	timeline *field
}

func (p *Plan) bindWindow(in *scope, s *step, asked *Step) (err error) {
	w := &windowStage{step: s}
	if len(asked.Within) > maxListed {
		return tooMany(s.path+".within", maxListed)
	}
	if w.within, err = in.findAll(asked.Within, s.path+".within"); err != nil {
		return err
	}
	switch {
	case asked.Along.Column != "":
		by, err := in.sortField(asked.Along, s.path+".along")
		if err != nil {
			return err
		}
		w.along, w.timeline = []sortField{by}, by.field
		s.phrase += " by " + by.words()
	case s.along == requiredAlong || (s.along == optionalAlong && asked.Along.Desc):
		return mistake(tool.InvalidQuery, s.path+".along", `%s needs a "column" in "along", with "desc" for the highest first.`, s.Name)
	case s.along == optionalAlong && in.grouping != nil:
		w.timeline = in.grouping.timeline(w.within)
		s.phrase += " in the order of the groups"
	case s.along == optionalAlong:
		s.phrase += " in the order of the sheet"
	}
	s.phrase += prefixed(" within each ", fieldWords(w.within, " and "))
	p.stages = append(p.stages, w)
	return nil
}

// timeline returns the first group column that holds dates or periods, and is not among within.
func (s *groupStage) timeline(within []*field) *field {
	for _, key := range s.keys {
		if f := key.out; !slices.Contains(within, f) && (periodOf(f) != nil || f.Type.Family() == scalar.Date || f.Calendar.IsDated()) {
			return f
		}
	}
	return nil
}

func (s *windowStage) run(r *run) {
	const bytesPerRow = 48 // to sort it, and to keep its result
	if r.fails(r.reserve(s.path, bytesPerRow*r.rows.Extent())) {
		return
	}
	w := &eval.Window{Rows: r.rows, Parts: r.splitBy(s.within), Order: append(r.sortColumns(s.along, "put last"), r.natural...)}
	for _, f := range s.operands {
		w.Of = r.column(f)
		if r.noteGaps(f, r.rows); s.adds {
			r.noteInvalid(f, r.rows, "left out of "+s.out.words())
			r.noteRepeats(f, r.rows)
			w.Addends = r.countingMergesOnce(f, w.Parts, r.rows)
		}
	}
	if !r.awaitOrder(w.Order) {
		return
	}
	s.out.column = s.window(w, r.ctx)
	if s.timeline != nil && s.step.along == optionalAlong {
		s.noteTimeline(r, w)
	}
}

// noteTimeline notes where the step does not go from one period to the next.
func (s *windowStage) noteTimeline(r *run, w *eval.Window) {
	period, column := periodOf(s.timeline), r.column(s.timeline)
	if period == nil && s.along != nil {
		return
	}
	var skipped []string
	goesBack := false
	w.Neighbours(r.ctx, func(before, row int) {
		from, hasFrom := column.Key(before)
		to, hasTo := column.Key(row)
		if !hasFrom || !hasTo {
			return
		}
		goesBack = goesBack || (s.along == nil && to < from)
		if period != nil && len(skipped) < nearestValues && period.after(min(from, to)) < max(from, to) {
			if label := period.label(period.after(min(from, to))); !slices.Contains(skipped, label) {
				skipped = append(skipped, label)
			}
		}
	})
	if goesBack {
		r.notes.about(s.out, fmt.Sprintf(`it follows the order of the groups, which is not that of %s. Give that as "along", and any other group column in "within".`,
			s.timeline.words()))
	} else if skipped != nil {
		r.notes.about(s.timeline, fmt.Sprintf("some periods have no rows, such as %s, so the row before is not always the %s before.",
			strings.Join(skipped, ", "), period.Name))
	}
}
