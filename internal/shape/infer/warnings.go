package infer

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/warn"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

func (c *column) warnings() []tabular.Warning {
	var warnings []tabular.Warning
	add := func(code tabular.WarningCode, p warn.Places, message string) {
		warnings = append(warnings, p.Warning(code, c.table.Name, c.spec.Name, suggest.Name(c.spec.Name)+message))
	}
	if o := c.objection; o != nil && o.code != "" {
		places := c.places(o.rows...)
		places.Count = o.count
		add(o.code, places, " is kept as text (see "+suggest.Quote(c.cells.Text(o.rows[0]))+" in "+places.Refs[0]+"). "+o.cause+" "+o.remedy)
	}
	if r := c.chosen; r != nil {
		if row, sentence := c.assumption(r); sentence != "" {
			places := c.places(row)
			places.Count = r.typed
			add(tabular.WarnAssumedConvention, places, " "+sentence+": "+suggest.Quote(c.table.Sheet.Spell(c.cell(row)))+" in "+places.Refs[0]+" is "+c.cells.Value(row).String()+".")
		}
		var rounded warn.Places
		for row := range r.numbers.rounded(c.cells).Rows() {
			c.note(&rounded, int(row))
		}
		if rounded.Count > 0 {
			add(tabular.WarnRoundedNumbers, rounded, " has more digits than it can hold exactly in "+rounded.InCells()+", which are right to 15 digits or more.")
		}
	}
	var invalid, errors, unsaved warn.Places
	for _, cell := range c.cells.Invalid {
		c.note(&invalid, int(cell.Row))
	}
	for _, cell := range c.cells.Errors {
		if cell.Unsaved {
			c.note(&unsaved, int(cell.Row))
		} else {
			c.note(&errors, int(cell.Row))
		}
	}
	if invalid.Count > 0 {
		add(tabular.WarnStrays, invalid, " has something other than a "+c.spec.Type.String()+" in "+invalid.InCells()+", which sums and comparisons leave out.")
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

// assumption describes the convention that a reading rests on, and gives a row that
// shows it. The words are empty if nothing was assumed.
func (c *column) assumption(r *reading) (row int, words string) {
	units, t := &r.numbers.units, &r.moments
	switch {
	case r.negativeCredit:
		return units.firstSide - 1, columnar.CreditsAreNegative
	case units.firstSide > 0 && !r.countsCrores():
		return units.firstSide - 1, columnar.DebitsAreNegative
	case r.inUTC && t.traits.Has(scalar.NamedZone):
		return t.firstWith[scalar.NamedZone] - 1, "names several time zones, so it is read in UTC, with CST and PST as North American and BST as British"
	}
	for _, a := range [...]struct {
		trait scalar.Traits
		holds bool
		words string
	}{
		{scalar.BuddhistYear, true, "is read in years of the Buddhist era, which are 543 ahead"},
		{scalar.ROCYear, true, "is read in years of the Republic of China, which count from 1912"},
		{scalar.JapaneseEra, true, "is read in years of the Japanese eras"},
		{scalar.Compact, true, "is read as dates with no separators, year first"},
		{scalar.Year30To69, r.Notation == scalar.LateYears, columnar.YearsAreLate},
		{scalar.Year30To69, t.traits.Has(scalar.Year30To69) && c.mayHaveLateYears(t), columnar.YearsAreEarly},
		{scalar.SharedMonth, !t.traits.Has(scalar.CroatianMonth|scalar.OtherMonth) && c.hints.Locale.Language == "",
			"is read with Polish or Czech names of months, which are other months in Croatian"},
		{scalar.NoHours, r.Notation == scalar.MinutesSeconds && !namesMinutes(c.spec.Name), "is read as minutes and seconds where a cell has two parts"},
	} {
		if a.holds && t.traits.Has(a.trait) {
			return t.firstWith[a.trait] - 1, a.words
		}
	}
	return 0, ""
}

func (c *column) places(rows ...int) (p warn.Places) {
	for _, row := range rows {
		c.note(&p, row)
	}
	return p
}

func (c *column) note(p *warn.Places, row int) {
	number := c.table.RowNumbers.At(row)
	p.Add(number, func() string { return scalar.CellRef(c.layout().Index, number) })
}
