package plan

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/tabular"
)

// sourceNotes returns the notes on the source and the table as a whole.
func (r *run) sourceNotes() []string {
	notes := []string{}
	if r.options.Stale {
		notes = append(notes, "This version is stale: the source has not been read again in time, so the answer may be out of date.")
	}
	notes = append(notes, r.sheet.Caveats...)
	if scale := r.sheet.ScaleSentence(); scale != "" && r.notes.showsScaled {
		notes = append(notes, scale)
	}
	notes = append(notes, r.totalsNotes()...)
	if note := r.unlabelledTotalsNote(); note != "" {
		notes = append(notes, note)
	}
	if rows := r.matched.Among(r.table.PossibleTotals); rows.Len > 0 && !r.request.Totals {
		where := r.places(nil, rows)
		notes = append(notes, counted(rows.Len, "row"+where+" may be a total of other rows, but was", "rows"+where+" may be totals of other rows, but were")+
			" taken as data. If so, a sum or a count here is too high.")
	}
	for i := 0; i < len(r.options.Warnings) && !r.table.Scoped; i++ {
		if w := &r.options.Warnings[i]; r.bearsOnAnswer(w) {
			notes = append(notes, w.Message)
		}
	}
	return notes
}

// bearsOnAnswer reports whether one of the source's warnings belongs in the notes.
func (r *run) bearsOnAnswer(w *tabular.Warning) bool {
	switch w.Code {
	case tabular.WarnGuessedEncoding: // a text that was decoded wrongly matches nothing
		return r.matched.Len == 0
	case tabular.WarnLongRow, tabular.WarnStrayQuote:
		// Cells in the wrong column can keep their row out of an answer, too.
		return r.grouped || r.matched.Len == 0 || r.mayHaveMatched(w)
	}
	// A snapshot of format 1 does not list its possible totals, and has only the warning.
	return w.Code == tabular.WarnPossibleTotal && r.sheet.PossibleTotals == nil && r.mayHaveMatched(w)
}

// mayHaveMatched reports whether a row that a warning is about may have passed the filter.
func (r *run) mayHaveMatched(w *tabular.Warning) bool {
	if w.Count > len(w.Cells) || len(w.Cells) == 0 || r.table.RowTabs != nil {
		return r.matched.Len > 0
	}
	return slices.ContainsFunc(w.Cells, func(ref string) bool {
		number, _ := strconv.Atoi(strings.TrimLeftFunc(ref, unicode.IsLetter)) // no row is number 0
		row := sort.Search(r.table.Len, func(row int) bool { return r.table.RowNumbers.At(row) >= number })
		for ; row < r.table.Len && r.table.RowNumbers.At(row) == number; row++ { // unpivot repeats a number
			if r.matched.Has(row) {
				return true
			}
		}
		return false
	})
}
