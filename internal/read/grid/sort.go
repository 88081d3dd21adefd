package grid

import (
	"cmp"
	"slices"
)

// sort builds the batches again, with each row once and in order.
func (b *Builder) sort() error {
	type place struct{ row, column, batch, at, i int32 }
	sheet, batches := b.sheet, b.sheet.Batches
	var places []place
	for n, batch := range batches {
		for at := range batch.Columns {
			column := &batch.Columns[at]
			for i, row := range batch.Rows {
				if sheet.Cell(batch, column, i).Kind != Empty {
					places = append(places, place{row, int32(column.Index), int32(n), int32(at), int32(i)})
				}
			}
		}
	}
	slices.SortFunc(places, func(x, y place) int { // among cells at one place, the last one added comes first
		return cmp.Or(int(x.row-y.row), int(x.column-y.column), int(y.batch-x.batch), int(y.i-x.i))
	})
	places = slices.CompactFunc(places, func(x, y place) bool { return x.row == y.row && x.column == y.column })

	sheet.Batches = nil
	sorted := NewBuilder(sheet, &Meter{Limits: b.meter.Limits}) // the cells are counted already
	for _, p := range places {
		batch := batches[p.batch]
		column := &batch.Columns[p.at]
		cell, ref := sheet.Cell(batch, column, int(p.i)), column.Refs[p.i]
		sorted.SetStyle(column.Style(int(p.i)))
		if _, isShared := ref.SharedIndex(); cell.Text != "" && !isShared {
			sorted.addText(int(p.row), column.Index, cell.Kind, cell.Text)
		} else if sorted.enter(int(p.row), column.Index) {
			sorted.add(column.Index, cell.Kind, sorted.style, ref, cell.Number)
		}
	}
	return sorted.Finish()
}
