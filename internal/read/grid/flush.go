package grid

import "slices"

// This file turns the cells that a [Builder] has collected into batches of columns.

// isSparse reports whether the batch has too many empty cells for its filled
// ones. The factor multiplies the allowance.
func (b *Builder) isSparse(factor int) bool {
	return len(b.rows)*b.columns > factor*(8*len(b.cells)+512)
}

// flush completes the batch that is being built.
func (b *Builder) flush() {
	if len(b.cells) == 0 {
		return
	}
	b.fail(b.meter.AddCells(len(b.cells)))
	text := string(b.text)
	if b.isSparse(2) { // a wide last row must not pad the rows before it
		last := len(b.rows) - 1
		b.recount(b.cells[:b.rowStart])
		b.emit(0, last, b.cells[:b.rowStart], text)
		b.recount(b.cells[b.rowStart:])
		b.emit(last, last+1, b.cells[b.rowStart:], text)
	} else {
		b.emit(0, len(b.rows), b.cells, text)
	}
	b.rows, b.cells, b.text, b.long = b.rows[:0], b.cells[:0], b.text[:0], nil
}

// recount makes the slots describe a part of the pending cells.
func (b *Builder) recount(cells []pending) {
	for _, c := range b.cells {
		b.slots[c.column] = slot{}
	}
	b.columns = 0
	for _, c := range cells {
		b.note(&b.slots[c.column], c.kind, c.style)
	}
}

// emit makes a batch of the pending rows from first up to end, and clears the slots.
func (b *Builder) emit(first, end int, cells []pending, text string) {
	columns := b.allocate(end-first, cells)
	for i := range cells {
		cell := &cells[i]
		column, row := &columns[b.slots[cell.column].index], int(cell.row)-first
		column.Refs[row] = cell.ref
		if column.Kinds != nil {
			column.Kinds[row] = cell.kind
		}
		if column.Numbers != nil {
			column.Numbers[row] = cell.number
		}
		if column.Styles != nil {
			column.Styles[row] = cell.style
		}
	}
	for _, column := range columns {
		b.slots[column.Index] = slot{}
	}
	b.columns = 0
	b.sheet.Batches = append(b.sheet.Batches, &Batch{Rows: slices.Clone(b.rows[first:end]), Columns: columns, Text: text, Long: b.long})
}

// allocate returns the empty columns that cells need, and points the slots at them.
func (b *Builder) allocate(rows int, cells []pending) []Column {
	const numeric = 1<<Number | 1<<Boolean
	columns := make([]Column, 0, b.columns)
	var withKinds, withNumbers int
	for i := 0; len(columns) < b.columns; i++ {
		if s := &b.slots[cells[i].column]; s.index == 0 {
			s.index = -1 // so that the column is added only once
			columns = append(columns, Column{Index: int(cells[i].column)})
			if s.kinds != 1<<Text {
				withKinds++
			}
			if s.kinds&numeric != 0 {
				withNumbers++
			}
		}
	}
	slices.SortFunc(columns, func(x, y Column) int { return x.Index - y.Index })
	refs, kinds, numbers := make([]Ref, rows*len(columns)), make([]Kind, rows*withKinds), make([]float64, rows*withNumbers)
	for i := range columns {
		column, s := &columns[i], &b.slots[columns[i].Index]
		s.index = int32(i)
		column.Refs, refs = refs[:rows:rows], refs[rows:]
		if s.kinds != 1<<Text {
			column.Kinds, kinds = kinds[:rows:rows], kinds[rows:]
		}
		if s.kinds&numeric != 0 {
			column.Numbers, numbers = numbers[:rows:rows], numbers[rows:]
		}
		if s.styles != 0 {
			column.Styles = make([]Style, rows)
		}
	}
	return columns
}
