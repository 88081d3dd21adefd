package layout

import (
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/warn"
	"github.com/rowcall/rowcall/tabular"
)

// warnings returns the warnings of a block's table: what was left out, and what was a close call.
func (b *block) warnings(t *Table) []tabular.Warning {
	var titles, totals, stale, sections, notes, unused, long warn.Places
	var ambiguous [mayBeText + 1]warn.Places
	for i := b.start; i < b.titlesEnd(); i++ {
		if !b.given && !b.isPlainTitle(i) {
			b.addPlaces(&titles, i, i+1)
		}
	}
	byRole := [len(publicRoles)]*warn.Places{roleTitle: &titles, roleTotal: &totals, roleSection: &sections, roleNote: &notes}
	for _, l := range b.lines {
		places := byRole[l.role]
		switch {
		case l.ambiguity != unambiguous:
			places = &ambiguous[l.ambiguity]
		case l.reason == unusedReason:
			places = &unused
		case l.reason == sumDisagrees:
			b.addPlaces(&stale, l.index, l.index+1)
		}
		if places != nil {
			b.addPlaces(places, l.index, l.index+l.rows)
		}
	}
	for _, loose := range b.loose {
		loose.addPlaces(byRole[b.roleOfLoose(loose)], loose.start, loose.end)
	}
	b.eachLongRow(t, func(row, column int) {
		number := t.RowNumbers.At(row)
		long.Add(number, func() string { return scalar.CellRef(column, number) })
	})

	var warnings []tabular.Warning
	say := func(code tabular.WarningCode, p *warn.Places, before, after string) {
		if p.Count > 0 {
			warnings = append(warnings, p.Warning(code, t.Name, "", before+p.InRows()+after))
		}
	}
	disagrees := ""
	if stale.Count > 0 {
		disagrees = " The total in " + stale.InRows() + " disagrees with the rows next to it."
	}
	say(tabular.WarnTitleRows, &titles, "Read as a title or details above the table, not as data: ", ".")
	say(tabular.WarnSectionRows, &sections, "Read as the label of a section, not as data: ", ". Each row under a label has it in the column Section.")
	say(tabular.WarnTotalsRow, &totals, "Left out as a total, not data: ", "."+disagrees)
	say(tabular.WarnPossibleTotal, &ambiguous[mayBeTotal], "Kept as data, though it may be a total of other rows, which a sum would then count twice: ", ".")
	say(tabular.WarnFootnote, &notes, "Read as a note, not as data: ", ".")
	say(tabular.WarnSpareRows, &unused, "Left out as unused, with only FALSE, zero or an error where checkboxes or formulas were filled down: ", ".")
	say(tabular.WarnLongRow, &long, "More cells than the header has, so some may be in the wrong column: ", ". The extra cells are kept in added columns.")
	say(tabular.WarnUnsureLayout, &ambiguous[mayBeHeader], "Kept as data, though it may be a header: ", ".")
	say(tabular.WarnUnsureLayout, &ambiguous[mayBeText], "Kept as data, though it may be a label or a note: ", ".")
	return slices.Concat(warnings, filledDownWarnings(t), b.closeCalls(t))
}

// addPlaces adds the rows from first up to end to the places of a warning.
func (a *area) addPlaces(p *warn.Places, first, end int) {
	for i := first; i < end; i++ {
		p.Add(a.number(i), func() string { return a.row(i).ref() })
	}
}

// isPlainTitle reports whether a row above the header could not be data, and so
// needs no warning.
func (b *block) isPlainTitle(index int) bool {
	if len(b.header) == 0 || index >= b.start+maxTitleLines {
		return false
	}
	r := b.row(index)
	return (r.lone || r.isComment()) && (!r.first().isValue() || b.afterGap(index+1))
}

func filledDownWarnings(t *Table) (warnings []tabular.Warning) {
	for _, c := range t.Columns {
		var cells warn.Places
		for _, run := range c.FilledDown {
			for row := run.First; row <= run.Last; row++ {
				cells.Add(0, func() string { return scalar.CellRef(c.Index, t.RowNumbers.At(row)) })
			}
		}
		if cells.Count > 0 {
			message := "Each label in this column is typed once for a group of rows, so the label above was given to " + cells.InCells() + "."
			warnings = append(warnings, cells.Warning(tabular.WarnFilledDown, t.Name, c.Name, message))
		}
	}
	return warnings
}
