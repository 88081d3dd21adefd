package xls

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// book holds what applies to all the sheets of a workbook.
type book struct {
	meter *grid.Meter
	text  textReader
	epoch grid.Epoch
	styleList
	shared  *grid.SharedTexts
	tabs    []*tab
	filters map[int]grid.Range // the range of each autofilter, by its tab's index

	done  atomic.Int64
	total int64
}

// tab is a sheet and its records.
type tab struct {
	sheet   *grid.Sheet // nil for a chart, a macro sheet or a module
	index   int         // in book.tabs
	offset  int64
	records []byte
}

// readGlobals reads the records at the start of the stream, which apply to all the sheets.
func (b *book) readGlobals(ctx context.Context, stream []byte) error {
	r := &records{rest: stream}
	if !r.next() || !isBIFF(stream) {
		return grid.Damaged("its workbook does not start as one")
	}
	const firstBIFF8 = 0x0600
	version, kind := u16(r.body, 0), u16(r.body, 2)
	if r.id != recBOF || kind != kindGlobals && kind != kindWorksheet {
		return fmt.Errorf("%w: the file is from Excel 4 or earlier, or is no workbook; open it and save it as XLSX or CSV", grid.ErrUnsupported)
	}
	b.text.biff8 = version >= firstBIFF8
	if kind == kindWorksheet { // a lone worksheet, as simple exporters write
		b.tabs = []*tab{{sheet: &grid.Sheet{Name: "Sheet1"}}}
	}
	for r.next() {
		var err error
		switch {
		case r.id == recEOF:
			b.formats.SetStyles(b.formatIDs)
			return nil
		case r.id == recFilePass:
			return ErrEncrypted
		case r.id == recCodePage && len(r.body) >= 2:
			b.text.codePage, b.text.decoder = u16(r.body, 0), nil
		case r.id == recDate1904 && len(r.body) > 0 && r.body[0] != 0:
			b.epoch = grid.Epoch1904
		case r.id == recFont:
			b.readFont(r.body)
		case r.id == recXF:
			b.readCellStyle(r.body, b.text.biff8)
		case r.id == recLbl:
			b.readName(r.body)
		case r.id == recFormat:
			b.readFormat(r, &b.text)
		case r.id == recBoundSheet:
			err = b.readTab(r)
		case r.id == recSST:
			err = b.readShared(ctx, r)
		}
		if err != nil {
			return err
		}
	}
	return grid.Damaged("its workbook ends early")
}

func (b *book) readTab(r *records) error {
	if len(r.body) < 6 {
		return grid.Damaged("its list of sheets is broken")
	}
	t := &tab{index: len(b.tabs), offset: int64(u32(r.body, 0))}
	hidden, worksheet := r.body[4]&3 != 0, r.body[5] == 0
	if b.tabs = append(b.tabs, t); !worksheet {
		return nil
	}
	r.skip(6)
	name, err := b.text.read(r, 1)
	t.sheet = &grid.Sheet{Name: string(name), Hidden: hidden}
	return err
}

// readShared reads the shared strings to their end, since their count may be wrong.
func (b *book) readShared(ctx context.Context, r *records) error {
	r.skip(4)
	count, _ := r.integer(4)
	const smallest = 4 // a string of one character
	shared := grid.NewSharedTexts(max(0, min(count, (len(r.body)+len(r.rest))/smallest, 1<<20)), b.meter.Limits)
	if b.shared != nil {
		return grid.Damaged("it has two tables of texts")
	}
	for n := 1; r.more(); n++ {
		text, err := b.text.read(r, 2)
		if err != nil {
			break // this matters only if a cell refers to the text
		}
		if err = shared.Add(text); err == nil && n%checkEvery == 0 {
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	b.shared = shared
	return ctx.Err()
}

// divide gives each tab the records from its offset up to the next tab's, so
// that no record is read twice.
func (b *book) divide(stream []byte) {
	end := int64(len(stream))
	for _, t := range slices.SortedFunc(slices.Values(b.tabs), func(x, y *tab) int { return cmp.Compare(y.offset, x.offset) }) {
		if t.offset < end {
			t.records, end = stream[t.offset:end], t.offset
		}
	}
}
