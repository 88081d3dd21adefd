package gsheets

import (
	"fmt"
	"net/url"
	"strings"

	"google.golang.org/api/sheets/v4"

	"github.com/rowcall/rowcall/internal/read/grid"
)

const (
	// spareRows is how far a tab's last range reaches past its grid, so that
	// rows added since the outline was read do not spoil the read.
	spareRows = 1000
	// maxQueryBytes keeps the ranges of one request well within a URL's limit.
	maxQueryBytes = 6000
	// maxStretch bounds how many times the usual area of grid a page may cover
	// after a sparse page. The next part of the grid may be full again.
	maxStretch = 8
)

// page is the ranges of one request. Each is in a different tab.
type page []rowRange

type rowRange struct {
	tab  *tab
	rows grid.Span
}

// String spells the range in A1 notation. The quotes keep a tab named Q1 from
// being taken for a cell.
func (r rowRange) String() string {
	return fmt.Sprintf("'%s'!%d:%d", strings.ReplaceAll(r.tab.sheet.Name, "'", "''"), r.rows.First, r.rows.Last)
}

// pager divides the grids of the tabs into pages. Google states only the size
// of a grid, which is often mostly empty. So each page covers as much grid as
// would hold a page of cells, if it were as full as the page before.
type pager struct {
	tabs []*tab // those that are not yet covered to their end
	size int    // how many cells a reply should have

	rowsDone    int // of tabs[0]
	covered     int // how many cells of grid the last page covered
	nextToCover int
}

func newPager(tabs []*tab, size int) *pager {
	return &pager{tabs: tabs, size: size, nextToCover: size}
}

// next returns the next page, or nil after the last.
func (p *pager) next() page {
	var ranges page
	p.covered = 0
	for queryBytes := 0; len(p.tabs) > 0 && queryBytes <= maxQueryBytes; {
		t := p.tabs[0]
		width := max(t.columns, 1)
		room := (p.nextToCover - p.covered) / width
		if room <= 0 && ranges != nil {
			break
		}
		rows := min(max(room, 1), t.rows-p.rowsDone)
		part := rowRange{t, grid.Span{First: p.rowsDone + 1, Last: p.rowsDone + rows}}
		if p.rowsDone += rows; p.rowsDone == t.rows {
			part.rows.Last += spareRows
			p.tabs, p.rowsDone = p.tabs[1:], 0
		}
		if rows > 0 {
			ranges, p.covered = append(ranges, part), p.covered+rows*width
			queryBytes += len("&ranges=" + url.QueryEscape(part.String()))
		}
	}
	return ranges
}

// adapt sizes the next page from the reply to the last one.
func (p *pager) adapt(reply []*sheets.GridData) {
	cells := 0
	for _, data := range reply {
		for _, row := range data.RowData {
			if row != nil {
				cells += len(row.Values)
			}
		}
	}
	stretch := min(max(float64(p.covered)/float64(max(cells, 1)), 1), maxStretch)
	p.nextToCover = int(min(float64(p.size)*stretch, 1<<30))
}

// rowsLeft returns how many rows of the grids are not yet covered.
func (p *pager) rowsLeft() int64 {
	rows := -p.rowsDone
	for _, t := range p.tabs {
		rows += t.rows
	}
	return int64(rows)
}
