package infer

import (
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// textReading reads a column as text.
type textReading struct {
	sheet    *grid.Sheet
	builder  *columnar.TextBuilder
	verbatim bool
	faults   []columnar.ErrorCell
}

func (c *column) newTextReading() *textReading {
	sheet := c.table.Sheet
	builder := columnar.NewTextBuilder(c.table.Len, func(row int) string { return sheet.Spell(c.cell(row)) })
	return &textReading{sheet: sheet, builder: builder, verbatim: c.hints.Verbatim}
}

// readText returns the column as text, which the first pass may have read.
func (c *column) readText() (*columnar.Cells, error) {
	if c.asText == nil {
		c.asText = c.newTextReading()
		if err := feed([]*column{c}, c.asText); err != nil {
			return nil, err
		}
	}
	cells, err := c.asText.builder.Finish()
	if err != nil {
		return nil, err
	}
	cells.Errors = c.asText.faults
	return cells, nil
}

func (t *textReading) fault(f columnar.ErrorCell) { t.faults = append(t.faults, f) }

func (t *textReading) texts(row int, texts []string) {
	for i, text := range texts {
		if text != "" && text[0] == '#' && !t.verbatim && scalar.IsErrorValue(text) {
			t.fault(columnar.ErrorCell{Row: int32(row + i)})
			texts[i] = ""
		}
	}
	t.builder.SetRun(row, texts)
}

func (t *textReading) boolean(row int, c grid.Cell) { t.spell(row, c) }

func (t *textReading) numbers(row, format int, numbers []float64) {
	for i, number := range numbers {
		t.spell(row+i, grid.Cell{Kind: grid.Number, Number: number, Format: format})
	}
}

func (t *textReading) spell(row int, c grid.Cell) {
	if text := t.sheet.Spell(c); text != "" {
		t.builder.Set(row, text)
	}
}

// majorityType returns the family of types that more than half of a text
// column's filled cells have, or text.
func majorityType(cells *columnar.Cells) scalar.Type {
	if !cells.MayHold(func(text string) bool { return scalar.TypeOf(text) != scalar.Text }) {
		return scalar.Text
	}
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
