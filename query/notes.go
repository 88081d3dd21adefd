package query

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/engine/operand"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/warn"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
)

const (
	maxNotes      = 12
	nearestValues = 3
	// maxNearestSought is the longest list for whose absent values the nearest are sought.
	maxNearestSought = 10
)

// note adds a sentence about a column, once.
func (e *execution) note(f *field, sentence string) {
	if note := f.words() + ": " + sentence; len(e.notes) <= maxNotes && !slices.Contains(e.notes, note) {
		e.notes = append(e.notes, note)
	}
}

// allNotes returns the notes on the source, and then those on its columns.
func (e *execution) allNotes(info *tabular.Info, matched *eval.Rows, grouped bool) []string {
	notes := []string{}
	if info.Stale {
		notes = append(notes, "This version is stale: the source has not been read again in time, so the answer may be out of date.")
	}
	for _, w := range toolkit.Warnings(info, e.table) {
		if e.table.Scoped {
			continue
		}
		// Cells in the wrong column can keep their row out of an answer, too.
		misread := w.Code == tabular.WarnLongRow || w.Code == tabular.WarnStrayQuote
		if (misread && (grouped || matched.Len == 0)) || ((misread || w.Code == tabular.WarnPossibleTotal) && e.mayConcern(&w, matched)) {
			notes = append(notes, w.Message)
		}
	}
	if len(e.notes) > maxNotes {
		e.notes[maxNotes] = "There is more to note. Ask about fewer columns to see it."
	}
	return append(notes, e.notes...)
}

// mayConcern reports whether any of the rows that a warning is about may be among rows.
func (e *execution) mayConcern(w *tabular.Warning, rows *eval.Rows) bool {
	if w.Count > len(w.Cells) || len(w.Cells) == 0 {
		return rows.Len > 0
	}
	return slices.ContainsFunc(w.Cells, func(ref string) bool {
		number, _ := strconv.Atoi(strings.TrimLeftFunc(ref, unicode.IsLetter)) // no row is number 0
		row, found := sort.Find(e.table.Len, func(row int) int { return number - e.table.RowNumbers.At(row) })
		return found && rows.Has(row)
	})
}

// noteTested notes what bears on a filter. Of rows, some passed, and those that
// pass hopeful might have, were all their cells known.
func (e *execution) noteTested(uses []use, rows *eval.Rows, hopeful eval.Filter, passed *eval.Rows) {
	for i, u := range uses {
		if len(e.notes) > maxNotes || slices.Contains(uses[max(0, i-maxNotes):i], u) {
			continue
		}
		if u.skipsStrays && len(u.cells.Invalid) > 0 {
			e.noteStrays(u.field, rows.Among(u.strayRows()).Where(e.ctx, hopeful), "not compared")
		}
		if len(u.cells.Errors) > 0 {
			e.noteFaults(u.field, rows.Among(u.faultRows(true, true)).Where(e.ctx, hopeful))
		}
		if u.equates {
			e.noteSpellings(u.field, passed)
		}
	}
}

// noteShown notes the cells of a result's rows that look empty, but are not known.
func (e *execution) noteShown(fields []*field, shown []int32) {
	var rows *eval.Rows
	for _, f := range fields {
		if len(f.cells.Errors) > 0 && rows == nil {
			rows = eval.AllRows(e.table.Len).Among(slices.Sorted(slices.Values(shown)))
		}
		e.noteFaults(f, rows)
	}
}

func (f *field) strayRows() []int32 {
	rows := make([]int32, len(f.cells.Invalid))
	for i, stray := range f.cells.Invalid {
		rows[i] = stray.Row
	}
	return rows
}

func (f *field) faultRows(errors, unsaved bool) []int32 {
	var rows []int32
	for _, fault := range f.cells.Errors {
		if (fault.Unsaved && unsaved) || (!fault.Unsaved && errors) {
			rows = append(rows, fault.Row)
		}
	}
	return rows
}

// noteStrays says what was done with a column's strays among rows.
func (e *execution) noteStrays(f *field, rows *eval.Rows, fate string) {
	if len(f.cells.Invalid) > 0 {
		e.noteCells(f, rows.Among(f.strayRows()), "cell that is not "+operand.Singular(f.Type), "cells that are not "+operand.Plural(f.Type), fate)
	}
}

// noteFaults notes a column's cells among rows whose values could not be had.
func (e *execution) noteFaults(f *field, rows *eval.Rows) {
	if len(f.cells.Errors) > 0 {
		const fate = "taken as empty"
		e.noteCells(f, rows.Among(f.faultRows(true, false)), "cell with an error value", "cells with error values", fate)
		e.noteCells(f, rows.Among(f.faultRows(false, true)), "formula with no saved value", "formulas with no saved value", fate)
	}
}

// noteCells adds a note like "2 cells that are not numbers (E17, E90) were left out."
func (e *execution) noteCells(f *field, rows *eval.Rows, one, many, fate string) {
	if rows.Len == 0 {
		return
	}
	where := ""
	if !e.table.Scoped {
		refs := make([]string, 0, warn.Shown+1)
		for row := range rows.All() {
			if len(refs) == warn.Shown {
				refs = append(refs, "…")
				break
			}
			refs = append(refs, scalar.CellRef(f.SheetColumn, e.table.RowNumbers.At(row)))
		}
		where = " (" + strings.Join(refs, ", ") + ")"
	}
	if rows.Len == 1 {
		e.note(f, "1 "+one+where+" was "+fate+".")
	} else {
		e.note(f, fmt.Sprintf("%d %s%s were %s.", rows.Len, many, where, fate))
	}
}

// noteMerges notes that a merged cell shows in several of rows, and is not added for each.
func (e *execution) noteMerges(f *field, rows *eval.Rows) {
	for _, merge := range f.cells.Merges {
		shown := 0
		for row := int(merge.First); row <= int(merge.Last) && f.cells.IsValid(row); row++ {
			if !rows.Has(row) {
				continue
			}
			if shown++; shown == 2 {
				e.note(f, "a cell merged over several rows counts once in each group that has any of them.")
				return
			}
		}
	}
}

// noteSpellings notes that rows spell one of a column's texts in several ways.
func (e *execution) noteSpellings(f *field, rows *eval.Rows) {
	if f.Type != scalar.Text {
		return
	}
	if a, b, found := f.column.TwoSpellings(rows); found {
		e.note(f, "spellings such as "+suggest.Quote(a)+" and "+suggest.Quote(b)+" were taken as one value.")
	}
}

// noteAbsent notes those of texts that no cell of a text column holds, with the
// nearest that some do.
func (e *execution) noteAbsent(f *field, texts []string) {
	x := f.column.Index()
	var absent, nearest []string
	for _, text := range texts {
		if x.Classes().OfText(x.Fold(text)) != 0 {
			continue
		}
		if absent = append(absent, text); len(texts) <= maxNearestSought && len(absent) <= nearestValues && len(e.notes) < maxNotes {
			for _, near := range x.Nearest(text, nearestValues) {
				if !slices.Contains(nearest, near) {
					nearest = append(nearest, near)
				}
			}
		}
	}
	if len(absent) == 0 {
		return
	}
	quoted := make([]string, len(absent))
	for i := range min(len(absent), listedValues) {
		quoted[i] = suggest.Quote(absent[i])
	}
	sentence := "no cell is " + listWords(quoted, " or ", listedValues) + "."
	if classes := x.Classes(); len(nearest) > 0 {
		sentence += " Nearest: " + suggest.List(nearest) + "."
	} else if classes.Len() > 1 && classes.Len() <= listedValues+1 {
		for _, row := range classes.First[1:] {
			if row >= 0 {
				nearest = append(nearest, f.cells.Text(int(row)))
			}
		}
		sentence += " It holds " + suggest.List(nearest) + "."
	}
	if f.CaseSensitive {
		sentence += " Letter case matters in this column."
	}
	e.note(f, sentence+prefixed(" It is kept as text, which must match as typed. ", f.Unordered))
}
