// Package ods reads OpenDocument spreadsheets, zipped (ODS) or flat (FODS),
// into a grid. Element and attribute names are those of OpenDocument 1.3, part 3.
package ods

import (
	"bytes"
	"context"
	"fmt"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// Sniff reports whether a zip file is an OpenDocument file, for [Read] to read or to refuse.
func Sniff(a *xmlscan.Archive) bool {
	return a.Part("[Content_Types].xml") == nil && (a.Part("content.xml") != nil || a.Part(encryptedPart) != nil)
}

// SniffFlat reports whether UTF-8 text is a flat OpenDocument file.
func SniffFlat(text []byte) bool {
	root := xmlscan.Root(text)
	return root.Is("document") && bytes.HasPrefix(root.Raw("mimetype"), []byte("application/vnd.oasis.opendocument."))
}

// encryptedPart holds the whole document when a recent LibreOffice saves it with a password.
const encryptedPart = "encrypted-package"

var errPassword = fmt.Errorf("%w, and an ODS file cannot be opened with its password; save it as XLSX, or without one", grid.ErrPassword)

// Read returns the sheets of a zip file, with the cells of the visible
// ones. The result does not refer to the file. An error is ctx's, or wraps
// one of grid's.
func Read(ctx context.Context, a *xmlscan.Archive) (*grid.Workbook, error) {
	if err := a.Parse(ctx, a.Part("META-INF/manifest.xml"), refuseEncrypted); err != nil {
		return nil, err
	}
	content := a.Part("content.xml")
	if content == nil {
		return nil, grid.Damaged("its content is missing")
	}
	d := newDocument(ctx, a.Meter)
	for _, name := range []string{"styles.xml", "settings.xml"} {
		if err := a.Parse(ctx, a.Part(name), d.read); err != nil {
			return nil, err
		}
	}
	a.Total = int64(content.UncompressedSize64)
	return d.finish(a.Parse(ctx, content, d.read))
}

// ReadFlat is [Read] for a flat file, whose text is UTF-8.
func ReadFlat(ctx context.Context, text []byte, meter *grid.Meter) (*grid.Workbook, error) {
	d := newDocument(ctx, meter)
	return d.finish(xmlscan.ScanText(ctx, text, meter, d.read))
}

func refuseEncrypted(manifest *xmlscan.Scanner) error {
	for depth := manifest.Inside(); manifest.Within(depth); {
		if manifest.Is("encryption-data") {
			return errPassword
		}
	}
	return nil
}

// document is what has been read of a file, whose parts may come in one XML document or several.
type document struct {
	ctx      context.Context
	meter    *grid.Meter
	styles   *styles
	panes    map[string]panes // by sheet name
	workbook *grid.Workbook   // nil until the spreadsheet's body starts
	filters  []filter

	cells    int64 // that are filled, with each repeat counted
	expanded int64 // the bytes of text that repeat counts stand for
}

func newDocument(ctx context.Context, meter *grid.Meter) *document {
	return &document{ctx: ctx, meter: meter, styles: newStyles(), panes: map[string]panes{}}
}

// read reads one part, or a whole flat file.
func (d *document) read(s *xmlscan.Scanner) error {
	for depth := s.Inside(); s.Within(depth); {
		switch string(s.Name) {
		case "styles", "automatic-styles":
			d.styles.read(s)
		case "settings":
			d.readSettings(s)
		case "body":
		case "spreadsheet":
			d.readSpreadsheet(s)
		default:
			s.Skip()
		}
	}
	return nil
}

func (d *document) readSpreadsheet(s *xmlscan.Scanner) {
	d.workbook = &grid.Workbook{}
	for depth := s.Inside(); s.Within(depth); {
		switch string(s.Name) {
		case "table":
			sheet := &grid.Sheet{Name: s.Attribute("name"), Hidden: d.styles.hiddenSheets[s.Attribute("style-name")], Epoch: grid.EpochSheets}
			if d.workbook.Sheets = append(d.workbook.Sheets, sheet); len(d.workbook.Sheets) > xmlscan.MaxSheets {
				s.Malformed("lists too many sheets")
			}
			if sheet.Hidden {
				s.Skip()
			} else {
				readSheet(s, d, sheet)
			}
		case "database-ranges":
			d.readFilters(s)
		default:
			s.Skip()
		}
	}
}

// finish returns the workbook, given the result of scanning its content.
func (d *document) finish(err error) (*grid.Workbook, error) {
	if err != nil {
		return nil, err
	}
	if d.workbook == nil {
		return nil, fmt.Errorf("%w: the file is an OpenDocument text, presentation or drawing; "+
			"copy its table into a spreadsheet and save that as ODS, XLSX or CSV", grid.ErrUnsupported)
	}
	byName := map[string]*grid.Sheet{}
	for _, sheet := range d.workbook.Sheets {
		byName[sheet.Name] = sheet
		sheet.Formats = d.styles.formats.Formats()
		sheet.FrozenRows, sheet.FrozenColumns = d.panes[sheet.Name].rows, d.panes[sheet.Name].columns
	}
	for _, f := range d.filters {
		if sheet := byName[f.sheet]; sheet != nil {
			sheet.Declare(grid.Declared{Kind: grid.AutoFilter, Range: f.cells, HeaderRows: 1})
		}
	}
	return d.workbook, nil
}
