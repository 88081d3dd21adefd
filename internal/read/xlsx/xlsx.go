// Package xlsx reads Office Open XML workbooks (XLSX and XLSM, Transitional
// and Strict) into a grid. Each part is scanned as it inflates, so none is held
// whole, and nothing is written to disk.
package xlsx

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/klauspost/compress/zip"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// Read returns the worksheets of the zip file in data, with the cells of the
// visible ones. The result does not refer to data. An error is ctx's, or wraps
// one of grid's.
func Read(ctx context.Context, data []byte, meter *grid.Meter) (*grid.Workbook, error) {
	return read(ctx, data, meter, false)
}

// ReadAll is [Read] with the cells of hidden sheets too.
func ReadAll(ctx context.Context, data []byte, meter *grid.Meter) (*grid.Workbook, error) {
	return read(ctx, data, meter, true)
}

func read(ctx context.Context, data []byte, meter *grid.Meter, hiddenToo bool) (*grid.Workbook, error) {
	zipped, err := xmlscan.OpenArchive(data, meter)
	if err != nil {
		return nil, err
	}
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
		if t.sheet.Hidden && !hiddenToo {
			continue
		}
		if t.part == nil {
			return nil, fmt.Errorf("%w: the sheet %q is missing; download or save it again", grid.ErrDamaged, t.sheet.Name)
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

// readShared reads the shared strings from their part, which may be nil. After
// an error, it returns none of them.
func readShared(ctx context.Context, a *archive, part *zip.File) (*grid.SharedTexts, error) {
	if part == nil {
		return nil, nil
	}
	var shared *grid.SharedTexts
	err := a.Scan(ctx, part, func(s *xmlscan.Scanner) error {
		count, _ := strconv.ParseUint(string(s.Raw("uniqueCount")), 10, 63)
		if err := a.Meter.CheckCells(int64(count)); err != nil {
			return fmt.Errorf("its table of texts claims %d entries: %w", count, err)
		}
		// The count may be wrong, but each string takes at least a byte of the file.
		shared = grid.NewSharedTexts(int(min(count, part.CompressedSize64, 1<<22)), a.Meter.Limits)
		for depth := s.Inside(); ; {
			for s.Depth == depth && xmlscan.Has(s.Buf, s.Pos, "<si>") {
				text, end := plainText(s, s.Pos+len("<si>"))
				if end < 0 || !xmlscan.Has(s.Buf, end, "</si>") {
					break
				}
				if err := shared.Add(text); err != nil {
					return err
				}
				s.Pos = end + len("</si>")
			}
			if !s.Within(depth) {
				return nil
			}
			if s.Is("si") {
				richText(s)
				if err := shared.Add(s.Text); err != nil {
					return err
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return shared, nil
}

// dropPlaceholders empties the formulas of a workbook that asks to be
// calculated when it opens, if every one of them is saved as 0. Libraries that
// cannot calculate write such zeros, and the workbook's owner never sees them.
func dropPlaceholders(workbook *grid.Workbook) {
	var zeros []*grid.Kind
	for _, sheet := range workbook.Sheets {
		for _, batch := range sheet.Batches {
			for _, column := range batch.Columns {
				for i, kind := range column.Kinds {
					switch {
					case kind&grid.Formula == 0, kind.Base() == grid.Unsaved:
					case kind.Base() == grid.Number && column.Numbers[i] == 0:
						zeros = append(zeros, &column.Kinds[i])
					default:
						return
					}
				}
			}
		}
	}
	for _, kind := range zeros {
		*kind = *kind&^kind.Base() | grid.Unsaved
	}
}
