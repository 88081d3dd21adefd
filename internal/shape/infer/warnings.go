package infer

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/warn"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular"
)

func (c *column) warnings() []tabular.Warning {
	var warnings []tabular.Warning
	add := func(code tabular.WarningCode, p warn.Places, message string) {
		warnings = append(warnings, p.Warning(code, c.table.Name, c.spec.Name, suggest.Name(c.spec.Name)+message))
	}
	var doubtful, strays, errors, unsaved, rounded warn.Places
	if d := c.doubt; d != nil && d.code != "" {
		for _, row := range d.rows {
			c.note(&doubtful, row)
		}
		doubtful.Count = d.count
		add(d.code, doubtful, " is kept as text (see "+suggest.Quote(c.cells.Text(d.rows[0]))+" in "+doubtful.Refs[0]+"). "+d.reason)
	}
	for _, stray := range c.cells.Invalid {
		c.note(&strays, int(stray.Row))
	}
	for _, fault := range c.cells.Errors {
		if fault.Unsaved {
			c.note(&unsaved, int(fault.Row))
		} else {
			c.note(&errors, int(fault.Row))
		}
	}
	for _, row := range c.rounded {
		c.note(&rounded, row)
	}
	if rounded.Count > 0 {
		add(tabular.WarnRoundedNumbers, rounded, " has more digits than it can hold exactly in "+rounded.InCells()+", which are right to 15 digits or more.")
	}
	if strays.Count > 0 {
		add(tabular.WarnStrays, strays, " has something other than a "+c.spec.Type.String()+" in "+strays.InCells()+", which sums and comparisons leave out.")
	}
	if errors.Count > 0 {
		add(tabular.WarnErrorCells, errors, " has an error value in "+errors.InCells()+", read as empty.")
	}
	if unsaved.Count > 0 {
		add(tabular.WarnUnsavedFormulas, unsaved, " has a formula with no saved value in "+unsaved.InCells()+
			", read as empty. Open the file in a spreadsheet program and save it again.")
	}
	return warnings
}

func (c *column) note(p *warn.Places, row int) {
	number := c.table.RowNumbers.At(row)
	p.Add(number, func() string { return scalar.CellRef(c.index, number) })
}
