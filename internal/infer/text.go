package infer

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/columnar"
	"github.com/rowcall/rowcall/internal/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// textReading reads a column as text.
type textReading struct {
	sheet    *grid.Sheet
	builder  *columnar.TextBuilder
	verbatim bool
	errors   []columnar.Fault
}

func (r raw) readText(verbatim bool) (*columnar.Cells, error) {
	sheet := r.table.Sheet
	t := textReading{sheet: sheet, verbatim: verbatim}
	t.builder = columnar.NewTextBuilder(r.table.Len, func(row int) string { return sheet.Spell(r.cell(row)) })
	faults, err := r.feed(&t)
	if err != nil {
		return nil, err
	}
	cells, err := t.builder.Finish()
	if err != nil {
		return nil, err
	}
	cells.Faults = joinFaults(faults, t.errors)
	return cells, nil
}

func (t *textReading) texts(row int, texts []string) {
	for i, text := range texts {
		switch {
		case text == "":
		case text[0] == '#' && !t.verbatim && scalar.IsErrorValue(text):
			t.errors = append(t.errors, columnar.Fault{Row: int32(row + i)})
		default:
			t.builder.Set(row+i, text)
		}
	}
}

func (t *textReading) value(row int, c grid.Cell) {
	if text := t.sheet.Spell(c); text != "" {
		t.builder.Set(row, text)
	}
}

func joinFaults(a, b []columnar.Fault) []columnar.Fault {
	all := slices.Concat(a, b)
	slices.SortFunc(all, func(a, b columnar.Fault) int { return cmp.Compare(a.Row, b.Row) })
	return all
}

// majorityType returns the family of types that more than half of a text
// column's filled cells have, or text.
func majorityType(cells *columnar.Cells) scalar.Type {
	var votes [scalar.Duration + 1]int
	filled := 0
	cells.EachText(func(text string, count int) bool {
		if !scalar.IsMissing(text) {
			votes[scalar.TypeOf(text)] += count
			filled += count
		}
		return votes[scalar.Text]*2 < cells.Len
	})
	if best := commonest(votes); votes[best]*2 > filled {
		return best
	}
	return scalar.Text
}
