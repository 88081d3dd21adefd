package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// section is the label of some rows.
type section struct {
	text    string
	indent  int
	look    look
	end     int  // the index after its rows, if a total above them is its label
	indents bool // its rows are indented further than it is
}

// look is the style of a label. Labels that look alike are at the same depth.
type look struct {
	column         int
	bold, capitals bool
}

// outline follows the sections that are open, down the lines of a block.
type outline struct {
	*block
	open     []section // the outermost first
	byTotals bool      // totals above their rows label them
	justOpen bool      // no row has come since the last label
}

func (b *block) newOutline() *outline {
	o := &outline{block: b, byTotals: b.needsTotalsAsLabels()}
	// Where each repeat of the header has a label above it, the last title is the first of them.
	for i := 1; i < len(b.lines) && b.isTitled(); i++ {
		if title := b.row(b.titlesEnd() - 1); b.lines[i].role == roleHeader && b.lines[i-1].role == roleSection && title.lone {
			o.begin(title)
			o.justOpen = false
			break
		}
	}
	return o
}

// needsTotalsAsLabels reports whether rows under different totals have the same
// name, as Apples has under East and West in a pivot table. Only those totals tell them apart.
func (b *block) needsTotalsAsLabels() bool {
	if !slices.ContainsFunc(b.lines, func(l line) bool { return l.heads > 0 }) {
		return false
	}
	seen := map[string]bool{}
	return slices.ContainsFunc(b.lines, func(l line) bool {
		r := b.rowOf(&l)
		if !l.isData() || r.count(isName) != 1 || !r.first().isWord() {
			return false
		}
		recurs := seen[r.first().Text]
		seen[r.first().Text] = true
		return recurs
	})
}

// isLabel reports whether a line gives its text to the rows under it.
func (o *outline) isLabel(l *line) bool {
	return l.role == roleSection || o.byTotals && l.heads > 0 && o.traitsOf(o.rowOf(l)).label < totals.PlainLabel
}

// begin opens a section, and closes those that it follows at the same depth or deeper.
func (o *outline) begin(r *row) {
	c := r.first()
	s := section{text: scalar.Trim(strings.TrimRight(o.text(r), ":：")), indent: indentOf(c), look: look{c.column, c.IsBold(), isCapitals(c.Text)}}
	if r.index+1 < o.len {
		next := o.firstCell(r.index + 1)
		s.indents = next.column == c.column && indentOf(next) > s.indent
	}
	depth := len(o.open)
	if !o.justOpen {
		depth = o.depthOf(s)
	}
	o.open, o.justOpen = append(o.open[:min(depth, maxSectionDepth-1)], s), true
}

// depthOf returns the depth of a label that follows rows of data.
func (o *outline) depthOf(s section) int {
	for depth, open := range slices.Backward(o.open) {
		switch {
		case open.indent == s.indent && open.look == s.look:
			return depth
		case open.indent < s.indent || open.look.column < s.look.column || open.look.capitals && !s.look.capitals || open.look.bold && !s.look.bold:
			return depth + 1
		}
	}
	return 0
}

// labels takes the next line, and returns the sections that hold it.
func (o *outline) labels(l *line) []section {
	for n := len(o.open); n > 0 && o.open[n-1].end > 0 && o.open[n-1].end <= l.index; n-- {
		o.open = o.open[:n-1]
	}
	if o.isLabel(l) && l.role == roleTotal && len(o.open) < maxSectionDepth {
		o.open = append(o.open, section{text: oneLine(o.Spell(o.rowOf(l).first().Cell)), end: l.heads})
		return o.open
	}
	switch l.role {
	case roleSection:
		o.begin(o.rowOf(l))
	case roleData, roleTotal:
		if o.justOpen = false; len(o.open) > 0 {
			return o.holding(l)
		}
	}
	return nil
}

// holding closes the sections that end at a row, and returns those that hold it.
func (o *outline) holding(l *line) []section {
	if l.role == roleTotal {
		t := o.traitsOf(o.rowOf(l))
		if depth := slices.IndexFunc(o.open, func(s section) bool { return strings.EqualFold(s.text, t.group) }); depth >= 0 {
			held := o.open[:depth+1]
			o.open = slices.Clone(o.open[:depth])
			return held
		}
		if l.reason == sumOfAll {
			return nil
		}
	}
	for n := len(o.open); n > 0 && o.open[n-1].indents && indentOf(o.rowOf(l).first()) <= o.open[n-1].indent && l.isData(); n-- {
		o.open = o.open[:n-1]
	}
	return o.open
}
