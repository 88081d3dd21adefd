package gsheets

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"
	"google.golang.org/api/sheets/v4"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/read/grid"
)

const outlineFields = "properties(title,locale),sheets(properties(sheetId,title,sheetType,hidden," +
	"gridProperties(rowCount,columnCount,frozenRowCount,frozenColumnCount,rowGroupControlAfter))," +
	"merges,basicFilter.range,rowGroups.range,tables(name,range,rowsProperties.footerColorStyle))"

// outline is a spreadsheet without its cells.
type outline struct {
	title, locale string
	workbook      *grid.Workbook
	tabs          []*tab // the visible grids
	digest        uint64 // of the tabs' IDs, names and merges
}

type tab struct {
	id            int64
	rows, columns int // of its grid, filled or not
	sheet         *grid.Sheet
	groups        []grid.OutlineRun
}

// outlineOf reads the reply to a request for [outlineFields].
func outlineOf(reply *sheets.Spreadsheet) (*outline, error) {
	if reply.Properties == nil || len(reply.Sheets) == 0 {
		return nil, origin.Errorf(origin.ErrUnavailable, "the reply from Google describes no spreadsheet; a proxy may be in the way")
	}
	o := &outline{title: reply.Properties.Title, locale: reply.Properties.Locale, workbook: &grid.Workbook{}}
	hash := xxh3.New()
	for _, s := range reply.Sheets {
		if s == nil || s.Properties == nil {
			continue
		}
		p := s.Properties
		if p.SheetType == "DATA_SOURCE" && !p.Hidden {
			o.workbook.Skipped = append(o.workbook.Skipped, p.Title)
		}
		if p.SheetType == "DATA_SOURCE" || p.GridProperties == nil {
			continue
		}
		sheet := &grid.Sheet{Name: p.Title, ID: fmt.Sprint(p.SheetId), Hidden: p.Hidden, Epoch: grid.EpochSheets}
		o.workbook.Sheets = append(o.workbook.Sheets, sheet)
		if p.Hidden {
			continue
		}
		t := &tab{id: p.SheetId, rows: max(int(p.GridProperties.RowCount), 0), columns: int(p.GridProperties.ColumnCount), sheet: sheet}
		t.readLayout(s)
		o.tabs = append(o.tabs, t)
		_, _ = fmt.Fprintf(hash, "%d %q %v;", t.id, sheet.Name, sheet.Merges)
	}
	o.digest = hash.Sum64()
	return o, nil
}

// readLayout takes what Google says of how a tab's cells are arranged.
func (t *tab) readLayout(s *sheets.Sheet) {
	for _, merge := range s.Merges {
		if cells, ok := t.rangeOf(merge); ok {
			t.sheet.Merges = append(t.sheet.Merges, cells)
		}
	}
	for _, table := range s.Tables {
		if table == nil {
			continue
		}
		cells, _ := t.rangeOf(table.Range)
		declared := grid.Declared{Kind: grid.Table, Name: table.Name, Range: cells, HeaderRows: 1}
		if rows := table.RowsProperties; rows != nil && rows.FooterColorStyle != nil { // only a table with a footer has its colour
			declared.TotalRows = 1
		}
		t.sheet.Declare(declared)
	}
	if s.BasicFilter != nil {
		cells, _ := t.rangeOf(s.BasicFilter.Range)
		t.sheet.Declare(grid.Declared{Kind: grid.AutoFilter, Range: cells, HeaderRows: 1})
	}
	properties := s.Properties.GridProperties
	t.sheet.FrozenRows, t.sheet.FrozenColumns = int(properties.FrozenRowCount), int(properties.FrozenColumnCount)
	t.groups = levelsOf(s.RowGroups)
	t.sheet.SummaryAbove = t.groups != nil && !properties.RowGroupControlAfter
}

// rangeOf converts a range, and reports whether it has any cell. A range with
// no end reaches to the edge of the grid.
func (t *tab) rangeOf(r *sheets.GridRange) (grid.Range, bool) {
	if r == nil {
		return grid.Range{}, false
	}
	rows := grid.Span{First: int(r.StartRowIndex) + 1, Last: cmp.Or(int(r.EndRowIndex), t.rows)}
	columns := grid.Span{First: int(r.StartColumnIndex), Last: cmp.Or(int(r.EndColumnIndex), t.columns) - 1}
	return grid.Range{Rows: rows, Columns: columns}, rows.First <= rows.Last && columns.First <= columns.Last
}

// levelsOf turns groups of rows, which may be nested, into runs of one level.
func levelsOf(groups []*sheets.DimensionGroup) []grid.OutlineRun {
	steps := map[int]int{} // by how much the level changes at a row
	for _, group := range groups {
		if group != nil && group.Range != nil {
			steps[int(group.Range.StartIndex)+1]++
			steps[int(group.Range.EndIndex)+1]--
		}
	}
	var runs []grid.OutlineRun
	first, level := 0, 0
	for _, row := range slices.Sorted(maps.Keys(steps)) {
		if level > 0 {
			runs = append(runs, grid.OutlineRun{Rows: grid.Span{First: first, Last: row - 1}, Level: level})
		}
		first, level = row, level+steps[row]
	}
	return runs
}
