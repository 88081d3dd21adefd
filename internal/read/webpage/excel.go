package webpage

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// excelInfo is what Excel says of a workbook in a page that it saved. It writes
// XML inside a comment, and exporters copy that to name their sheet.
type excelInfo struct {
	marked bool // the page says that it is meant for Excel
	tabs   []excelTab
	epoch  grid.Epoch
	// The rest is about the page's own sheet.
	hidden                    bool
	frozenRows, frozenColumns int
}

// excelTab is an entry in the list of sheets.
type excelTab struct {
	name   string
	source string // the address of its page, if that is another
	hidden bool
}

// listsPages reports whether the page is only a frame around sheets that are pages of their own.
func (e *excelInfo) listsPages() bool { return len(e.tabs) > 0 && e.tabs[0].source != "" }

var excelElement = regexp.MustCompile(`<x:(\w+)(?:\s+HRef="([^"]*)")?\s*/?>([^<]*)`)

// read reads a block of Excel's XML.
func (e *excelInfo) read(xml string) {
	var tab *excelTab
	frozen := false
	for _, match := range excelElement.FindAllStringSubmatch(xml, -1) {
		text := strings.TrimSpace(html.UnescapeString(match[3]))
		switch name := match[1]; {
		case name == "ExcelWorksheet":
			e.tabs, e.marked = append(e.tabs, excelTab{}), true
			tab = &e.tabs[len(e.tabs)-1]
		case name == "Name" && tab != nil && tab.name == "":
			tab.name = text
		case name == "WorksheetSource" && tab != nil:
			tab.source = html.UnescapeString(match[2])
		case name == "Visible" && tab != nil:
			tab.hidden = strings.Contains(text, "Hidden")
		case name == "Visible":
			e.hidden = strings.Contains(text, "Hidden")
		case name == "Date1904":
			e.epoch = grid.Epoch1904
		case name == "FreezePanes":
			frozen = true
		case name == "SplitHorizontal" && frozen:
			e.frozenRows, _ = strconv.Atoi(text)
		case name == "SplitVertical" && frozen:
			e.frozenColumns, _ = strconv.Atoi(text)
		}
	}
}
