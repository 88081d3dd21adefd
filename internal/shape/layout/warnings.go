package layout

import (
	"fmt"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/warn"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// warnings returns the warnings of a block's table: what was left out, and what was a close call.
func (b *block) warnings(t *Table) []tabular.Warning {
	var titles, totals, stale, possible, sections, notes, unused, long warn.Places
	add := func(p *warn.Places, a *area, first, end int) {
		for i := first; i < end; i++ {
			p.Add(a.number(i), func() string { return a.row(i).ref() })
		}
	}
	for i := b.start; i < b.titlesEnd(); i++ {
		if !b.given && !b.isPlainTitle(i) {
			add(&titles, b.area, i, i+1)
		}
	}
	byRole := map[columnar.Role]*warn.Places{columnar.RoleTitle: &titles, columnar.RoleTotal: &totals, columnar.RoleSection: &sections, columnar.RoleNote: &notes}
	for _, l := range b.lines {
		places := byRole[l.role]
		switch {
		case l.ambiguity == mayBeTotal:
			places = &possible
		case l.reason == unusedReason:
			places = &unused
		case l.reason == sumDisagrees:
			add(&stale, b.area, l.index, l.index+1)
		}
		if places != nil {
			add(places, b.area, l.index, l.index+l.rows)
		}
	}
	for _, loose := range b.loose {
		add(byRole[b.roleOfLoose(loose)], loose.area, loose.start, loose.end)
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
	say(tabular.WarnPossibleTotal, &possible, "Kept as data, though it may be a total of other rows, which a sum would then count twice: ", ".")
	say(tabular.WarnFootnote, &notes, "Read as a note, not as data: ", ".")
	say(tabular.WarnSpareRows, &unused, "Left out as unused, with only FALSE, zero or an error where checkboxes or formulas were filled down: ", ".")
	say(tabular.WarnLongRow, &long, "More cells than the header has, so some may be in the wrong column: ", ". The extra cells are kept in added columns.")
	warnings = append(warnings, filledDownWarnings(t)...)
	return append(warnings, b.closeCalls(t)...)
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

// closeCalls warns of each decision about the table that could have gone the other way.
func (b *block) closeCalls(t *Table) (warnings []tabular.Warning) {
	if b.mayBeTwo {
		message := "A blank column separates what may be two tables of the same length. They are read as one."
		warnings = append(warnings, tabular.Warning{Code: tabular.WarnSideBySide, Table: t.Name, Message: message})
	}
	var headers, texts warn.Places
	byAmbiguity := [...]*warn.Places{mayBeHeader: &headers, mayBeText: &texts}
	for _, l := range b.lines {
		if places := byAmbiguity[l.ambiguity]; places != nil {
			places.Add(b.number(l.index), func() string { return b.row(l.index).ref() })
		}
	}
	if headers.Count > 0 {
		warnings = append(warnings, headers.Warning(tabular.WarnUnsureLayout, t.Name, "", "Kept as data, though it may be a header: "+headers.InRows()+"."))
	}
	if texts.Count > 0 {
		warnings = append(warnings, texts.Warning(tabular.WarnUnsureLayout, t.Name, "", "Kept as data, though it may be a label or a note: "+texts.InRows()+"."))
	}
	if why := b.whyHeadIsUnsure(); why != "" {
		warnings = append(warnings, tabular.Warning{Code: tabular.WarnUnsureLayout, Table: t.Name, Message: why})
	}
	return warnings
}

// whyHeadIsUnsure returns why the header may be another one, or "".
func (b *block) whyHeadIsUnsure() string {
	if b.declaration != (declaration{}) || b.body == b.end {
		return ""
	}
	if len(b.header) == 0 {
		if b.isTitled() && len(b.columns) > 1 {
			return fmt.Sprintf("No header was found, so the data is taken to start in row %d.", b.number(b.body))
		}
		if first := b.row(b.body); risingAfterName(first, b.sample) != nil {
			return fmt.Sprintf("Row %d was kept as data, though its rising numbers may be the names of the columns.", first.number)
		}
		return ""
	}
	if b.bySeries && len(b.header) == 1 {
		return fmt.Sprintf("Row %d was taken for the header because its numbers rise in equal steps, though it may be data.", b.header[0].number)
	}
	if last := b.lastHeaderRow(); len(b.header) == 2 && b.mayBeData(last) {
		return fmt.Sprintf("Row %d was taken for a part of the header, though it may be data with words in place of its values.", last.number)
	}
	unnamed := 0
	for _, column := range b.sample.usual {
		if !b.names(column) && column > b.sample.key() {
			unnamed++
		}
	}
	if unnamed > 1 && unnamed*4 > len(b.sample.usual) {
		return fmt.Sprintf("Row %d was taken for the header, though it leaves %d columns unnamed.", b.lastHeaderRow().number, unnamed)
	}
	return ""
}

// mayBeData reports whether only its words make a row a part of the header: it
// has a name as the data does, and the row above names every column already.
func (b *block) mayBeData(r *row) bool {
	key := b.sample.key()
	return r.allWords() && r.fills(key) && b.sample.typeOf(key) == scalar.Text && !r.any(cell.IsBold) && !r.any(isUnit) && !b.header[0].any(isMergedAcross) &&
		len(b.header[0].cells) >= len(r.cells) && !b.isIncomplete(head{header: b.header[:1]}, b.sample)
}
