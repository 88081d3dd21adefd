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

// cellTag is the attributes of a cell that say what its value is.
type cellTag struct {
	valueType, value, currency []byte
	stringValue, formula       []byte
	failed                     bool // the value is an error
}

// readCell reads the element that has just started in a row, and reports whether it is a filled cell.
func (r *sheetReader) readCell(c *cell, row, column int) bool {
	*c = cell{column: column, repeats: 1, width: 1, height: 1}
	if !r.Is("table-cell") {
		if c.repeats = 0; r.Is("covered-table-cell") { // whatever a merge covers is not shown
			c.repeats = count(r.Raw("number-columns-repeated"))
		}
		r.Skip()
		return false
	}
	var tag cellTag
	r.readTag(c, &tag)
	if tag.formula != nil {
		c.flags = formulaFlags(tag.formula, row, column)
	}
	r.parseValue(c, &tag)
	if c.kind != grid.Empty && c.flags == 0 { // its text only shows the value
		r.Skip()
		return true
	}
	saved := tag.valueType != nil
	if r.Text = xmlscan.AppendUnescaped(r.Text[:0], tag.stringValue, true); len(r.Text) > 0 {
		r.Skip()
	} else if r.readParagraphs() {
		saved = true
	}
	text := xmlscan.ValidUTF8(r.Text)
	switch {
	case len(text) > 0 && (tag.failed || c.flags != 0 && isError(text)):
		c.kind, c.text = grid.Error, text
	case c.kind == grid.Number && c.number == 0 && c.implied == int(grid.Date): // a reference to a blank cell
		c.kind = grid.Empty
	case c.kind != grid.Empty:
	case len(text) > 0:
		c.kind, c.text = grid.Text, text
	case c.flags != 0 && !saved:
		c.kind = grid.Unsaved
	}
	return c.kind != grid.Empty
}

func (r *sheetReader) readTag(c *cell, tag *cellTag) {
	for rest := r.Attributes; ; {
		name, value, ok := xmlscan.NextAttribute(&rest)
		if !ok {
			return
		}
		switch string(name) {
		case "value-type": // LibreOffice writes it twice, and "error" only in its own namespace
			if string(value) == "error" {
				tag.failed = true
			} else {
				tag.valueType = value
			}
		case "value":
			if tag.value == nil {
				tag.value = value
			}
		case "date-value", "time-value", "boolean-value":
			tag.value = value
		case "string-value":
			tag.stringValue = value
		case "currency":
			tag.currency = value
		case "formula":
			tag.formula = value
		case "style-name":
			c.look, c.styled = r.doc.styles.lookOf(value), true
		case "number-columns-repeated":
			c.repeats = count(value)
		case "number-columns-spanned":
			c.width = count(value)
		case "number-rows-spanned":
			c.height = count(value)
		}
	}
}

// parseValue sets a number, a date, a time or a boolean. It leaves the cell
// empty for any other type, and for a value that does not fit its type.
func (r *sheetReader) parseValue(c *cell, tag *cellTag) {
	kind, ok := grid.Number, false
	switch string(tag.valueType) {
	case "float":
		c.number, ok = xmlscan.ParseNumber(tag.value)
	case "percentage":
		c.number, ok = xmlscan.ParseNumber(tag.value)
		c.implied = r.doc.styles.formats.Add(grid.Format{Unit: "%"})
	case "currency":
		c.number, ok = xmlscan.ParseNumber(tag.value)
		if len(tag.currency) == len("EUR") {
			c.implied = r.doc.styles.formats.Add(grid.Format{Unit: string(xmlscan.ValidUTF8(tag.currency))})
		}
	case "date", "time":
		var class grid.Class
		if c.number, class, ok = xmlscan.ParseMoment(string(tag.value), grid.EpochSheets); class == grid.Duration {
			class = grid.Time // a time of day is written as a duration too
		}
		c.implied = int(class)
	case "boolean":
		if kind, ok = grid.Boolean, tag.value != nil; xmlscan.IsTrue(tag.value) {
			c.number = 1
		}
	}
	if ok && !tag.failed {
		c.kind = kind
	}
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
