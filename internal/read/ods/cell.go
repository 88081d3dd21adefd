package ods

import (
	"bytes"
	"strings"

	"github.com/rowcall/rowcall/internal/read/formula"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
	"github.com/rowcall/rowcall/internal/scalar"
)

// cell is one <table:table-cell>, which may stand for several equal cells side by side.
type cell struct {
	column, repeats int
	width, height   int // of the merged range that it starts

	kind, flags grid.Kind
	number      float64
	implied     int    // the format that the value's type implies, such as a date's
	text        []byte // nil for a Text that is in Sheet.Shared
	shared      int
	indent      int // of a shared text

	look   look
	styled bool // the look is set, and is not the column's
}

// element is a cell as the XML has it. Its slices are valid until the scanner moves on.
type element struct {
	// LibreOffice gives the type twice, and "error" only in its own namespace.
	valueType, otherType                   []byte
	number, value, stringValue, currency   []byte // value is a date, a time or a boolean
	formula, style, repeats, width, height []byte

	text         []byte
	hasParagraph bool
}

// attribute returns the field for the attribute of that name, or nil if it is not read.
func (e *element) attribute(name []byte) *[]byte {
	switch string(name) {
	case "value-type":
		return e.typeField()
	case "value":
		return &e.number
	case "date-value", "time-value", "boolean-value":
		return &e.value
	case "string-value":
		return &e.stringValue
	case "currency":
		return &e.currency
	case "formula":
		return &e.formula
	case "style-name":
		return &e.style
	case "number-columns-repeated":
		return &e.repeats
	case "number-columns-spanned":
		return &e.width
	case "number-rows-spanned":
		return &e.height
	}
	return nil
}

func (e *element) typeField() *[]byte {
	if e.valueType != nil {
		return &e.otherType
	}
	return &e.valueType
}

// scanCell reads into e the next cell of the row that is open at depth, and reports
// whether there is one. Of a cell that a merge covers, it reads only the repeat count.
func (r *sheetReader) scanCell(e *element, depth int) bool {
	for r.Depth >= depth {
		if r.scanPlainCell(e) {
			return true
		}
		if !r.Within(depth) {
			break
		}
		shown := r.Is("table-cell")
		if !shown && !r.Is("covered-table-cell") {
			r.Skip()
			continue
		}
		*e = element{}
		r.attributes = append(r.attributes[:0], r.Attributes...) // the cell may go on in the next chunk
		for name, value := range xmlscan.Attributes(r.attributes) {
			if field := e.attribute(name); field != nil && (shown || field == &e.repeats) {
				*field = value
			}
		}
		if r.Text = r.Text[:0]; shown {
			e.hasParagraph = r.readParagraphs()
			e.text = xmlscan.ValidUTF8(r.Text)
		} else {
			r.Skip()
		}
		return true
	}
	return false
}

// parseCell makes a cell of an element, and reports whether it is filled.
func (r *sheetReader) parseCell(c *cell, e *element, row, column int) bool {
	*c = cell{column: column, repeats: count(e.repeats), width: count(e.width), height: count(e.height)}
	if e.formula != nil {
		c.flags = formulaFlags(e.formula, row, column)
	}
	text := e.text
	if len(e.stringValue) > 0 {
		text = xmlscan.ValidUTF8(xmlscan.AppendUnescaped(nil, e.stringValue, true))
	}
	switch {
	case len(text) > 0 && (string(e.valueType) == "error" || string(e.otherType) == "error" || c.flags != 0 && isError(text)):
		c.kind, c.text = grid.Error, text
	case r.parseValue(c, e):
		if c.flags != 0 && c.number == 0 && c.implied == int(grid.Date) { // a reference to a blank cell
			return false
		}
	case len(text) > 0:
		c.kind, c.text = grid.Text, text
	case c.flags != 0 && e.valueType == nil && !e.hasParagraph:
		c.kind = grid.Unsaved
	default:
		return false
	}
	if e.style != nil {
		c.look, c.styled = r.doc.styles.lookOf(e.style), true
	}
	return true
}

// parseValue sets a number, a date, a time or a boolean. It reports false for
// any other type, and for a value that does not fit its type.
func (r *sheetReader) parseValue(c *cell, e *element) (ok bool) {
	switch c.kind = grid.Number; string(e.valueType) {
	case "float":
		c.number, ok = xmlscan.ParseNumber(e.number)
	case "percentage":
		c.number, ok = xmlscan.ParseNumber(e.number)
		c.implied = r.doc.styles.formats.Add(grid.Format{Unit: "%"})
	case "currency":
		c.number, ok = xmlscan.ParseNumber(e.number)
		if len(e.currency) == len("EUR") {
			c.implied = r.doc.styles.formats.Add(grid.Format{Unit: string(xmlscan.ValidUTF8(e.currency))})
		}
	case "date", "time":
		var class grid.Class
		if c.number, class, ok = xmlscan.ParseMoment(string(e.value), grid.EpochSheets); class == grid.Duration {
			class = grid.Time // a time of day is written as a duration too
		}
		c.implied = int(class)
	case "boolean":
		if c.kind, ok = grid.Boolean, e.value != nil; xmlscan.IsTrue(e.value) {
			c.number = 1
		}
	}
	return ok
}

// readParagraphs adds the text of the cell that has just started to r.Text,
// less its comments and drawings. It reports whether the cell has a paragraph.
func (r *sheetReader) readParagraphs() (found bool) {
	for depth := r.Inside(); r.Within(depth); {
		if !r.Is("p") && !r.Is("h") {
			r.Skip()
			continue
		}
		if found {
			r.Text = append(r.Text, '\n')
		}
		found = true
		for paragraph := r.Inside(); r.WithinText(paragraph); {
			switch string(r.Name) {
			case "s":
				if n := count(r.Raw("c")); r.Check(r.Limits.CheckCell(len(r.Text)+n)) && r.expand(1, n) {
					r.Text = append(r.Text, bytes.Repeat([]byte{' '}, n)...)
				}
			case "tab":
				r.Text = append(r.Text, '\t')
			case "line-break":
				r.Text = append(r.Text, '\n')
			case "annotation", "note", "ruby-text", "frame":
				r.Skip()
			}
		}
		r.Check(r.Limits.CheckCell(len(r.Text)))
	}
	return found
}

// isError reports whether a formula's text is an error, such as #N/A or LibreOffice's Err:502.
func isError(text []byte) bool {
	return text[0] == '#' && scalar.IsErrorValue(string(text)) || bytes.HasPrefix(text, []byte("Err:5"))
}

// toA1 turns a reference such as [.C4:.C7] into C4:C7. One that names a sheet keeps a dot, and does not parse.
var toA1 = strings.NewReplacer("[.", "", ":.", ":", "]", "", "COM.MICROSOFT.", "")

// formulaFlags returns the flags of a formula such as of:=SUM([.C4:.C7]).
func formulaFlags(text []byte, row, column int) grid.Kind {
	if _, text, _ = bytes.Cut(text, []byte("=")); !formula.MaySum(text) {
		return grid.Formula
	}
	return formula.Flags(toA1.Replace(string(text)), row, column)
}
