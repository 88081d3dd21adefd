package tabular

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// This file finds a second header among a table's rows, as when one export is pasted under another.

// checkOneHeader refuses a table that has a second, different header among its
// rows. Below that, cells are not in the columns that the rule names.
func checkOneHeader(t *columnar.Table, columns ruledColumns) error {
	if t.Scoped {
		return nil // the view that scoped it has checked the whole table
	}
	keys := columns.hidden
	if columns.scope != nil {
		keys = []*columnar.Column{columns.scope}
	}
	row, found := reorderedHeader(t, keys)
	if !found {
		row, found = rewordedHeader(t)
	}
	if !found && len(keys) > 0 {
		row, found = headerAmongTexts(t, keys)
	}
	if found {
		return fmt.Errorf("row %d of table %q seems to be another header, with other words or in another order; put a blank row above it", t.RowNumbers.At(row), t.Name)
	}
	return nil
}

// reorderedHeader finds a row that holds most of the header's names, not all in
// their places. It looks only at rows in which a key column holds such a name.
// Callers do not fill in those columns, so a caller cannot fake a header and so
// get everyone's calls denied.
func reorderedHeader(t *columnar.Table, keys []*columnar.Column) (row int, found bool) {
	names, place := t.ColumnNames(), map[string]int{}
	for i, name := range names {
		place[scalar.Fold(name)] = i
	}
	for _, key := range keys {
		for _, row := range index.RowsSpelled(key.Cells(), names) {
			met, moved := map[int]bool{}, false
			for i, c := range t.Columns {
				if at, ok := place[scalar.Fold(textAt(c, int(row)))]; ok {
					met[at], moved = true, moved || at != i
				}
			}
			if moved && len(met) > max(1, len(names)/2) {
				return int(row), true
			}
		}
	}
	return 0, false
}

// rewordedHeader finds a row that seems to be a header in other words. It has
// text where the table has numbers or dates, and its words are those of no data row.
func rewordedHeader(t *columnar.Table) (row int, found bool) {
	h := headerSearch{inData: map[cellText]bool{}}
	invalid := map[int]int{} // for each row, the number of its invalid cells
	for _, c := range t.Columns {
		if !c.IsHeaded() {
			continue
		}
		if h.columns = append(h.columns, c); c.Type != scalar.Text {
			h.typed = append(h.typed, c.Cells())
			for _, cell := range c.Cells().Invalid {
				invalid[int(cell.Row)]++
			}
		}
	}
	for _, row := range t.Ragged { // their text has only shifted
		delete(invalid, int(row))
	}
	for _, row := range slices.Sorted(maps.Keys(invalid)) {
		// One invalid cell is common, so it counts only if the next row has one too.
		if (invalid[row] > 1 || invalid[row+1] > 0) && row+1 < t.Len && h.isHeader(row) {
			return row, true
		}
	}
	return 0, false
}

type headerSearch struct {
	columns []*columnar.Column // those that have a header
	typed   []*columnar.Cells  // of those that are not text
	inData  map[cellText]bool  // caches occursInData
}

type cellText struct {
	column *columnar.Column
	text   string
}

// isPlaceholder reports whether a text stands for a value that is missing or not known yet, as no heading does.
func isPlaceholder(text string) bool {
	first, _, _ := strings.Cut(scalar.Fold(text), " ")
	return slices.Contains([]string{"tbd", "tbc", "tba", "pending", "unknown", "soon", "?", "none", "not"}, first) || first == "no" && len(text) > len("no")
}

// isHeader reports whether a row could be a header other than the table's own.
// In such a row, most cells are filled and they all differ. The first has no
// digit, which would suggest an ID.
func (h headerSearch) isHeader(row int) bool {
	if h.hasValue(int32(row)) {
		return false
	}
	texts, reworded := map[string]bool{}, false
	for _, c := range h.columns {
		text := textAt(c, row)
		if text == "" {
			continue
		}
		isID := len(texts) == 0 && strings.ContainsFunc(text, unicode.IsDigit)
		if isID || texts[text] || isPlaceholder(text) || h.occursInData(cellText{c, text}) {
			return false
		}
		texts[text], reworded = true, reworded || !headedAs(c, text)
	}
	return reworded && len(texts)*2 > len(h.columns)
}

func (h headerSearch) hasValue(row int32) bool {
	return slices.ContainsFunc(h.typed, func(cells *columnar.Cells) bool { return cells.IsValid(int(row)) })
}

// occursInData reports whether a text column holds a text in a row that has a
// number or a date.
func (h headerSearch) occursInData(cell cellText) bool {
	occurs, known := h.inData[cell]
	if !known && cell.column.Type == scalar.Text {
		occurs = slices.ContainsFunc(index.RowsSpelled(cell.column.Cells(), []string{cell.text}), h.hasValue)
		h.inData[cell] = occurs
	}
	return occurs
}
