package grid

import (
	"cmp"
	"slices"
)

// Declared is a range that the file itself says is a table. It may be stale:
// people type rows below it, and it may reach past the last filled row.
type Declared struct {
	Kind DeclaredKind
	// Name is the name of an Excel Table or a pivot table, and may be empty.
	Name string
	// Range covers the header rows, the data and the total rows.
	Range
	// HeaderRows counts the rows at the top of the range that are its header.
	HeaderRows int
	// TotalRows counts the rows at the bottom of the range that are declared
	// to be totals. Only a [Table] declares any.
	TotalRows int
}

// DeclaredKind is the feature of a spreadsheet program that declares a range.
type DeclaredKind uint8

// The kinds of declared range.
const (
	Table      DeclaredKind = iota // an Excel Table, or a table in Google Sheets
	AutoFilter                     // its first row holds the filter buttons
	PivotTable                     // without the report filters above it
)

// Declare adds a range to [Sheet.Declared], unless it contradicts itself or
// covers no row.
func (s *Sheet) Declare(d Declared) {
	rows := d.Rows.Last - d.Rows.First + 1
	if d.Rows.First >= 1 && rows >= max(1, d.HeaderRows+d.TotalRows) && d.Columns.First >= 0 && d.Columns.Last >= d.Columns.First {
		s.Declared = append(s.Declared, d)
	}
}

// OutlineRun is a run of rows that are grouped at the same outline level.
type OutlineRun struct {
	Rows  Span
	Level int // from 1
}

// OutlineLevel returns how many row groups contain a row.
func (s *Sheet) OutlineLevel(row int) int {
	at, _ := slices.BinarySearchFunc(s.Outline, row, func(run OutlineRun, row int) int { return cmp.Compare(run.Rows.Last, row) })
	if at < len(s.Outline) && s.Outline[at].Rows.Contains(row) {
		return s.Outline[at].Level
	}
	return 0
}

// Outline gives a run of rows their outline level. Runs must come in order:
// one that does not start below all earlier ones is ignored, as is level 0.
func (b *Builder) Outline(rows Span, level int) {
	runs := b.sheet.Outline
	if level <= 0 || rows.First < 1 || rows.Last < rows.First {
		return
	}
	if len(runs) > 0 {
		last := &runs[len(runs)-1]
		if rows.First <= last.Rows.Last {
			return
		}
		if last.Level == level && rows.First == last.Rows.Last+1 {
			last.Rows.Last = rows.Last
			return
		}
	}
	if b.fail(b.meter.AddCells(1)); b.err == nil { // a run costs about as much memory as a cell
		b.sheet.Outline = append(b.sheet.Outline, OutlineRun{rows, level})
	}
}
