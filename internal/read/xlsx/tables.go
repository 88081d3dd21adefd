package xlsx

import (
	"cmp"
	"context"
	"strings"

	"github.com/klauspost/compress/zip"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// tables is what the parts linked to a worksheet say of its Excel Tables and
// pivot tables.
type tables struct {
	declared []grid.Declared
	columns  map[tableColumn]grid.Range // the data cells of each column
}

// tableColumn names a column of an Excel Table, in lower case.
type tableColumn struct{ table, column string }

// readTables reads the table parts of a worksheet. They hold no cell values,
// so one that is damaged is passed over.
func readTables(ctx context.Context, a *archive, sheet *zip.File) (*tables, error) {
	links, err := a.relationships(ctx, sheet.Name)
	if err != nil && !isDamage(err) {
		return nil, err
	}
	t := &tables{columns: map[tableColumn]grid.Range{}}
	readers := map[string]func(*xmlscan.Scanner) error{"table": t.readTable, "pivotTable": t.readPivotTable}
	seen := map[*zip.File]bool{}
	for _, link := range links {
		read := readers[link.kind]
		if read == nil || seen[link.part] {
			continue
		}
		seen[link.part] = true
		before := len(t.declared)
		if err := a.Parse(ctx, link.part, read); isDamage(err) {
			t.declared = t.declared[:before]
		} else if err != nil {
			return nil, err
		}
	}
	return t, a.Meter.AddCells(len(t.declared))
}

// column finds the data cells that a formula names as Table[Column].
func (t *tables) column(table, column string) (grid.Range, bool) {
	cells, ok := t.columns[tableColumn{strings.ToLower(table), strings.ToLower(column)}]
	return cells, ok
}

func (t *tables) readTable(s *xmlscan.Scanner) error {
	cells, ok := xmlscan.ParseRange(s.Raw("ref"))
	if !ok {
		return nil
	}
	table := grid.Declared{
		Kind:       grid.Table,
		Name:       cmp.Or(attribute(s, "displayName"), attribute(s, "name")),
		Range:      cells,
		HeaderRows: s.Integer("headerRowCount", 1),
		TotalRows:  s.Integer("totalsRowCount", 0),
	}
	t.declared = append(t.declared, table)
	cells.Rows.First += table.HeaderRows
	cells.Rows.Last -= table.TotalRows
	name := strings.ToLower(table.Name)
	for depth, next := s.Inside(), cells.Columns.First; len(t.columns) < xmlscan.MaxListed && s.Within(depth); {
		if s.Is("tableColumn") {
			cells.Columns = grid.Span{First: next, Last: next}
			column := strings.ToLower(attribute(s, "name"))
			t.columns[tableColumn{name, column}] = cells
			if s.Raw("totalsRowFunction") != nil { // the totals row may leave out the table's name
				t.columns[tableColumn{"", column}] = cells
			}
			next++
		}
	}
	return nil
}

func (t *tables) readPivotTable(s *xmlscan.Scanner) error {
	name := attribute(s, "name")
	for depth := s.Inside(); s.Within(depth); s.Skip() {
		if cells, ok := xmlscan.ParseRange(s.Raw("ref")); ok && s.Is("location") {
			t.declared = append(t.declared, grid.Declared{Kind: grid.PivotTable, Name: name, Range: cells, HeaderRows: s.Integer("firstDataRow", 1)})
			break
		}
	}
	return nil
}
