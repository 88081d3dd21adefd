package recipe

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
)

// This file does the steps that a query has too: derive, unpivot and filter.

func (d *draft) transform(ctx context.Context, stages query.Query) error {
	t, notes, err := query.Transform(ctx, opaque.Seal[tabular.Table](d.table), stages)
	if err != nil {
		return err
	}
	plan.KeepBasicAdvice(notes, nil) // any kind of tool may show them
	before, after := d.table, opaque.Open(t).Prepare()
	after.Headed, after.Caveats = before.HeadedColumns(), append(after.Caveats, notes...)
	d.table = after

	// A new column stands where the first column that it is made from does, so that a view shows them together.
	renamed, place := map[string]string{}, before.FirstHeaded()
	for _, c := range slices.Backward(before.Columns) {
		renamed[c.Name] = c.Name
		if t.Column(c.Name) == nil { // it was unpivoted into the last column
			renamed[c.Name], place = after.Columns[len(after.Columns)-1].Name, c.SheetColumn
		}
	}
	for i, c := range after.Columns {
		if c.SheetColumn < 0 {
			after.Columns[i] = new(*c)
			after.Columns[i].SheetColumn = d.placeOf(c.Name, stages.Derive, place)
		}
	}
	d.moveWarnings(renamed)
	return nil
}

// placeOf returns the sheet column of a derived column's first operand. If no
// operand is a column, it returns fallback.
func (d *draft) placeOf(name string, steps []query.Step, fallback int) int {
	if at := slices.IndexFunc(steps, func(s query.Step) bool { return s.As == name }); at >= 0 {
		for _, operand := range steps[at].Of {
			if from, err := d.column(operand.Column); err == nil {
				return d.table.Columns[from].SheetColumn
			}
		}
	}
	return fallback
}
