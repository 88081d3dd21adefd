package layout

import (
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// maxCaptionLines is how many details, and how many notes, a table keeps.
const maxCaptionLines = 100

// caption gathers the text that stands around a table.
func (b *block) caption() columnar.Caption {
	var above, notes []string
	add := func(lines *[]string, a *area, first, end int) {
		for i := first; i < end && len(*lines) < maxCaptionLines; i++ {
			if text := a.text(a.row(i)); text != "" && !a.row(i).isRuled() && !slices.Contains(*lines, text) {
				*lines = append(*lines, text)
			}
		}
	}
	add(&above, b.area, b.start, b.titlesEnd())
	b.segmentsWith(roleNote, func(s Segment) { add(&notes, b.area, s.Row, s.Row+s.To-s.From) })
	for _, loose := range b.loose {
		if b.roleOfLoose(loose) == roleTitle {
			add(&above, loose.area, loose.start, loose.end)
		} else {
			add(&notes, loose.area, loose.start, loose.end)
		}
	}
	c := columnar.Caption{Notes: notes, ExcelName: b.declaration.name}
	if len(above) > 0 {
		c.Title, c.Details = above[0], above[1:]
	}
	c.ScaleNote, c.ScalePower = scaleIn(slices.Concat(above, b.corner(), notes))
	return c
}

// corner returns the header's text over the rows' names, where a scale often stands.
func (b *block) corner() (texts []string) {
	for _, r := range b.header {
		if c := r.get(b.sample.key()); c.isWord() && b.sample.typeOf(c.column) == scalar.Text && mayGiveScale(c.Text) {
			texts = append(texts, oneLine(c.Text))
		}
	}
	return texts
}
