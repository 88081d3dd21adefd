// Package xmlss reads XML Spreadsheet 2003 into a grid. Many systems export
// this format, and give the file the extension .xls.
package xmlss

import (
	"bytes"
	"context"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// Sniff reports whether UTF-8 text is an XML Spreadsheet.
func Sniff(text []byte) bool {
	root := xmlscan.Root(text)
	return root.Is("Workbook") && bytes.Contains(root.Attributes, []byte("urn:schemas-microsoft-com:office:spreadsheet"))
}

// Read returns the worksheets in UTF-8 text, with the cells of the visible
// ones. The result does not refer to text. An error is ctx's, or wraps one of grid's.
func Read(ctx context.Context, text []byte, meter *grid.Meter) (*grid.Workbook, error) {
	b := &book{meter: meter, formats: numfmt.NewTable(), styles: map[string]style{}}
	workbook := &grid.Workbook{}
	err := xmlscan.ScanText(ctx, text, meter, func(s *xmlscan.Scanner) error {
		for depth := s.Inside(); s.Within(depth); {
			switch string(s.Name) {
			case "ExcelWorkbook", "Styles":
			case "Date1904":
				b.epoch = grid.Epoch1904
			case "Style":
				b.readStyle(s)
			case "Worksheet":
				if workbook.Sheets = append(workbook.Sheets, b.readSheet(s)); len(workbook.Sheets) > xmlscan.MaxSheets {
					return s.Damaged("lists too many sheets")
				}
			default:
				s.Skip()
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, sheet := range workbook.Sheets {
		sheet.Formats = b.formats.Formats()
	}
	return workbook, nil
}

// book is what a workbook says of all its sheets.
type book struct {
	meter   *grid.Meter
	epoch   grid.Epoch
	formats *numfmt.Table
	styles  map[string]style // by ID
}

// style is a cell style, with all that it inherits.
type style struct {
	format int // an index in book.formats
	bold   bool
	indent int // in levels
}

// defaultStyle is the ID of the style that all others start from.
const defaultStyle = "Default"

// readStyle reads the <Style> that has just started. A parent comes before its children.
func (b *book) readStyle(s *xmlscan.Scanner) {
	const deepestIndent = 250
	id := string(s.Raw("ID"))
	st := b.styleOf(s.Raw("Parent"), b.styles[defaultStyle])
	for depth := s.Inside(); s.Within(depth); {
		switch string(s.Name) {
		case "NumberFormat":
			st.format = b.formats.AddCode(numfmt.CodeOfName(s.Attribute("Format")))
		case "Font":
			st.bold = s.Flag("Bold")
		case "Alignment":
			st.indent = min(s.Integer("Indent", 0), deepestIndent)
			if horizontal := string(s.Raw("Horizontal")); horizontal == "Right" || horizontal == "Center" {
				st.indent = 0 // an indent from the right is only padding, and centred text has none
			}
		}
	}
	if b.styles[id] = st; len(b.styles) > xmlscan.MaxListed {
		s.Malformed("lists too many styles")
	}
}

// styleOf returns the style with that ID, or else fallback.
func (b *book) styleOf(id []byte, fallback style) style {
	if st, ok := b.styles[string(id)]; ok && id != nil {
		return st
	}
	return fallback
}

func (st style) gridStyle() grid.Style {
	indented := grid.Style(0).Indented(st.indent * grid.SpacesPerLevel)
	if st.bold {
		return indented | grid.Bold
	}
	return indented
}
