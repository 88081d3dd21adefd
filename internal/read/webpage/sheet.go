package webpage

import (
	"cmp"
	"context"

	"github.com/rowcall/rowcall/internal/read/formula"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// sheetWriter lays a page's tables out in a sheet, with a blank row between
// two tables. A table in a cell goes below that cell's row.
type sheetWriter struct {
	*page
	ctx     context.Context
	sheet   *grid.Sheet
	builder *grid.Builder

	columns []visibility
	passed  int64 // how many positions rowspans cover, which count against the limit on cells
	row     int   // the last one written
	gap     bool  // a blank row goes before the next
}

// visibility says whether a column has cells that are shown, and ones that are hidden.
type visibility struct{ shown, hidden bool }

// isHidden reports whether the whole column is hidden. In a column that is shown, the hidden cells are left out.
func (v visibility) isHidden() bool { return v.hidden && !v.shown }

func (p *page) sheet(ctx context.Context) (*grid.Sheet, error) {
	sheet := &grid.Sheet{
		Formats: p.formats.Formats(), Epoch: p.excel.epoch,
		FrozenRows: max(p.excel.frozenRows, 0), FrozenColumns: max(p.excel.frozenColumns, 0),
	}
	if len(p.excel.tabs) > 0 {
		sheet.Name = p.excel.tabs[0].name
	}
	w := &sheetWriter{page: p, ctx: ctx, sheet: sheet, builder: grid.NewBuilder(sheet, p.meter)}
	if err := w.place(p.tables); err != nil {
		return nil, err
	}
	for column, v := range w.columns {
		if v.isHidden() {
			sheet.HiddenColumns = append(sheet.HiddenColumns, grid.Span{First: column, Last: column})
		}
	}
	w.write(p.tables)
	return sheet, cmp.Or(w.builder.Finish(), ctx.Err())
}

// place gives each cell of the tables its column.
func (w *sheetWriter) place(tables []*table) error {
	for _, t := range tables {
		var spans []rowspan // by their first column
		hiddenTakeRoom := t.changesOfWidth(true) <= t.changesOfWidth(false)
		groupEnd := 0
		for i := range t.rows {
			for groupEnd < len(t.rows) && t.rows[groupEnd].group == t.rows[i].group {
				groupEnd++
			}
			column := 0
			for j := range t.rows[i].cells {
				c := &t.rows[i].cells[j]
				if c.column = -1; c.hidden && !hiddenTakeRoom {
					continue
				}
				for ; column < len(spans) && spans[column].endRow > i; w.passed++ {
					column += spans[column].width
				}
				if c.rowspan = uint16(min(int(c.rowspan), groupEnd-i)); c.rowspan > 1 && column < w.meter.Columns {
					added := max(0, column+1-len(spans))
					spans, w.passed = append(spans, make([]rowspan, added)...), w.passed+int64(added)
					spans[column] = rowspan{i + int(c.rowspan), int(c.colspan)}
				}
				if err := w.placeCell(t, c, column); err != nil {
					return err
				}
				column = min(column+int(c.colspan), grid.MaxIndex)
			}
			if err := cmp.Or(w.ctx.Err(), w.meter.CheckCells(w.passed), w.place(t.rows[i].nested)); err != nil {
				return err
			}
		}
	}
	return nil
}

// rowspan is a cell that reaches down into later rows, and stops before endRow.
type rowspan struct{ endRow, width int }

func (w *sheetWriter) placeCell(t *table, c *cell, column int) error {
	if c.text == "" {
		return nil
	}
	if err := w.meter.CheckColumns(column + 1); err != nil {
		return err
	}
	if column >= len(w.columns) {
		w.columns = append(w.columns, make([]visibility, column+1-len(w.columns))...)
	}
	inHidden := grid.InSpans(t.hiddenColumns, column)
	c.column, c.hidden = int32(column), c.hidden || inHidden && c.colspan == 1
	v := &w.columns[column]
	v.hidden, v.shown = v.hidden || c.hidden, v.shown || !c.hidden && !inHidden
	return nil
}

// changesOfWidth counts the rows that are not as wide as the row before. A
// browser gives a hidden cell no room, while Excel gives it a column. The way
// that gives fewer changes is taken to be the one that the table was written for.
func (t *table) changesOfWidth(withHidden bool) (changes int) {
	last := 0
	for i := range t.rows {
		if width := t.rows[i].width(withHidden); width != last {
			changes, last = changes+1, width
		}
	}
	return changes
}

func (w *sheetWriter) write(tables []*table) {
	for _, t := range tables {
		w.gap = true
		for _, l := range t.above {
			w.builder.SetStyle(l.style)
			w.builder.Text(w.nextRow(), 0, l.text, 0)
		}
		for i := 0; i < len(t.rows) && w.builder.Err() == nil && w.ctx.Err() == nil; i++ {
			if r := &t.rows[i]; len(r.nested) == 0 || r.filled() > 0 {
				w.writeRow(r, w.nextRow())
			}
			w.write(t.rows[i].nested)
		}
		w.gap = true
	}
}

func (w *sheetWriter) nextRow() int {
	if w.gap && w.row > 0 {
		w.row++
	}
	w.row, w.gap = w.row+1, false
	return w.row
}

func (w *sheetWriter) writeRow(r *row, row int) {
	for i := range r.cells {
		c, column := &r.cells[i], int(r.cells[i].column)
		if column < 0 || c.hidden && !w.columns[column].isHidden() {
			continue
		}
		var flags grid.Kind
		if c.formula != nil {
			flags = formula.Flags(*c.formula, row, column)
		}
		if w.builder.SetStyle(c.style); c.kind == grid.Number {
			w.builder.Number(row, column, c.number, int(c.format), flags)
		} else {
			w.builder.Text(row, column, c.text, flags)
		}
		if !c.overflows && len(r.nested) == 0 {
			w.sheet.Merge(row, column, int(c.rowspan), int(c.colspan))
		}
	}
}
