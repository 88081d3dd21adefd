package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// maxSectionDepth is how deep sections nest, and so how many Section columns a table has at most.
const maxSectionDepth = 3

// markSections finds the rows that only label the rows under them. Such a row
// looks much like a record of which only the name is known yet. So it takes a
// sign of its own, such as bold type, or a pattern that all such rows share.
func (b *block) markSections() {
	labels := b.sectionCandidates()
	var plain []int
	styled := false
	for n, i := range labels {
		under := i + 1 // the first line under it that is no label
		for next := n + 1; next < len(labels) && labels[next] == under; next++ {
			under++
		}
		reason, byStyle := b.sectionSign(i, under, len(labels) == 1)
		if reason == "" {
			plain = append(plain, i)
			continue
		}
		b.lines[i].set(roleSection, reason)
		styled = styled || byStyle
	}
	reason := ""
	if !styled && len(plain) > 0 { // where labels are set off by style, a row with none is data
		reason = b.sectionPattern(labels)
	}
	for _, i := range slices.Backward(plain) {
		switch l := &b.lines[i]; {
		case b.lines[i+1].role == roleSection && (i == 0 || l.gap || isCapitals(b.rowOf(l).first().Text)):
			l.set(roleSection, "is a label over other labels")
		case reason != "":
			l.set(roleSection, reason)
		case l.gap && !styled && b.sample.isDense() && !isCode(b.rowOf(l).first().Text):
			l.ambiguity, l.reason = mayBeText, "may be the label of a section"
		}
	}
}

// sectionCandidates returns the lines that hold a label and no data, and have rows under them.
func (b *block) sectionCandidates() (labels []int) {
	end, rows := len(b.lines), 0
	for end > 0 && (!b.lines[end-1].isData() || b.mayLabelSection(&b.lines[end-1])) {
		end--
	}
	for i := range b.lines[:end] {
		if l := &b.lines[i]; b.mayLabelSection(l) {
			labels = append(labels, i)
		} else if l.isData() {
			rows += l.rows
		}
	}
	if len(labels) > rows+1 {
		return nil // the table is just sparse
	}
	return labels
}

// mayLabelSection reports whether a line of data may be the label of a section.
func (b *block) mayLabelSection(l *line) bool {
	if !l.isData() || l.rows > 1 || b.isRecord(l) {
		return false
	}
	return l.onlyLabel || !l.unusual && l.index < b.body+sampleRows && b.holdsOnlyLabel(b.rowOf(l))
}

// holdsOnlyLabel reports whether a row has a label, and none of the values that other rows have.
func (b *block) holdsOnlyLabel(r *row) bool {
	first := r.first()
	switch {
	case len(b.sample.order) < 2:
		return false
	case r.lone:
		return isName(first) && !isRunTogether(first.Text) || isPeriod(first) && (!r.any(b.sample.isLike) || b.sample.standsOut(first))
	case r.values > 0 || !isName(first) || b.sample.allText():
		return false
	}
	return b.isSubheading(r) || len(r.cells) == 2 && b.sample.isDense() && (isPrompt(first.Text) || b.sample.standsOut(first))
}

// sectionSign returns what shows that one line labels a section, or "". The
// first row of that section would be the line under. Bold type is no sign by
// itself in the only such line, since people also use it to highlight a name.
func (b *block) sectionSign(i, under int, only bool) (reason string, byStyle bool) {
	l := &b.lines[i]
	r, below := b.rowOf(l), b.lines[under].index
	c, next := r.first(), b.firstCell(below)
	typ := b.sample.typeOf(c.column)
	isMisplaced := typ != scalar.Text && !isCode(c.Text) && !isPlaceholder(c)
	opens := l.gap || i == 0
	switch {
	case !next.IsBold() && b.sample.standsOut(c) && (!only || b.isReport()):
		return "is a bold label over plain rows", true
	case r.spansColumns(2):
		return "is a label across the table", true
	case c.isWord() && next.isWord() && next.column == c.column && indentOf(next) > indentOf(c) && !b.row(below).lone:
		return "is a label over indented rows", false
	case b.OutlineLevel(b.number(below)) > b.OutlineLevel(r.number):
		return "is a label over grouped rows", true
	case isPrompt(c.Text) || !r.lone:
		return "is a heading for the rows under it", false
	case c.isValue() || isMisplaced && (opens || typ == scalar.Date || b.sample.width > 2):
		return "is a label in a column of other values", false
	case c.column < b.sample.key() && b.cellAt(below, c.column).Kind == grid.Empty:
		return "is a label to the left of its rows", false
	case b.lines[under].role == roleHeader:
		return "is a label over a repeat of the header", false
	case b.isNamedByTotal(c.Text, under):
		return "is a label that a total repeats", false
	case opens && b.standsOutInCapitals(c, below) && !isCode(c.Text) && b.sample.width > 2:
		return "is a label in capitals", false
	}
	return "", false
}

// standsOutInCapitals reports whether a cell is in capitals, and its column in another row is not.
func (b *block) standsOutInCapitals(c cell, other int) bool {
	return isCapitals(c.Text) && !isCapitals(b.cellAt(other, c.column).Text)
}

// isNamedByTotal reports whether a total soon after a line is named for a
// label, as Total Income is for Income.
func (b *block) isNamedByTotal(label string, from int) bool {
	for i := from; i < min(from+2*sampleRows, len(b.lines)); i++ {
		if l := &b.lines[i]; l.labelled && strings.EqualFold(b.traitsOf(b.rowOf(l)).group, trimPadding(label)) {
			return true
		}
	}
	return false
}

// sectionPattern returns what shows that all of one or more lines label sections, or "".
func (b *block) sectionPattern(labels []int) string {
	if b.sample.width < 2 {
		return ""
	}
	all := func(test func(i int, c cell) bool) bool {
		return !slices.ContainsFunc(labels, func(i int) bool { return !test(i, b.rowOf(&b.lines[i]).first()) })
	}
	if !all(func(_ int, c cell) bool { return !isCode(c.Text) }) {
		return ""
	}
	several, atTop := len(labels) > 1, labels[0] == 0
	setApart := all(func(i int, _ cell) bool {
		return i == 0 || b.lines[i].gap || b.mayLabelSection(&b.lines[i-1]) || !b.lines[i-1].isData()
	})
	capitals := all(func(i int, c cell) bool {
		return b.standsOutInCapitals(c, b.lines[i].index+1)
	})
	switch {
	case setApart && (several && atTop || (b.isTitled() || len(b.header) > 1) && b.sample.isDense() && b.lines[labels[0]].gap):
		return "is a label that blank rows set apart"
	case capitals && several:
		return "is a label in capitals"
	case several && (atTop || b.isReport()) && b.startAlike(labels[0], labels[1]):
		return "is a label over rows that recur"
	case b.isReport() && (b.sample.isDense() && atTop || several && len(b.sample.typed) > 1):
		return "is a label among the figures of a report"
	case several && atTop && b.sample.width > 3 && b.alwaysHasMoreText():
		return "is a label among rows that are otherwise full"
	}
	return ""
}

// startAlike reports whether the rows under two lines have the same name.
func (b *block) startAlike(i, j int) bool {
	first, second := b.row(b.lines[i].index+1), b.row(b.lines[j].index+1)
	return !first.lone && first.first().Cell == second.first().Cell && first.first().column == b.rowOf(&b.lines[i]).first().column
}

// alwaysHasMoreText reports whether all the rows of the sample, but for the
// lone ones, have text in two columns or more.
func (b *block) alwaysHasMoreText() bool {
	return !slices.ContainsFunc(b.sample.rows, func(r *row) bool { return !r.lone && (r.words < 2 || len(r.cells)*4 < b.sample.width*3) })
}

// isReport reports whether the table is laid out for print, and not kept as a
// list. Two of these show that: a title, notes, and a header with groups or periods.
func (b *block) isReport() bool {
	hasNotes := len(b.lines) > 0 && b.lines[len(b.lines)-1].role == roleNote
	hasGroupsOrPeriods := len(b.header) > 1 || len(b.header) == 1 && b.header[0].count(isYear) > 1
	return countTrue(b.isTitled(), hasNotes, hasGroupsOrPeriods) > 1
}

func countTrue(signs ...bool) (n int) {
	for _, sign := range signs {
		if sign {
			n++
		}
	}
	return n
}

// sectionNames returns the labels of the sections, in lower case.
func (b *block) sectionNames() map[string]bool {
	names := map[string]bool{}
	for i := range b.lines {
		if l := &b.lines[i]; l.role == roleSection {
			names[strings.ToLower(trimPadding(b.rowOf(l).first().Text))] = true
		}
	}
	return names
}
