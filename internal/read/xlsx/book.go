package xlsx

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// book holds what applies to all the sheets of a workbook.
type book struct {
	tabs         []tab
	epoch        grid.Epoch
	uncalculated bool // the workbook asks Excel to calculate it on opening
	formats      *numfmt.Table
	styles       []grid.Style // by the index that cells refer to
	sharedPart   *zip.File
}

// tab is a worksheet and its part, which is nil if it is missing.
type tab struct {
	sheet  *grid.Sheet
	part   *zip.File
	linkID string
}

func openBook(ctx context.Context, a *archive) (*book, error) {
	links, err := a.relationships(ctx, "")
	if err != nil && !isDamage(err) { // the main part is nearly always in its usual place
		return nil, err
	}
	main := cmp.Or(links.first("officeDocument"), a.Part("xl/workbook.xml"))
	if main == nil || strings.HasSuffix(xmlscan.PartKey(main.Name), ".bin") {
		return nil, a.notXLSX(main)
	}
	if links, err = a.relationships(ctx, main.Name); err != nil {
		return nil, err
	}
	b := &book{formats: numfmt.NewTable(), sharedPart: cmp.Or(links.first("sharedStrings"), a.Part("xl/sharedStrings.xml"))}
	err = a.Parse(ctx, main, func(s *xmlscan.Scanner) error {
		if !s.Is("workbook") {
			return a.notXLSX(main)
		}
		return b.readWorkbook(s, links)
	})
	if err != nil {
		return nil, err
	}
	styles := cmp.Or(links.first("styles"), a.Part("xl/styles.xml"))
	if styles == nil && slices.ContainsFunc(links, func(link relationship) bool { return link.kind == "styles" }) {
		b.formats.MarkIncomplete()
	}
	return b, b.readStyles(ctx, a, styles)
}

func (b *book) readWorkbook(s *xmlscan.Scanner, links relationships) error {
	byID := make(map[string]relationship, len(links))
	for _, link := range links {
		byID[link.id] = link
	}
	for depth := s.Inside(); s.Within(depth); {
		switch string(s.Name) {
		case "workbookPr":
			if s.Flag("date1904") {
				b.epoch = grid.Epoch1904
			}
		case "calcPr":
			b.uncalculated = s.Flag("fullCalcOnLoad")
		case "sheet":
			state, id := attribute(s, "state"), attribute(s, "id")
			link := byID[id]
			if link.kind != "" && link.kind != "worksheet" { // a chart, dialog or macro sheet
				continue
			}
			if len(b.tabs) == xmlscan.MaxSheets {
				return s.Damaged("lists too many sheets")
			}
			hidden := strings.EqualFold(state, "hidden") || strings.EqualFold(state, "veryHidden")
			b.tabs = append(b.tabs, tab{&grid.Sheet{Name: attribute(s, "name"), Hidden: hidden}, link.part, id})
		case "extLst":
			s.Skip()
		}
	}
	b.dropModules(links)
	return nil
}

// dropModules removes the sheets that link to no part, which is how Excel
// lists the macro modules of an old workbook. If a worksheet part is left that
// no sheet links to, such a sheet may have lost its link instead, and stays.
func (b *book) dropModules(links relationships) {
	linked := make(map[string]bool, len(b.tabs))
	for _, t := range b.tabs {
		linked[t.linkID] = true
	}
	if !slices.ContainsFunc(links, func(link relationship) bool { return link.kind == "worksheet" && !linked[link.id] }) {
		b.tabs = slices.DeleteFunc(b.tabs, func(t tab) bool { return t.linkID == "" })
	}
}
