package xls

import "github.com/rowcall/rowcall/internal/read/grid"

// The records that say how a sheet's cells are arranged and styled.
const (
	recLbl            = 0x0018
	recFont           = 0x0031
	recPane           = 0x0041
	recWsBool         = 0x0081
	recAutoFilterInfo = 0x009D
	recSxView         = 0x00B0
	recRow            = 0x0208
	recWindow2        = 0x023E
	recFeature11      = 0x0872
	recFeature12      = 0x0878
)

// readLayout reads a record that says how the sheet's cells are arranged. It
// passes over any other record, and one that is too short.
func (r *sheetReader) readLayout() {
	switch body := r.body; {
	case r.id == recRow && len(body) > 12:
		row := u16(body, 0) + 1
		r.builder.Outline(grid.Span{First: row, Last: row}, int(body[12]&7))
	case r.id == recColInfo && len(body) >= 9 && (body[8]&1 != 0 || u16(body, 4) == 0):
		r.sheet.HiddenColumns = append(r.sheet.HiddenColumns, spanAt(body, 0, 0))
	case r.id == recMergeCells:
		for at := 2; at+rangeSize <= len(body); at += rangeSize {
			r.sheet.Merges = append(r.sheet.Merges, rangeAt(body, at))
		}
	case r.id == recWsBool && len(body) > 0:
		r.sheet.SummaryAbove = body[0]&0x40 == 0
	case r.id == recWindow2 && len(body) >= 6:
		r.window = body
	case r.id == recPane && len(body) >= 4:
		r.readPane()
	case r.id == recAutoFilterInfo:
		r.filtered = true
	case r.id == recFeature11, r.id == recFeature12:
		r.readTable()
	case r.id == recSxView:
		r.readPivotTable()
	}
}

// readPane reads the frozen panes. They are counted from the window's first
// cell, which is not A1 if the sheet was scrolled when they were frozen.
func (r *sheetReader) readPane() {
	const frozen = 0x08
	if r.window == nil || r.window[0]&frozen == 0 {
		return
	}
	if rows := u16(r.body, 2); rows > 0 {
		r.sheet.FrozenRows = u16(r.window, 2) + rows
	}
	if columns := u16(r.body, 0); columns > 0 {
		r.sheet.FrozenColumns = u16(r.window, 4) + columns
	}
}

// readTable reads an Excel Table, which Excel 2003 calls a list.
func (r *sheetReader) readTable() {
	const (
		rangeCountAt, rangesAt = 19, 27
		// These count from the TableFeatureType that follows the ranges.
		headerRowsAt, totalRowsAt, nameAt = 8, 12, 64
	)
	body := r.body
	if len(body) < rangesAt {
		return
	}
	start := rangesAt + rangeSize*u16(body, rangeCountAt)
	if start == rangesAt || len(body) < start+nameAt {
		return
	}
	r.body = body[start+nameAt:]
	name, _ := r.text.read(&r.records, 2) // a table can do without its name
	r.sheet.Declare(grid.Declared{
		Kind:       grid.Table,
		Name:       string(name),
		Range:      rangeAt(body, rangesAt),
		HeaderRows: u16(body, start+headerRowsAt),
		TotalRows:  u16(body, start+totalRowsAt),
	})
}

func (r *sheetReader) readPivotTable() {
	const firstDataRowAt, nameLengthAt, nameAt = 10, 40, 44
	body := r.body
	if len(body) < nameAt {
		return
	}
	r.body = body[nameAt:]
	name, _ := r.text.readChars(&r.records, u16(body, nameLengthAt))
	cells := rangeAt(body, 0)
	headerRows := max(u16(body, firstDataRowAt)+1-cells.Rows.First, 0)
	r.sheet.Declare(grid.Declared{Kind: grid.PivotTable, Name: string(name), Range: cells, HeaderRows: headerRows})
}

// readName reads a defined name of BIFF8. Only the built-in _FilterDatabase
// matters: it holds the range of a sheet's autofilter, and outlives the filter.
func (b *book) readName(body []byte) {
	const (
		builtIn, filterDatabase = 0x20, 0x0D
		sheetAt, nameAt         = 8, 14
		ptgArea3d               = 0x3B
		areaAt                  = 3 // after the token and its sheet index
	)
	if !b.text.biff8 || len(body) < nameAt+3 || body[0]&builtIn == 0 || body[nameAt+1] != filterDatabase {
		return
	}
	tokens := body[nameAt+2+int(body[nameAt]&wideText):]
	if len(tokens) >= areaAt+rangeSize && tokens[0] == ptgArea3d {
		b.filters[u16(body, sheetAt)-1] = rangeAt(tokens, areaAt)
	}
}

// rangeSize is the size of a first and a last row, and a first and a last column.
const rangeSize = 8

func rangeAt(b []byte, at int) grid.Range {
	return grid.Range{Rows: spanAt(b, at, 1), Columns: spanAt(b, at+4, 0)}
}

// spanAt reads two numbers that count from 0, and makes them count from base.
func spanAt(b []byte, at, base int) grid.Span {
	first, last := u16(b, at)+base, u16(b, at+2)+base
	return grid.Span{First: min(first, last), Last: max(first, last)}
}
