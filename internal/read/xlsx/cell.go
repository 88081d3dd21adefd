package xlsx

import (
	"bytes"

	"github.com/rowcall/rowcall/internal/read/formula"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// cellType is a cell's t attribute.
type cellType uint8

const (
	numberCell cellType = iota
	sharedCell
	textCell
	booleanCell
	errorCell
	dateCell
)

// readCell reads the <c> element just started.
func (r *sheetReader) readCell() {
	r.column++
	typ, style := numberCell, 0
	for name, value := range xmlscan.Attributes(r.Attributes) {
		switch string(name) {
		case "r":
			row, column, ok := xmlscan.ParseRef(value)
			if !ok {
				r.Malformed("has a cell with a broken reference")
				return
			}
			if row > 0 {
				r.row = row
			}
			if column >= 0 {
				r.column = column
			}
		case "s":
			style, _ = xmlscan.ParseIndex(value)
		case "t":
			typ = typeNamed(value)
		}
	}
	// A blank cell with a style may lie past a low column limit, but not past Excel's own.
	if r.column >= max(excelColumns, r.Limits.Columns) {
		r.Fail(r.Limits.CheckColumns(r.column + 1))
	}
	r.builder.SetListedStyle(r.book.styles, style)
	r.readContent(r.Inside(), typ, style, 0)
}

func typeNamed(name []byte) cellType {
	switch string(name) {
	case "s":
		return sharedCell
	case "str", "inlineStr":
		return textCell
	case "b":
		return booleanCell
	case "e":
		return errorCell
	case "d":
		return dateCell
	}
	return numberCell
}

// readContent reads the rest of the cell that is open at depth.
func (r *sheetReader) readContent(depth int, typ cellType, style int, flags grid.Kind) {
	var saved, inline bool
	for r.Text = r.Text[:0]; r.Within(depth); {
		switch {
		case r.Is("f"):
			flags = r.readFormula()
		case r.Is("is"):
			richText(r.Scanner)
			typ, saved, inline = textCell, true, true
		case r.Is("v") && !inline:
			r.Text = r.Text[:0]
			appendString(r.Scanner)
			r.Text, saved = xmlscan.ValidUTF8(r.Text), true
		default:
			r.Skip()
		}
	}
	if saved {
		r.store(typ, style, r.Text, flags)
	} else if flags != 0 {
		r.builder.Unsaved(r.row, r.column, flags)
	}
}

// readFormula reads the <f> element just started, and returns its cell's flags.
func (r *sheetReader) readFormula() grid.Kind {
	index := r.Integer("si", -1)
	start := len(r.Text) // the cell's value may already be there
	r.AppendText()
	text := r.Text[start:]
	r.Text = r.Text[:start]
	return r.flagsOf(text, index)
}

// flagsOf returns the flags of the current cell, from its formula's text and
// the index under which cells share that, or -1.
func (r *sheetReader) flagsOf(text []byte, index int) grid.Kind {
	var sum formula.Sum
	if formula.MaySum(text) {
		sum = formula.Parse(string(text), r.row, r.column, r.tables)
	}
	switch {
	case index < 0:
	case len(text) == 0:
		sum = r.sums[index]
	case sum.Areas == nil:
		delete(r.sums, index)
	default:
		r.sums[index] = sum
	}
	return sum.Flags(r.row, r.column)
}

// store adds the current cell. A value that does not fit its type is kept as text.
func (r *sheetReader) store(typ cellType, style int, value []byte, flags grid.Kind) {
	if typ == textCell {
		r.builder.TextBytes(r.row, r.column, value, flags)
		return
	}
	if value = bytes.TrimSpace(value); len(value) == 0 {
		if flags != 0 {
			r.builder.Unsaved(r.row, r.column, flags)
		}
		return
	}
	switch typ {
	case sharedCell:
		index, ok := xmlscan.ParseIndex(value)
		if !ok {
			index = -1
		}
		r.builder.Shared(r.row, r.column, index, flags)
		return
	case booleanCell:
		r.builder.Boolean(r.row, r.column, string(value) != "0" && !bytes.EqualFold(value, []byte("false")), flags)
		return
	case errorCell:
		r.builder.Error(r.row, r.column, string(value), flags)
		return
	case dateCell:
		if r.storeMoment(style, string(value), flags) {
			return
		}
	}
	if number, ok := xmlscan.ParseNumber(value); ok {
		r.storeNumber(style, number, flags)
	} else {
		r.builder.TextBytes(r.row, r.column, value, flags)
	}
}

func (r *sheetReader) storeNumber(style int, number float64, flags grid.Kind) {
	r.builder.Number(r.row, r.column, number, r.book.formats.Index(style, number), flags)
}

func (r *sheetReader) storeMoment(style int, text string, flags grid.Kind) bool {
	serial, class, ok := xmlscan.ParseMoment(text, r.sheet.Epoch)
	if !ok {
		return false
	}
	r.builder.Number(r.row, r.column, serial, r.book.formats.Temporal(r.book.formats.Index(style, serial), class), flags)
	return true
}
