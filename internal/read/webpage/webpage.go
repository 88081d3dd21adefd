// Package webpage reads the tables of an HTML page or a web archive (MHTML)
// into a grid. Many systems export these, and give the file the extension .xls.
//
// A page is one sheet, with its tables one below another. A page that has no
// table of data, such as a sign-in page, is refused.
package webpage

import (
	"bytes"
	"context"
	"fmt"
	"regexp"

	"github.com/rowcall/rowcall/internal/read/grid"
)

var pageStart = regexp.MustCompile(`(?is)^(<\?xml.*?\?>\s*)?(<!--.*?-->\s*)*<(` +
	`(!doctype\s+html|html|head|body|script|meta|link|style|table|div|title|form|center)[\s>]|` +
	`(h[1-6]|p|b|br|font|span|strong|img)[\s/>].*<table[\s>])`) // a cell of a CSV may start with one of these

// Sniff reports whether UTF-8 text is an HTML page, for [Read] to read or to refuse.
func Sniff(text []byte) bool {
	head := bytes.TrimLeft(text[:min(len(text), sniffBytes)], whiteSpace)
	return bytes.HasPrefix(head, []byte("<")) && pageStart.Match(head)
}

// whiteSpace is what HTML counts as white space.
const whiteSpace = " \t\n\f\r"

// sniffBytes is how much of a file decides its format.
const sniffBytes = 4 << 10

var errNoData = fmt.Errorf("%w: this is an HTML web page with no table of data, such as a sign-in or error page; "+
	"sign in and download the file again, or copy the data into a spreadsheet and save it as XLSX", grid.ErrUnsupported)

// Read returns the page in UTF-8 text as a workbook of one sheet, whose name is
// empty unless Excel saved the page. An error is ctx's, or wraps one of grid's.
func Read(ctx context.Context, text []byte, meter *grid.Meter) (*grid.Workbook, error) {
	p, err := parse(ctx, text, nil, meter)
	if err != nil {
		return nil, err
	}
	if p.excel.listsPages() {
		return nil, fmt.Errorf("%w: this is a workbook that Excel saved as a web page, and its sheets are in a folder beside it; "+
			"open it in Excel and save it as XLSX", grid.ErrUnsupported)
	}
	if !p.keepData() {
		return nil, errNoData
	}
	sheet, err := p.sheet(ctx)
	if err != nil {
		return nil, err
	}
	return &grid.Workbook{Sheets: []*grid.Sheet{sheet}}, nil
}
