package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
)

// useOrder prepares to sort or compare by f. It refuses a column that has no
// order, and notes one whose order in the sheet starts elsewhere than the calendar's.
func (p *Plan) useOrder(f *field, path string) error {
	if start := f.cycleStart(); start != "" {
		p.notes.about(f, "the sheet's own order starts at "+suggest.Quote(start)+", but it was ordered by the calendar, from January or Monday. "+
			`For the sheet's order, use between, and leave out "along" and "order_by".`)
	}
	return f.needOrder(path)
}

// cycleStart returns the first period of a column whose periods wrap around, as a
// fiscal year from October to March does. For any other column it returns "".
func (f *field) cycleStart() string {
	const mostSpellings = 256
	if !f.isCyclic() || f.shows == nil || f.shows.Classes().Len() > mostSpellings {
		return ""
	}
	var places []int64
	var names []string
	for _, row := range slices.Sorted(slices.Values(f.shows.Classes().First()[1:])) {
		if row < 0 {
			continue
		}
		name := f.shows.Cells.Text(int(row))
		if period, ok := f.Calendar.Place(name); ok && !slices.Contains(places, period.First) {
			places, names = append(places, period.First), append(names, name)
		}
	}
	if len(places) < 3 {
		return ""
	}
	// Read as a ring, periods that are in order step back just once.
	stepsBack := 0
	for i, place := range places {
		stepsBack += scalar.OneIf(places[(i+1)%len(places)] < place)
	}
	switch last := len(places) - 1; {
	case stepsBack == 1 && places[0] > places[last]:
		return names[0]
	case stepsBack == last && places[0] < places[last] && last > 2: // newest first
		return names[last]
	}
	return ""
}

func (s *orderStage) noteTie(r *run, row int32, tied, kept int) {
	values := make([]string, 0, len(s.by))
	for _, f := range s.by[:min(len(s.by), listedColumns)] {
		values = append(values, f.field.words()+" "+valueWords(f.column.Value(int(row))))
	}
	r.notes.add(fmt.Sprintf("The limit cuts through a tie: %d rows have %s, and it leaves out %d of them. Raise the limit to see them all.",
		tied, strings.Join(values, " and "), tied-kept))
}

func (s *orderStage) noteTiesPer(r *run, parts *eval.Groups, kept []int32, by []eval.SortBy) {
	if rows, sets := parts.TiesLeftOut(r.ctx, r.rows, kept, r.request.LimitPer.Rows, by); rows > 0 {
		r.notes.add(fmt.Sprintf(`limit_per cuts through a tie for %s of %s: it leaves out %s the last one kept. To keep ties, use rank in "then", and "having".`,
			counted(sets, "value", "values"), fieldWords(s.within, " and "), counted(rows, "row that ties with", "rows that tie with")))
	}
}
