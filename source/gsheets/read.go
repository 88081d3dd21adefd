package gsheets

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/zeebo/xxh3"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/sheets/v4"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// reading is one attempt to read a whole spreadsheet.
type reading struct {
	*spreadsheet
	service *sheets.Service
	id      string
	meter   *grid.Meter
	// valuesDrift is set once this attempt or an earlier one has seen values change
	// with no edit, in a spreadsheet that calls a volatile function such as NOW.
	valuesDrift bool
	slowest     time.Duration // of the requests
}

func errEdited() error {
	return origin.Errorf(origin.ErrChanging, "the spreadsheet kept changing while it was being read; try again when the editing pauses")
}

func (r *reading) read(ctx context.Context) (*origin.Content, error) {
	outline, err := r.outline(ctx)
	if err != nil {
		return nil, err
	}
	var (
		pages   []page
		digests []digest
	)
	pager, cells := newPager(outline.tabs, r.opts.PageCells>>r.halvings.Load()), newFiller(r.meter, outline.locale)
	rows := pager.rowsLeft()
	for p := pager.next(); p != nil; p = pager.next() {
		data, err := r.page(ctx, p)
		if err != nil {
			return nil, err
		}
		for i, part := range p {
			if err := cells.fill(part.tab, data[i]); err != nil {
				return nil, err
			}
		}
		pages, digests = append(pages, p), append(digests, digestOf(data))
		pager.adapt(data)
		r.meter.Report(rows-pager.rowsLeft(), rows)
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

// confirm checks that no edit fell between two pages. Google cannot pin a
// revision, so confirm makes every request but the last a second time. If each
// reply is the same, then all pages were current when the last one was read.
//
// Values that depend on a volatile function may differ every time. If they
// differ in two attempts, only what people entered has to be the same.
func (r *reading) confirm(ctx context.Context, before *outline, pages []page, digests []digest, volatile bool) error {
	for i, p := range pages[:len(pages)-1] {
		data, err := r.page(ctx, p)
		if err != nil {
			return err
		}
		switch again := digestOf(data); {
		case again.entered != digests[i].entered:
			return errEdited()
		case again.shown != digests[i].shown && (!volatile || !r.valuesDrift):
			r.valuesDrift = volatile
			return errEdited()
		}
	}
	after, err := r.outline(ctx)
	if err != nil {
		return err
	}
	covered := func(was, is *tab) bool { return is.rows <= was.rows+spareRows }
	if after.digest != before.digest || !slices.EqualFunc(before.tabs, after.tabs, covered) {
		return errEdited()
	}
	return nil
}

func (r *reading) outline(ctx context.Context) (*outline, error) {
	reply, err := r.get(ctx, outlineFields, nil)
	if err != nil {
		return nil, err
	}
	return outlineOf(reply)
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
			return nil, errEdited()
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
