package xlsx

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"strings"

	"github.com/klauspost/compress/zip"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// book is what the small parts of a workbook say of it.
type book struct {
	tabs         []tab
	epoch        grid.Epoch
	uncalculated bool // it asks to be calculated when it opens
	formats      *numfmt.Table
	sharedPart   *zip.File
}

// tab is a worksheet and its part, which is nil if it is missing.
type tab struct {
	sheet *grid.Sheet
	part  *zip.File
}

func openBook(ctx context.Context, a *archive) (*book, error) {
	links, err := a.relationships(ctx, "")
	if err != nil {
		return nil, err
	}
	main := cmp.Or(links.first("officeDocument"), a.Part("xl/workbook.xml"))
	if main == nil || strings.HasSuffix(xmlscan.PartKey(main.Name), ".bin") {
		return nil, a.foreign(main)
	}
	if links, err = a.relationships(ctx, main.Name); err != nil {
		return nil, err
	}
	b := &book{formats: numfmt.NewTable(), sharedPart: cmp.Or(links.first("sharedStrings"), a.Part("xl/sharedStrings.xml"))}
	err = a.Parse(ctx, main, func(s *xmlscan.Scanner) error {
		if !s.Is("workbook") {
			return a.foreign(main)
		}
		return b.readWorkbook(s, links)
	})
	if err != nil {
		return nil, err
	}
	return b, a.Parse(ctx, cmp.Or(links.first("styles"), a.Part("xl/styles.xml")), b.readStyles)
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
			state, link := attribute(s, "state"), byID[attribute(s, "id")]
			if link.kind != "" && link.kind != "worksheet" { // a chart, dialog or macro sheet
				continue
			}
			if len(b.tabs) == maxSheets {
				return s.Damaged("lists too many sheets")
			}
			hidden := strings.EqualFold(state, "hidden") || strings.EqualFold(state, "veryHidden")
			b.tabs = append(b.tabs, tab{&grid.Sheet{Name: attribute(s, "name"), Hidden: hidden}, link.part})
		case "extLst":
			s.Skip()
		}
	}
	return nil
}

// A part may list this many sheets, and this many styles, links and the like.
// Both are far more than a spreadsheet program opens.
const (
	maxSheets = 1 << 16
	maxListed = 1 << 20
)

func (b *book) readStyles(s *xmlscan.Scanner) error {
	var ids []int
	defined := 0
	for depth := s.Inside(); s.Within(depth); {
		if !s.Is("numFmts") && !s.Is("cellXfs") { // <numFmt> and <xf> mean other things elsewhere
			s.Skip()
			continue
		}
		for list := s.Inside(); s.Within(list); {
			if s.Is("numFmt") {
				b.formats.Define(s.Integer("numFmtId", -1), s.Attribute("formatCode"))
				defined++
			} else if s.Is("xf") {
				ids = append(ids, s.Integer("numFmtId", 0))
			}
			if max(defined, len(ids)) > maxListed {
				return s.Damaged("lists too many styles")
			}
		}
	}
	b.formats.SetStyles(ids)
	return nil
}

// relationship is a link from one part to another, which is nil if it is missing.
type relationship struct {
	id   string
	kind string // the last word of its type, which Strict files share
	part *zip.File
}

type relationships []relationship

func (r relationships) first(kind string) *zip.File {
	for _, link := range r {
		if link.kind == kind {
			return link.part
		}
	}
	return nil
}

// relationships returns the links of the named part, or for "" the package's own.
func (a *archive) relationships(ctx context.Context, from string) (links relationships, err error) {
	folder, name := path.Split(xmlscan.PartKey(from))
	err = a.Parse(ctx, a.Part(folder+"_rels/"+name+".rels"), func(s *xmlscan.Scanner) error {
		for depth := s.Inside(); s.Within(depth); {
			if len(links) == maxListed {
				return s.Damaged("lists too many parts")
			}
			target := strings.ReplaceAll(attribute(s, "Target"), `\`, "/")
			if !path.IsAbs(target) {
				target = folder + target
			}
			target = path.Clean(target)
			unescaped, _ := url.PathUnescape(target)
			kind := attribute(s, "Type")
			links = append(links, relationship{attribute(s, "Id"), kind[strings.LastIndexByte(kind, '/')+1:], cmp.Or(a.Part(target), a.Part(unescaped))})
		}
		return nil
	})
	return links, err
}

// tableColumn names a column of an Excel table, in lower case.
type tableColumn struct{ table, column string }

// readTables finds the data cells of each column of a sheet's Excel tables.
func readTables(ctx context.Context, a *archive, sheet *zip.File) (map[tableColumn]grid.Range, error) {
	links, err := a.relationships(ctx, sheet.Name)
	columns := map[tableColumn]grid.Range{}
	for _, link := range links {
		if link.kind != "table" || err != nil {
			continue
		}
		err = a.Parse(ctx, link.part, func(s *xmlscan.Scanner) error {
			name := strings.ToLower(cmp.Or(attribute(s, "displayName"), attribute(s, "name")))
			cells, ok := parseRange(s.Raw("ref"))
			cells.Rows.First += s.Integer("headerRowCount", 1)
			cells.Rows.Last -= s.Integer("totalsRowCount", 0)
			for depth, next := s.Inside(), cells.Columns.First; ok && len(columns) < maxListed && s.Within(depth); {
				if s.Is("tableColumn") {
					cells.Columns = grid.Span{First: next, Last: next}
					column := strings.ToLower(attribute(s, "name"))
					columns[tableColumn{name, column}] = cells
					if s.Raw("totalsRowFunction") != nil { // the totals row may leave out the table's name
						columns[tableColumn{"", column}] = cells
					}
					next++
				}
			}
			return nil
		})
	}
	return columns, err
}
