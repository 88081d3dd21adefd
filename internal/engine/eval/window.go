package eval

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Window is a set of rows, split into parts. Its methods compute a column with a
// value for each row from the other rows of its part.
type Window struct {
	Rows  *Rows
	Parts *Groups
	// Order is that in which running totals, previous values and ranks go.
	Order []SortBy
	// Of is the column to work on, and Addends what is added up in its place: the
	// same, less any parts that repeat a merged cell (see [Groups.ZeroRepeats]).
	Of, Addends *Column
}

// Total gives the sum of each row's part. A merged cell counts once.
func (w *Window) Total(ctx context.Context) *Column {
	return w.spread(w.Parts.Sum(ctx, w.Rows, w.Addends))
}

// Average gives the mean of each row's part, as [Groups.Avg] does.
func (w *Window) Average(ctx context.Context) *Column {
	return w.spread(w.Parts.Avg(ctx, w.Rows, w.Addends))
}

// Share divides each row of Of by the total of its part.
func (w *Window) Share(ctx context.Context) *Column {
	return Divide(ctx, w.Rows, []*Column{w.Of, w.Total(ctx)}).merged(w.Of.Merges())
}

// spread returns the column that shows, in each row, the value that perPart has
// for the row's part.
func (w *Window) spread(perPart *Column) *Column {
	parts := w.noRows()
	for row := range w.Rows.All() {
		parts[row] = int32(w.Parts.ofRow(row))
	}
	return perPart.at(parts)
}

// RunningTotal adds up as far as each row. A row with no value keeps the total
// before it, and a merged cell counts in the first of its rows in the table.
func (w *Window) RunningTotal(ctx context.Context) *Column {
	c := w.Addends
	values, counted := c.terms(), w.Parts.counting(ctx, w.Rows, c)
	totals, results := make([]result, w.Parts.len), make([]result, 0, w.Rows.Len)
	w.walk(ctx, func(part int, row int32) {
		total := &totals[part]
		if counted.Has(int(row)) {
			total.value, total.valid = total.value.plus(values.at(int(row))), true
		}
		results = append(results, result{total.value, row, total.valid})
	})
	return collect(SummedType(c.Type), w.Rows.table, results)
}

// Previous shows, in each row, the cell that Of has one row earlier.
func (w *Window) Previous(ctx context.Context) *Column {
	earlier, present := w.noRows(), columnar.NewBitmap(w.Rows.table)
	w.Neighbours(ctx, func(before, row int) {
		earlier[row] = int32(before)
		present.Set(row)
	})
	previous := w.Of.at(earlier)
	previous.present = present
	return previous
}

// Neighbours visits each row but the first of its part, with the row before it.
func (w *Window) Neighbours(ctx context.Context, visit func(before, row int)) {
	last := slices.Repeat([]int32{-1}, w.Parts.len)
	w.walk(ctx, func(part int, row int32) {
		if last[part] >= 0 {
			visit(int(last[part]), int(row))
		}
		last[part] = row
	})
}

// Rank numbers the rows by the first column of the order, from 1. Equal values
// share the lowest of their numbers, and a row with no value has no rank.
func (w *Window) Rank(ctx context.Context) *Column {
	type standing struct {
		count, rank int32
		key         int64
	}
	by := w.Order[0].Column.order()
	standings, results := make([]standing, w.Parts.len), make([]result, 0, w.Rows.Len)
	w.walk(ctx, func(part int, row int32) {
		if !isMarked(by.Valid, int(row)) {
			return
		}
		s, key := &standings[part], by.Key(int(row))
		if s.count++; s.count == 1 || key != s.key {
			s.rank, s.key = s.count, key
		}
		results = append(results, result{whole(s.rank), row, true})
	})
	return collect(scalar.Number, w.Rows.table, results)
}

// walk visits the rows in order.
func (w *Window) walk(ctx context.Context, visit func(part int, row int32)) {
	for _, row := range w.Rows.First(ctx, w.Rows.Len, w.Order) {
		visit(w.Parts.ofRow(int(row)), row)
	}
}

func (w *Window) noRows() []int32 { return slices.Repeat([]int32{-1}, w.Rows.table) }
