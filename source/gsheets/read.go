package gsheets

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/sheets/v4"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
	"github.com/rowcall/rowcall/internal/read/grid"
)

const (
	outlineFields = "properties.title,sheets(properties(sheetId,title,sheetType,hidden,gridProperties(rowCount,columnCount)),merges)"
	cellFields    = "sheets(properties.sheetId,data(startRow,startColumn,columnMetadata.hiddenByUser," +
		"rowData.values(effectiveValue,userEnteredValue,effectiveFormat.numberFormat)))"

	// spareRows is how far a tab's last range reaches past its grid, so that
	// rows added since the outline was read do not spoil the read.
	spareRows = 1000
	// maxQueryBytes keeps the ranges of one request well within a URL's limit.
	maxQueryBytes = 6000
)

// reading is one attempt to read a whole spreadsheet.
type reading struct {
	*spreadsheet
	service *sheets.Service
	id      string
	meter   *grid.Meter
	// restless is set once the results of formulas have moved with no edit, in
	// this attempt or an earlier one, and a volatile function may be why.
	restless bool
	slowest  time.Duration // of the requests
}

// outline is a spreadsheet without its cells.
type outline struct {
	title    string
	workbook *grid.Workbook
	tabs     []*tab // the visible grids
	digest   uint64 // of all but the number of rows
}

type tab struct {
	id            int64
	rows, columns int
	sheet         *grid.Sheet
}

// page is the ranges of one request, which are each of another tab.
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

func errTorn() error {
	return origin.Errorf(origin.ErrChanging, "the spreadsheet kept changing while it was being read; try again when the editing pauses")
}

func (r *reading) read(ctx context.Context) (*origin.Content, error) {
	outline, err := r.outline(ctx)
	if err != nil {
		return nil, err
	}
	pages := paginate(outline.tabs, r.opts.PageCells>>r.halvings.Load())
	cells := newFiller(r.meter)
	digests := make([]digest, len(pages))
	for i, p := range pages {
		data, err := r.page(ctx, p)
		if err != nil {
			return nil, err
		}
		for j, part := range p {
			if err := cells.fill(part.tab.sheet, data[j]); err != nil {
				return nil, err
			}
		}
		digests[i] = digestOf(data)
		r.meter.Report(int64(i+1), int64(len(pages)))
	}
	if err := cells.finish(); err != nil {
		return nil, err
	}
	whole := xxh3.HashString(fmt.Sprint(outline.digest, digests))
	if len(pages) > 0 && whole != r.confirmed.Load() {
		if err := r.confirm(ctx, outline, pages, digests, cells.volatile); err != nil {
			return nil, err
		}
		r.confirmed.Store(whole)
	}
	return &origin.Content{Name: outline.title, Workbook: outline.workbook, Format: "gsheets"}, nil
}

// confirm makes every request but the last a second time. No request can pin a
// revision, but if each gives what it gave before, then all of them held at the
// moment of the last. Results that depend on a volatile function may never hold
// still, so if they move in a second attempt too, only what people entered has to.
func (r *reading) confirm(ctx context.Context, before *outline, pages []page, digests []digest, volatile bool) error {
	for i, p := range pages[:len(pages)-1] {
		data, err := r.page(ctx, p)
		if err != nil {
			return err
		}
		switch again := digestOf(data); {
		case again.entered != digests[i].entered:
			return errTorn()
		case again.shown != digests[i].shown && (!volatile || !r.restless):
			r.restless = volatile
			return errTorn()
		}
	}
	after, err := r.outline(ctx)
	if err != nil {
		return err
	}
	covered := func(was, is *tab) bool { return is.rows <= was.rows+spareRows }
	if after.digest != before.digest || !slices.EqualFunc(before.tabs, after.tabs, covered) {
		return errTorn()
	}
	return nil
}

func (r *reading) outline(ctx context.Context) (*outline, error) {
	reply, err := r.get(ctx, outlineFields, nil)
	if err != nil {
		return nil, err
	}
	if reply.Properties == nil || len(reply.Sheets) == 0 {
		return nil, origin.Errorf(origin.ErrUnavailable, "the reply from Google describes no spreadsheet; a proxy may be in the way")
	}
	o := &outline{title: reply.Properties.Title, workbook: &grid.Workbook{}}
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
		t := &tab{p.SheetId, int(p.GridProperties.RowCount), int(p.GridProperties.ColumnCount), sheet}
		o.tabs = append(o.tabs, t)
		sheet.Merges = mergesOf(s.Merges)
		_, _ = fmt.Fprintf(hash, "%d %q %v;", t.id, sheet.Name, sheet.Merges)
	}
	o.digest = hash.Sum64()
	return o, nil
}

func mergesOf(ranges []*sheets.GridRange) []grid.Range {
	var merges []grid.Range
	for _, m := range ranges {
		if m != nil && m.EndRowIndex > m.StartRowIndex && m.EndColumnIndex > m.StartColumnIndex {
			merges = append(merges, grid.Range{
				Rows:    grid.Span{First: int(m.StartRowIndex) + 1, Last: int(m.EndRowIndex)},
				Columns: grid.Span{First: int(m.StartColumnIndex), Last: int(m.EndColumnIndex) - 1},
			})
		}
	}
	return merges
}

// paginate covers every tab's grid with requests of about the given number of cells.
func paginate(tabs []*tab, cells int) []page {
	var (
		pages            []page
		room, queryBytes int
	)
	for _, t := range tabs {
		width := max(t.columns, 1)
		for first := 1; first <= t.rows; {
			if room < width || queryBytes > maxQueryBytes {
				pages, room, queryBytes = append(pages, nil), max(cells, width), 0
			}
			rows := min(room/width, t.rows-first+1)
			part := rowRange{t, grid.Span{First: first, Last: first + rows - 1}}
			if part.rows.Last == t.rows {
				part.rows.Last += spareRows
			}
			pages[len(pages)-1] = append(pages[len(pages)-1], part)
			first, room = first+rows, room-rows*width
			queryBytes += len("&ranges=" + url.QueryEscape(part.String()))
		}
	}
	return pages
}

// page gets the cells of each range.
func (r *reading) page(ctx context.Context, p page) ([]*sheets.GridData, error) {
	ranges := make([]string, len(p))
	for i, part := range p {
		ranges[i] = part.String()
	}
	reply, err := r.get(ctx, cellFields, ranges)
	if err != nil {
		return nil, err
	}
	data := make([]*sheets.GridData, len(p))
	for i, part := range p {
		at := slices.IndexFunc(reply.Sheets, func(s *sheets.Sheet) bool {
			return s != nil && s.Properties != nil && s.Properties.SheetId == part.tab.id && len(s.Data) == 1
		})
		if at < 0 { // another tab has taken the name
			return nil, errTorn()
		}
		if data[i] = reply.Sheets[at].Data[0]; data[i] == nil {
			data[i] = &sheets.GridData{}
		}
	}
	return data, nil
}

func (r *reading) get(ctx context.Context, fields googleapi.Field, ranges []string) (*sheets.Spreadsheet, error) {
	api := outlineAPI
	if ranges != nil {
		api = cellsAPI
	}
	return remote.Retry(ctx, r.opts.RetryDelay, func() (*sheets.Spreadsheet, error) {
		start := time.Now()
		reply, err := r.service.Spreadsheets.Get(r.id).Ranges(ranges...).Fields(fields).Context(ctx).Do()
		r.slowest = max(r.slowest, time.Since(start))
		return reply, r.explain(err, api)
	})
}
