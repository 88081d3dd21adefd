// Package combine makes one table from several. It stacks tables end to end,
// adds columns to one table from another, and finds the tabs of a workbook that
// belong together. A column's cells are copied only when they are first needed.
package combine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Part is one of the tables in a stack.
type Part struct {
	Table *columnar.Table
	// Label is what the stack's first column holds in the part's rows.
	Label string
	// Source names the table's file. It is empty if all the parts share one.
	Source string
	// Dialect is equal for parts that one program may have written, such as text files
	// with one separator. Only those show how to read each other's ambiguous cells.
	Dialect string
}

// Stack puts tables end to end, under a first column that holds each row's
// label. Columns are matched by name, whatever their order or letter case. A
// column that a part lacks is empty in that part's rows.
func Stack(labelColumn string, parts []Part) (*columnar.Table, error) {
	if err := checkParts(parts); err != nil {
		return nil, err
	}
	columns := matchColumns(parts)
	if slices.ContainsFunc(columns, func(c stackedColumn) bool { return sameName(c.spec.Name, labelColumn) }) {
		return nil, fmt.Errorf("there is already a column %s", suggest.Quote(labelColumn))
	}
	for i := range columns {
		columns[i].unify(parts)
	}
	label := columnar.Spec{Name: labelColumn, Type: scalar.Text, SheetColumn: parts[0].Table.FirstHeaded(), Calendar: calendarOf(parts)}
	t := stackRows(label, columns, parts)
	t.Headed, t.Caption = parts[0].Table.HeadedColumns(), sharedCaption(parts)
	if gaps := Gaps(parts); gaps != nil {
		t.Caveats = []string{"Some cells are empty because " + listFirst(gaps) + "."}
	}

	totals := slices.Clone(parts)
	for i, p := range parts {
		totals[i].Table = cmp.Or(p.Table.Totals, p.Table.Take(nil))
		for _, caveat := range p.Table.Caveats {
			t.Caveats = appendNew(t.Caveats, caveat)
		}
	}
	if t.Totals = stackRows(label, columns, totals); t.Totals.Len == 0 {
		t.Totals = nil
	}
	return t, nil
}

func checkParts(parts []Part) error {
	rows, scaled := 0, -1
	for i, p := range parts {
		if rows += p.Table.Len; rows > math.MaxInt32 {
			return errors.New("the tables have too many rows together")
		}
		switch {
		case p.Table.Len == 0:
		case scaled < 0:
			scaled = i
		case p.Table.ScalePower != parts[scaled].Table.ScalePower:
			return fmt.Errorf("%s and %s give their figures on different scales, such as thousands and millions", suggest.Quote(parts[scaled].Label), suggest.Quote(p.Label))
		}
	}
	return nil
}

// stackRows builds the table of the parts' rows, which may be their total rows.
func stackRows(label columnar.Spec, columns []stackedColumn, parts []Part) *columnar.Table {
	t := &columnar.Table{}
	for _, p := range parts {
		appendRows(t, p)
	}
	t.Columns = append(t.Columns, columnar.LazyColumn(label, func() *columnar.Cells { return labelCells(parts, t.Len) }))
	for _, c := range columns {
		t.Columns = append(t.Columns, columnar.LazyColumn(c.spec, func() *columnar.Cells { return c.cells(parts) }))
	}
	return t
}

func (c *stackedColumn) cells(parts []Part) *columnar.Cells {
	pieces := make([]*columnar.Cells, len(parts))
	for i := range parts {
		pieces[i] = c.convert(parts, i)
	}
	cells := concat(c.spec.Type, pieces)
	// How numbers were typed is known only if every part wrote its decimals alike.
	met := false
	for i, piece := range pieces {
		column := c.of(parts, i)
		if column == nil || column.Type != scalar.Number || c.spec.Type != scalar.Number || piece.Filled() == 0 {
			continue
		}
		if !met {
			cells.Typed.Places, met = piece.Typed.Places, true
		}
		otherMark := (piece.Scale > 0 || piece.Typed.Places > 0) && (column.Convention.Mark == scalar.Comma) != (c.spec.Convention.Mark == scalar.Comma)
		cells.Typed.Lost = cells.Typed.Lost || otherMark || piece.Typed.Places != cells.Typed.Places
	}
	return cells
}

// appendRows adds to t all that is known of a part's rows but their cells.
func appendRows(t *columnar.Table, p Part) {
	start, from := int32(t.Len), p.Table
	if from.Len > 0 {
		t.RowNumbers.Add(start, int32(from.RowNumbers.At(0)))
	}
	for _, run := range from.RowNumbers {
		if int(run.Row) < from.Len {
			t.RowNumbers.Add(start+run.Row, run.Number)
		}
	}
	if from.RowTabs == nil {
		t.RowTabs = append(t.RowTabs, columnar.TabRun{Row: start, Source: p.Source, Tab: cmp.Or(from.Tab, from.Name)})
	}
	for _, run := range from.RowTabs {
		t.RowTabs = append(t.RowTabs, columnar.TabRun{Row: start + run.Row, Source: cmp.Or(run.Source, p.Source), Tab: run.Tab})
	}
	self := func(row *int32) *int32 { return row }
	t.PossibleTotals = appendShifted(t.PossibleTotals, from.PossibleTotals, start, self)
	t.Ragged = appendShifted(t.Ragged, from.Ragged, start, self)
	t.Len, t.Scoped, t.Unnumbered = t.Len+from.Len, t.Scoped || from.Scoped, t.Unnumbered || from.Unnumbered
}

func labelCells(parts []Part, rows int) *columnar.Cells {
	d := newDictionary()
	codes := make([]uint32, len(parts))
	for i, p := range parts {
		if p.Table.Len > 0 {
			codes[i] = d.add(p.Label)
		}
	}
	cells, start := d.cells(rows), 0
	var zeros [1024]uint8
	for i, p := range parts {
		end := start + p.Table.Len
		for ; start < end; start = min(start+len(zeros), end) {
			setCodes(&cells.Codes, start, zeros[:min(len(zeros), end-start)], codes[i:i+1])
		}
	}
	return cells
}

// calendarOf returns the calendar in which every label is a period, or 0. A
// column with a calendar sorts Jan before Feb.
func calendarOf(parts []Part) scalar.Calendar {
	labels := make([]string, len(parts))
	for i, p := range parts {
		labels[i] = p.Label
	}
	return scalar.CalendarOf(labels)
}

// sharedCaption returns the parts' scale, their title if they share it, and all their notes.
func sharedCaption(parts []Part) columnar.Caption {
	caption := columnar.Caption{Title: parts[0].Table.Title}
	for _, p := range parts {
		if p.Table.Title != caption.Title {
			caption.Title = ""
		}
		if p.Table.Len > 0 && caption.ScaleNote == "" {
			caption.ScaleNote, caption.ScalePower = p.Table.ScaleNote, p.Table.ScalePower
		}
	}
	holders := map[string]int{}
	for _, p := range parts {
		for _, line := range slices.Concat(p.Table.Details, p.Table.Notes) {
			holders[line]++
		}
	}
	for _, p := range parts {
		add := func(to, lines []string) []string {
			for _, line := range lines {
				if holders[line] < len(parts) {
					line = p.Label + ": " + line
				}
				to = appendNew(to, line)
			}
			return to
		}
		caption.Details, caption.Notes = add(caption.Details, p.Table.Details), add(caption.Notes, p.Table.Notes)
	}
	return caption
}

func appendNew(list []string, text string) []string {
	if slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}
