package layout

import (
	"regexp"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

var footnoteStart = regexp.MustCompile(`(?i)^(` +
	`[*†‡¹²³]+\s*\S+\s+\S|[※©]|# \S+ |(\(\d\)|\[\d\]|\d\))\s*\S+\s+\S+\s|` +
	`(notes?|footnotes?|sources?|data source|n\.?b\.?|remarks?|disclaimer|legend|quelle|hinweis|anmerkung|fuente|nota|fonte|注|註|備註|备注|備考|出典|資料來源|数据来源)\s*\d*\s*[:：]|` +
	`(report |data |last )?(generated|exported|printed|created|prepared|updated|downloaded|extracted)\s*(:|(on|at|by|from)\b|\d)|` +
	`copyright (©|\(c\)|\d{4})|page \d+ of \d+$|end of (report|file|data)$|\(?\d+ (rows?|records?)(\(s\))?( affected| selected)?\)?$)`)

// isFootnote reports whether text starts as footnotes do.
func isFootnote(text string) bool { return footnoteStart.MatchString(text) || ruleLine.MatchString(text) }

// findFootnotes returns where the notes under the table start, or its end.
func (b *block) findFootnotes() int {
	start := b.end
	for i := b.end - 1; i > b.data && i >= b.end-longestPreamble && b.mayBeNote(b.row(i)); i-- {
		if b.startsNotes(b.row(i)) {
			start = i
		}
	}
	return start
}

// mayBeNote reports whether a row has nothing that marks it as data.
func (b *block) mayBeNote(r *row) bool {
	first := r.cells[0]
	if r.isLone() && !b.headerSpans(first.column) && !b.body.isUsuallyFilled(first.column) {
		return true
	}
	like, _ := b.body.fit(r)
	// A note in a CSV may have been split at its commas.
	return len(like) == 0 && first.isWord() && (r.isLone() || isFootnote(first.Text))
}

func (b *block) startsNotes(r *row) bool {
	c, gap := r.cells[0], b.afterGap(r.index)
	// The rows above show what data is like here.
	var above profile
	for _, other := range b.body.rows {
		if other.index < r.index {
			above.rows = append(above.rows, other)
		}
	}
	if !b.headerSpans(c.column) && !above.any(c.column, r, func(cell) bool { return true }) {
		return gap && r.isLone()
	}
	if isFootnote(c.Text) {
		usual := above.any(c.column, r, func(other cell) bool { return isFootnote(other.Text) })
		return !usual && (gap || r.isLone() && above.width() > 1)
	}
	for _, other := range above.rows {
		if other.isLone() {
			return false
		}
	}
	if label, _ := readLabel(c.Text); !gap || label != noLabel {
		return false
	}
	words := len(strings.Fields(c.Text))
	if b.body.typeOf(c.column) != scalar.Text {
		return words > 1
	}
	if lower := strings.ToLower(c.Text); lower == "notes" || lower == "sources" || strings.HasSuffix(lower, "。") {
		return true
	}
	// A sentence, where the column holds names.
	longer := !above.any(c.column, r, func(other cell) bool { return len(strings.Fields(other.Text)) >= words-1 })
	return words > 3 && longer && isSentence(c.Text)
}

// isSentence tells "Prices leave out tax" from a name, whose words start with capitals.
func isSentence(text string) bool {
	lower, words := 0, strings.Fields(text)
	for _, word := range words {
		if startsLower(word) {
			lower++
		}
	}
	return lower*2 >= len(words)
}

// dropFootnotes drops the rows from start on, and any lone lines of text
// between a closing total and them.
func (b *block) dropFootnotes(start int) {
	first := start
	for first > b.data && !b.dropped[first-1] && b.row(first-1).isLone() && b.row(first - 1).cells[0].isWord() && start-first < longestPreamble {
		first--
	}
	if b.lastTotal == 0 || first != b.lastTotal+1 {
		first = start
	}
	for i := first; i < b.end; i++ {
		if !b.dropped[i] {
			b.dropped[i] = true
			b.footnotes.Add(b.number(i), b.row(i).ref)
		}
	}
}
