package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// markNotes finds the notes under the table, and those among its rows.
func (b *block) markNotes() {
	// The tail is the last lines, none of which is surely data.
	tail := len(b.lines)
	for tail > max(1, len(b.lines)-maxPreamble) && b.mayBeNote(&b.lines[tail-1]) {
		tail--
	}
	for i := range b.lines[:tail] {
		l := &b.lines[i]
		if !l.isData() || !l.loneText || b.isRecord(l) || b.sample.width < 2 || b.sample.allText() {
			continue
		}
		r := b.rowOf(l)
		c := r.first()
		isRemark := !isPrompt(c.Text) && (isFootnote(c.Text) || hasFullStop(c.Text) && isSentence(c.Text))
		if isRemark && c.column <= b.sample.key() && !b.isUsualText(r, isSentence) {
			l.set(roleNote, "is a remark among the rows")
		}
	}
	if tail < len(b.lines) {
		b.markTail(tail)
	}
}

// markTail makes notes of the lines from the first that surely is one.
func (b *block) markTail(tail int) {
	data := b.dataAbove(tail)
	reason := ""
	for i := tail; i < len(b.lines); i++ {
		l := &b.lines[i]
		switch isTotal := b.looksLikeTotal(b.row(l.index)); {
		case !l.isData():
		case reason != "" && isTotal:
			l.set(roleTotal, "is a total among the notes")
		case reason != "":
			l.set(roleNote, "follows a note")
		case !isTotal:
			if reason = b.whyNote(i, data); reason != "" {
				l.set(roleNote, reason)
				b.markLinesAboveNote(i, tail, data)
			}
		}
	}
}

// dataAbove samples the data above a line.
func (b *block) dataAbove(end int) *profile {
	var rows []*row
	for _, l := range b.lines[:end] {
		for i := 0; i < l.rows && l.isData() && len(rows) < sampleRows; i++ {
			rows = append(rows, b.row(l.index+i))
		}
	}
	return profileOf(rows)
}

// markLinesAboveNote makes notes of the lone phrases that lead up to a note,
// where they cannot well be data.
func (b *block) markLinesAboveNote(note, tail int, data *profile) {
	for i := note - 1; i >= tail && !b.lines[i+1].gap && b.lines[i].isData() && !data.allText(); i-- {
		r := b.rowOf(&b.lines[i])
		if !r.isLoneText() || countWords(r.first().Text) < 2 || !b.lines[i].gap && !data.isDense() {
			return
		}
		b.lines[i].set(roleNote, "introduces a note")
	}
}

// mayBeNote reports whether a line has nothing that marks it as data.
func (b *block) mayBeNote(l *line) bool {
	if l.rows > 1 || b.isRecord(l) {
		return false
	}
	r := b.row(l.index)
	first := r.first()
	if !l.isData() || r.isLoneText() || !b.sample.fits(r) || r.width()*2 <= b.sample.rows[0].width() || r.isBlankForm() {
		return true
	}
	like, unlike := b.sample.compare(r)
	sparse := len(unlike) > 0 || b.sample.leavesBlank(r)
	switch {
	case r.isNumberedNote():
		return sparse || b.sample.width > 2
	case len(like) > 0:
		return false
	case isFootnote(first.Text): // which a CSV may have split at its commas
		return len(unlike) > 0 || r.isSplitProse() || strings.ContainsAny(first.Text, ":：©")
	}
	return r.isSplitProse() && sparse
}

// isNumberedNote reports whether the row is a footnote's mark beside a sentence.
func (r *row) isNumberedNote() bool {
	return len(r.cells) == 2 && len(r.first().Text) <= len("(a)") && r.first().Number < 100 && isSentence(r.last().Text)
}

// isUsualText reports whether a row's first cell has a quality that rows of
// data have in that column too.
func (b *block) isUsualText(r *row, quality func(text string) bool) bool {
	return slices.ContainsFunc(b.sample.rows, func(other *row) bool {
		c := other.get(r.first().column)
		return !other.lone && quality(c.Text) && hasFullStop(c.Text) == hasFullStop(r.first().Text)
	})
}

// whyNote returns why a line of the tail surely starts the notes, or "".
func (b *block) whyNote(i int, data *profile) string {
	l := &b.lines[i]
	r := b.row(l.index)
	c := r.first()
	unusual := func(quality func(text string) bool) bool {
		return quality(c.Text) && !data.any(c.column, r, func(other cell) bool { return quality(other.Text) })
	}
	// Among rows of text, "Updated by legal" is as likely one of them.
	marked := l.gap || data.width > 1 && (!data.allText() || r.lone && strings.ContainsFunc(c.Text, isMark))
	unlikeRecord := r.values == 0 || r.lone || r.any(data.isHeading) || strings.Contains(c.Text, ":")
	switch {
	case l.gap && !b.hasHeading(c.column) && !data.has(c.column):
		return "stands apart from the table's columns"
	case marked && unlikeRecord && unusual(isFootnote):
		return "starts like a footnote"
	case l.gap && r.isBlankForm() && unusual(isPrompt):
		return "is a line to fill in"
	case r.isNumberedNote() && data.isDense() || l.gap && r.isSplitProse():
		return "is a sentence under the table"
	case l.gap && b.isAfterEnd(i, data):
		return "stands under the end of the table, and does not fit its columns"
	case !r.isLoneText():
		return ""
	case r.spansColumns(data.width) && countWords(c.Text) > 2:
		return "spans the table"
	case l.gap && unusual(isTimestampOrCount) && !data.allText():
		return "is a timestamp or a count under the table"
	case b.readsAsNote(r, l.gap, data):
		return "is a sentence under the table"
	}
	return ""
}

func isMark(r rune) bool { return r != ' ' && (r > unicode.MaxASCII || !isLetter(byte(r))) }

// isAfterEnd reports whether a line that follows a gap is unlike the data, and
// the table has visibly ended above it: with a total, or because the line has
// nothing where the rows have their names.
func (b *block) isAfterEnd(i int, data *profile) bool {
	r := b.rowOf(&b.lines[i])
	if b.looksLikeTotal(b.row(r.index - 1)) {
		// After one of several totals, a narrow row may start another group.
		isTotal := func(l line) bool { return l.unusual && b.looksLikeTotal(b.row(l.index)) }
		return !data.fits(r) || r.width()*2 <= data.width && !slices.ContainsFunc(b.lines[:i-1], isTotal)
	}
	nameless := !r.fills(data.key()) && r.count(cell.isAmount) < len(r.cells)
	return !data.fits(r) && data.width > 2 && (nameless || r.any(data.isUnlike) && !r.lone && len(r.cells) < data.width)
}

// readsAsNote reports whether a lone line of text is unlike the cells of its column.
func (b *block) readsAsNote(r *row, gap bool, data *profile) bool {
	c := r.first()
	words, longest := countWords(c.Text), 0
	for _, other := range data.rows {
		under := other.get(c.column)
		longest = max(longest, countWords(under.Text))
	}
	label, _ := totals.ReadLabel(c.Text)
	isEmptyTotal := label != totals.NoLabel && !scalar.HasDigit(c.Text) && words < 4
	if isEmptyTotal || data.width < 2 && !gap {
		return false
	}
	titled, dense, longer := b.isTitled(), data.isDense(), words > longest+1
	likeIt := func(other cell) bool { return isNumbered(other.Text) && len(other.Text) >= len(c.Text)/2 }
	numbered := isNumbered(c.Text) && !data.any(c.column, r, likeIt)
	switch typ := data.typeOf(c.column); {
	case typ != scalar.Text:
		return words > 2 || gap && (words > 1 || typ == scalar.Date && !isPlaceholder(c))
	case !gap && c.column > data.key():
		return false // it may go on with the text above it
	case dense && words > 3 && (numbered || isSentence(c.Text)), dense && titled && words > longest+2:
		return true
	case gap && dense && (words > 1 || titled), gap && titled && words > 1 && len(data.typed) > 1:
		return true
	case isSentence(c.Text) && longer:
		return gap || hasFullStop(c.Text) && !data.allText() || words > 2*longest+4
	}
	headsNotes := isOneOf(c.Text, "notes", "sources") || c.Text[0] == '*' && data.width > 1
	return numbered && longer && data.width > 1 || gap && headsNotes
}

// markNotesUnderTotal makes notes of the lone lines between a closing total and the end.
func (b *block) markNotesUnderTotal() {
	for i := len(b.lines) - 1; i > 0 && b.sample.width > 1; i-- {
		switch l := &b.lines[i]; {
		case l.role == roleTotal:
			for j := range b.lines[i:] {
				if under := &b.lines[i+j]; under.isData() {
					under.set(roleNote, "is a line of text under the last total")
				}
			}
			return
		case l.isData() && (l.rows > 1 || !b.row(l.index).isLoneText()):
			return
		}
	}
}
