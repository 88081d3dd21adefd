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
	main := cmp.Or(links.first("officeDocument"), a.part("xl/workbook.xml"))
	if main == nil || strings.HasSuffix(partKey(main.Name), ".bin") {
		return nil, a.foreign(main)
	}
	if links, err = a.relationships(ctx, main.Name); err != nil {
		return nil, err
	}
	b := &book{formats: numfmt.NewTable(), sharedPart: cmp.Or(links.first("sharedStrings"), a.part("xl/sharedStrings.xml"))}
	err = a.parse(ctx, main, func(s *scanner) error {
		if !s.is("workbook") {
			return a.foreign(main)
		}
		return b.readWorkbook(s, links)
	})
	if err != nil {
		return nil, err
	}
	return b, a.parse(ctx, cmp.Or(links.first("styles"), a.part("xl/styles.xml")), b.readStyles)
}

func (b *book) readWorkbook(s *scanner, links relationships) error {
	byID := make(map[string]relationship, len(links))
	for _, link := range links {
		byID[link.id] = link
	}
	for depth := s.inside(); s.within(depth); {
		switch string(s.name) {
		case "workbookPr":
			if s.flag("date1904") {
				b.epoch = grid.Epoch1904
			}
		case "calcPr":
			b.uncalculated = s.flag("fullCalcOnLoad")
		case "sheet":
			state, link := s.attribute("state"), byID[s.attribute("id")]
			if link.kind != "" && link.kind != "worksheet" { // a chart, dialog or macro sheet
				continue
			}
			if len(b.tabs) == maxSheets {
				return damaged(s.stream.part, "lists too many sheets")
			}
			hidden := strings.EqualFold(state, "hidden") || strings.EqualFold(state, "veryHidden")
			b.tabs = append(b.tabs, tab{&grid.Sheet{Name: s.attribute("name"), Hidden: hidden}, link.part})
		case "extLst":
			s.skip()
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

func (b *book) readStyles(s *scanner) error {
	var ids []int
	defined := 0
	for depth := s.inside(); s.within(depth); {
		if !s.is("numFmts") && !s.is("cellXfs") { // <numFmt> and <xf> mean other things elsewhere
			s.skip()
			continue
		}
		for list := s.inside(); s.within(list); {
			if s.is("numFmt") {
				b.formats.Define(s.integer("numFmtId", -1), string(validUTF8(appendUnescaped(nil, s.raw("formatCode"), true))))
				defined++
			} else if s.is("xf") {
				ids = append(ids, s.integer("numFmtId", 0))
			}
			if max(defined, len(ids)) > maxListed {
				return damaged(s.stream.part, "lists too many styles")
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
	folder, name := path.Split(partKey(from))
	err = a.parse(ctx, a.part(folder+"_rels/"+name+".rels"), func(s *scanner) error {
		for depth := s.inside(); s.within(depth); {
			if len(links) == maxListed {
				return damaged(s.stream.part, "lists too many parts")
			}
			target := strings.ReplaceAll(s.attribute("Target"), `\`, "/")
			if !path.IsAbs(target) {
				target = folder + target
			}
			target = path.Clean(target)
			unescaped, _ := url.PathUnescape(target)
			kind := s.attribute("Type")
			links = append(links, relationship{s.attribute("Id"), kind[strings.LastIndexByte(kind, '/')+1:], cmp.Or(a.part(target), a.part(unescaped))})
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
		err = a.parse(ctx, link.part, func(s *scanner) error {
			name := strings.ToLower(cmp.Or(s.attribute("displayName"), s.attribute("name")))
			cells, ok := parseRange(s.raw("ref"))
			cells.Rows.First += s.integer("headerRowCount", 1)
			cells.Rows.Last -= s.integer("totalsRowCount", 0)
			for depth, next := s.inside(), cells.Columns.First; ok && len(columns) < maxListed && s.within(depth); {
				if s.is("tableColumn") {
					cells.Columns = grid.Span{First: next, Last: next}
					column := strings.ToLower(s.attribute("name"))
					columns[tableColumn{name, column}] = cells
					if s.raw("totalsRowFunction") != nil { // the totals row may leave out the table's name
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
