package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/suggest"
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
	grouped  bool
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
		s.phrase += " in the order of the groups"
	case s.along == optionalAlong:
		s.phrase += " in the order of the sheet"
	}
	if w.grouped = in.grouping != nil; w.along == nil && (s.along == optionalAlong || (s.countsRows && w.grouped)) {
		if w.timeline, err = in.timeline(w.within); err != nil {
			return err
		}
		if w.timeline == nil && s.along == optionalAlong && len(p.request.OrderBy) > 0 {
			p.notes.about(s.out, `it does not follow "order_by". To go in that order, give the same column as "along".`)
		}
	}
	s.phrase += prefixed(" within each ", fieldWords(w.within, " and "))
	p.stages = append(p.stages, w)
	return nil
}

// timeline returns the first column of dates or periods that is not among within,
// or nil. In the scope of groups, only a group column can be that.
func (s *scope) timeline(within []*field) (*field, error) {
	for i := range s.fields {
		if s.grouping != nil && i == len(s.grouping.keys) {
			break
		}
		if f := s.fields[i]; f == nil && !(&field{Spec: s.table.Columns[i].Spec}).isTimeline() {
			continue // without reading its cells
		}
		if f, err := s.field(i); err != nil || (f.isTimeline() && !slices.Contains(within, f)) {
			return f, err
		}
	}
	return nil, nil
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
	if s.timeline != nil && s.step.along != requiredAlong && s.timeline.isTimeline() {
		s.noteTimeline(r, w)
	}
}

// noteTimeline notes where the step does not go from one period to the next.
func (s *windowStage) noteTimeline(r *run, w *eval.Window) {
	timeline, ordered := s.timeline, s.step.along == optionalAlong
	if s.grouped && r.rows.Where(r.ctx, eval.Not(r.column(timeline).Valid())).Len > 0 {
		r.notes.about(s.out, "the rows with no "+timeline.words()+" were taken as one more period. To leave them out, add not_empty to \"where\".")
	}
	var skipped []string
	goesBack, repeats := false, false
	w.Neighbours(r.ctx, func(before, row int) {
		from, hasFrom := r.column(timeline).Key(before)
		to, hasTo := timeline.column.Key(row)
		if !hasFrom || !hasTo {
			return
		}
		goesBack, repeats = goesBack || to < from, repeats || to == from
		if label := periodBetween(timeline, min(from, to), max(from, to)); label != "" && len(skipped) < nearestValues && !slices.Contains(skipped, label) {
			skipped = append(skipped, label)
		}
	})
	switch {
	case ordered && goesBack && s.along == nil:
		r.notes.about(s.out, fmt.Sprintf(`the order that it follows is not that of %s. To go by that, give it as "along", and any other group column in "within".`, timeline.words()))
	case ordered && repeats && s.grouped:
		r.notes.about(s.out, fmt.Sprintf(`several rows share a value of %s, so it goes from one group to another. To keep them apart, give the other group columns in "within".`, timeline.words()))
	case skipped != nil && ordered:
		r.notes.about(timeline, "some periods have no rows, such as "+strings.Join(skipped, ", ")+", so the row before is not always the period before.")
	case skipped != nil:
		r.notes.about(timeline, "some periods have no rows, such as "+strings.Join(skipped, ", ")+", and are not counted in "+s.out.words()+".")
	}
}

// periodBetween names the first period that lies between two keys of a timeline, or returns "".
func periodBetween(timeline *field, from, to int64) string {
	if period := periodOf(timeline); period != nil && period.after(from) < to {
		return period.label(period.after(from))
	}
	if timeline.listed != nil && from+1 < to {
		return suggest.Name(timeline.listed[from+1])
	}
	return ""
}
