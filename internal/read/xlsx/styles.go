package xlsx

import (
	"context"

	"github.com/klauspost/compress/zip"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// styleList is what the styles part says of the styles that cells refer to.
type styleList struct {
	formats   *numfmt.Table
	boldFonts []bool
	formatIDs []int        // of each cell style
	styles    []grid.Style // of each cell style
}

// readStyles reads the styles part. If the part is damaged, the styles before
// the damage still serve, and only a number that needs another one fails.
func (b *book) readStyles(ctx context.Context, a *archive, part *zip.File) error {
	list := styleList{formats: b.formats}
	err := a.Parse(ctx, part, list.read)
	if isDamage(err) {
		b.formats.MarkIncomplete()
		if !matchesChecksum(part) { // any of its bytes may be wrong
			list = styleList{}
		}
	} else if err != nil {
		return err
	}
	b.formats.SetStyles(list.formatIDs)
	b.styles = list.styles
	return nil
}

func (l *styleList) read(s *xmlscan.Scanner) error {
	entries := 0
	for depth := s.Inside(); s.Within(depth); {
		if !s.Is("numFmts") && !s.Is("fonts") && !s.Is("cellXfs") { // their children mean other things elsewhere
			s.Skip()
			continue
		}
		for list := s.Inside(); s.Within(list); {
			switch string(s.Name) {
			case "numFmt":
				l.formats.Define(s.Integer("numFmtId", -1), s.Attribute("formatCode"))
			case "font":
				l.readFont(s)
			case "xf":
				l.readCellStyle(s)
			case "Choice": // the <Fallback> after it holds the same entry
				s.Skip()
			}
			if entries++; entries > xmlscan.MaxListed {
				return s.Damaged("lists too many styles")
			}
		}
	}
	return nil
}

func (l *styleList) readFont(s *xmlscan.Scanner) {
	bold := false
	for depth := s.Inside(); s.Within(depth); {
		if s.Is("b") {
			bold = flagOr(s, "val", true)
		}
	}
	l.boldFonts = append(l.boldFonts, bold)
}

func (l *styleList) readCellStyle(s *xmlscan.Scanner) {
	var style grid.Style
	if font := s.Integer("fontId", 0); font < len(l.boldFonts) && l.boldFonts[font] {
		style = grid.Bold
	}
	l.formatIDs = append(l.formatIDs, s.Integer("numFmtId", 0))
	for depth := s.Inside(); s.Within(depth); {
		// An indent from the right only pads a number, and centred text has none.
		if horizontal := string(s.Raw("horizontal")); s.Is("alignment") && horizontal != "right" && horizontal != "center" {
			style = style.Indented(s.Integer("indent", 0) * grid.SpacesPerLevel)
		}
	}
	l.styles = append(l.styles, style)
}
