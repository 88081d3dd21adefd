package infer

import (
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/scalar/packed"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// textReading is a column read as text.
type textReading struct {
	raw
	builder  *columnar.TextBuilder
	verbatim bool
	errors   []columnar.ErrorCell
	rounded  columnar.Bitmap // see [columnar.Typed]
}

func (r raw) newTextReading(verbatim bool) *textReading {
	builder := columnar.NewTextBuilder(r.table.Len, func(row int) string { return r.table.Sheet.Spell(r.cell(row)) })
	if len(r.table.Sheet.Shared) > 0 || len(r.layout().Merges) > 0 || len(r.layout().FilledDown) > 0 {
		builder.ExpectSharedTexts()
	}
	return &textReading{raw: r, builder: builder, verbatim: verbatim}
}

func (t *textReading) finish() (*columnar.Cells, error) {
	cells, err := t.builder.Finish()
	if err == nil {
		cells.Errors, cells.Typed.Rounded = t.errors, t.rounded
	}
	return cells, err
}

func (t *textReading) errorCell(e columnar.ErrorCell) { t.errors = append(t.errors, e) }

func (t *textReading) texts(row int, run packed.Run) {
	if !t.verbatim && run.MayStartWith('#') && hasErrorValue(run) {
		eachText(t, row, run)
	} else {
		t.builder.SetRun(row, run)
	}
}

func hasErrorValue(run packed.Run) bool {
	for i := range run.Len() {
		if scalar.IsErrorValue(run.At(i)) {
			return true
		}
	}
	return false
}

func (t *textReading) text(row int, text string) {
	if !t.verbatim && scalar.IsErrorValue(text) {
		t.errorCell(columnar.ErrorCell{Row: int32(row)})
	} else {
		t.builder.Set(row, text)
	}
}

func (*textReading) end() {}

func (t *textReading) boolean(row int, c grid.Cell) { t.spell(row, c) }

func (t *textReading) values(row, format int, numbers []float64) {
	for i, number := range numbers {
		if hasLostDigits(number) {
			t.mark(&t.rounded, row+i)
		}
		t.spell(row+i, grid.Cell{Kind: grid.Number, Number: number, Format: format})
	}
}

func (t *textReading) spell(row int, c grid.Cell) {
	if text := t.table.Sheet.Spell(c); text != "" {
		t.builder.Set(row, text)
	}
}

// majorityType returns the family of types that more than half of a text
// column's filled cells have, or text.
func majorityType(cells *columnar.Cells) scalar.Type {
	if !cells.Mostly(func(text string) bool { return scalar.TypeOf(text) != scalar.Text }) {
		return scalar.Text
	}
	for _, family := range [...]scalar.Type{scalar.Number, scalar.Date, scalar.Time, scalar.Boolean} {
		if cells.Mostly(func(text string) bool { return scalar.TypeOf(text) == family }) {
			return family
		}
	}
	return scalar.Text
}
