// Package xls reads Excel 5 to 2003 workbooks (BIFF5 and BIFF8) into a grid.
// Names of records and tokens are those of Microsoft's [MS-XLS].
package xls

import (
	"cmp"
	"context"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
)

// Read returns the worksheets of the file in data, with the cells of the
// visible ones. The result does not refer to data. An error is ctx's, or wraps
// one of grid's.
func Read(ctx context.Context, data []byte, meter *grid.Meter) (*grid.Workbook, error) {
	if len(data) == 0 {
		return nil, grid.ErrEmpty
	}
	if err := cmp.Or(ctx.Err(), meter.CheckInput(int64(len(data)))); err != nil {
		return nil, err
	}
	stream, err := workbookStream(data)
	if err != nil {
		return nil, err
	}
	b := &book{meter: meter, styleList: styleList{formats: numfmt.NewTable()}, filters: map[int]grid.Range{}}
	if err := b.readGlobals(ctx, stream); err != nil {
		return nil, err
	}
	b.divide(stream)

	workbook := &grid.Workbook{}
	var wanted []*tab
	for _, t := range b.tabs {
		if t.sheet == nil {
			continue
		}
		workbook.Sheets = append(workbook.Sheets, t.sheet)
		if !t.sheet.Hidden {
			wanted = append(wanted, t)
			b.total += int64(len(t.records))
		}
	}
	if err := parallel.Do(ctx, len(wanted), func(i int) error { return readSheet(ctx, b, wanted[i]) }); err != nil {
		return nil, err
	}
	return workbook, nil
}
