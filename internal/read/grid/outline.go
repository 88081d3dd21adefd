package grid

import (
	"cmp"
	"slices"
)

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
	b.fail(b.meter.AddCells(1))
	if b.err == nil { // a run costs about as much memory as a cell
		b.sheet.Outline = append(b.sheet.Outline, OutlineRun{rows, level})
	}
}
