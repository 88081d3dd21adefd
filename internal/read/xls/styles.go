package xls

import (
	"math"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
)

// styleList is what the Font, Format and XF records say of the styles that
// cells refer to. A damaged record fails only a number that needs it.
type styleList struct {
	formats   *numfmt.Table
	boldFonts []bool
	formatIDs []int        // of each cell style
	styles    []grid.Style // of each cell style
}

func (l *styleList) readFont(body []byte) {
	const (
		weightAt     = 6
		semibold     = 600
		skippedIndex = 4 // no font has this index
	)
	if len(l.boldFonts) == skippedIndex {
		l.boldFonts = append(l.boldFonts, false)
	}
	l.boldFonts = append(l.boldFonts, len(body) >= weightAt+2 && u16(body, weightAt) >= semibold)
}

func (l *styleList) readFormat(r *records, text *textReader) {
	id, ok := r.integer(2)
	if ok && len(r.body) == 1 && r.body[0] == 0 { // an empty code, as BIFF5 spells it
		l.formats.Define(id, "")
		return
	}
	lengthSize := 1
	if text.biff8 {
		lengthSize = 2
	}
	if code, err := text.read(r, lengthSize); err == nil {
		l.formats.Define(id, string(code))
	} else {
		l.formats.MarkIncomplete()
	}
}

func (l *styleList) readCellStyle(body []byte, biff8 bool) {
	const centered, right = 2, 3 // an indent from the right only pads a number
	var style grid.Style
	formatID := math.MaxInt32 // which no Format record can define
	if len(body) < 4 {
		l.formats.MarkIncomplete()
	} else {
		formatID = u16(body, 2)
		if font := u16(body, 0); font < len(l.boldFonts) && l.boldFonts[font] {
			style = grid.Bold
		}
	}
	if biff8 && len(body) > 8 && body[6]&7 != centered && body[6]&7 != right {
		style = style.Indented(int(body[8]&0x0F) * grid.SpacesPerLevel)
	}
	l.formatIDs, l.styles = append(l.formatIDs, formatID), append(l.styles, style)
}
