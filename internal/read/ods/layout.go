package ods

import (
	"regexp"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// This file reads what a document says of its tables besides their cells.

// panes counts a sheet's frozen rows and columns.
type panes struct{ rows, columns int }

// readSettings reads LibreOffice's view settings, which have an entry named after each sheet.
func (d *document) readSettings(s *xmlscan.Scanner) {
	for depth := s.Inside(); s.Within(depth); {
		if s.Is("config-item-map-entry") && s.Raw("name") != nil && len(d.panes) < xmlscan.MaxSheets {
			name := s.Attribute("name")
			if frozen := readPanes(s); frozen != (panes{}) {
				d.panes[name] = frozen
			}
		}
	}
}

func readPanes(s *xmlscan.Scanner) (frozen panes) {
	const frozenMode = 2 // a split in mode 1 can be dragged, and is measured in pixels
	var rowMode, columnMode int
	items := map[string]*int{
		"VerticalSplitMode": &rowMode, "VerticalSplitPosition": &frozen.rows,
		"HorizontalSplitMode": &columnMode, "HorizontalSplitPosition": &frozen.columns,
	}
	for depth := s.Inside(); s.Within(depth); {
		if item := items[string(s.Raw("name"))]; item != nil {
			*item, _ = xmlscan.ParseIndex(s.Content())
		}
	}
	if rowMode != frozenMode {
		frozen.rows = 0
	}
	if columnMode != frozenMode {
		frozen.columns = 0
	}
	return frozen
}

// filter is a range with filter buttons.
type filter struct {
	sheet string
	cells grid.Range
}

// rangeAddress matches an address such as Orders.A3:Orders.F20. A sheet's name may be in single quotes.
var rangeAddress = regexp.MustCompile(`^\$?(?:'((?:[^']|'')*)'|([^.']*))\.([$A-Z0-9]+):.*\.([$A-Z0-9]+)$`)

func (d *document) readFilters(s *xmlscan.Scanner) {
	for depth := s.Inside(); s.Within(depth); {
		if !s.Is("database-range") || !s.Flag("display-filter-buttons") || len(d.filters) >= xmlscan.MaxListed {
			continue
		}
		if match := rangeAddress.FindStringSubmatch(s.Attribute("target-range-address")); match != nil {
			if cells, ok := xmlscan.ParseRange([]byte(match[3] + ":" + match[4])); ok {
				d.filters = append(d.filters, filter{strings.ReplaceAll(match[1], "''", "'") + match[2], cells})
			}
		}
	}
}
