// Package xlsx reads Office Open XML workbooks (XLSX and XLSM, Transitional
// and Strict) into a grid. Each part is scanned as it inflates, so none is held
// whole, and nothing is written to disk.
package xlsx

import (
	"cmp"
	"context"
	"runtime"

	"github.com/klauspost/compress/zip"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// Read returns the worksheets of a zip file, with the cells of the visible
// ones. The result does not refer to the file. An error is ctx's, or wraps
// one of grid's.
func Read(ctx context.Context, zipped *xmlscan.Archive) (*grid.Workbook, error) {
	zipped.CountCells = countValues
	a := &archive{zipped}
	b, err := openBook(ctx, a)
	if err != nil {
		return nil, err
	}

	workbook := &grid.Workbook{}
	var wanted []tab
	var parts []*zip.File
	for _, t := range b.tabs {
		workbook.Sheets = append(workbook.Sheets, t.sheet)
		if t.sheet.Hidden {
			continue
		}
		if t.part == nil {
			return nil, grid.Damaged("the sheet %q is missing", t.sheet.Name)
		}
		wanted, parts = append(wanted, t), append(parts, t.part)
	}
	if b.sharedPart != nil {
		parts = append(parts, b.sharedPart)
	}
	for _, part := range parts {
		if err := a.Admit(part); err != nil {
			return nil, err
		}
		a.Total += int64(part.UncompressedSize64)
	}

	shared, sharedErr := readShared(ctx, a, b.sharedPart)
	if sharedErr != nil && !isDamage(sharedErr) { // damage matters only if a cell needs a shared string
		return nil, sharedErr
	}
	const sheetsPerCore = 4 // with this many, the cores finish at about the same time
	a.InlineUpTo = uint64(a.Total) / uint64(sheetsPerCore*runtime.GOMAXPROCS(0))
	err = parallel.Do(ctx, len(wanted), func(i int) error {
		sheet := wanted[i].sheet
		shared.AttachTo(sheet)
		sheet.Formats, sheet.Epoch = b.formats.Formats(), b.epoch
		return readSheet(ctx, a, b, wanted[i])
	})
	if isDamage(err) {
		return nil, cmp.Or(sharedErr, err)
	} else if err != nil {
		return nil, err
	}
	if b.uncalculated {
		dropPlaceholders(workbook)
	}
	return workbook, nil
}
