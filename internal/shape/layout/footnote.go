package layout

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

var footnoteStart = regexp.MustCompile(`(?i)^(` +
	`[*†‡¹²³]+(\s+\S|\S+\s+\S)|[※©]|# \S+ |(\([\da-z]\)|\[\d\]|\d\))\s*\S+\s+\S+\s|[(（][注註]\d*[)）]|` +
	`(notes?|footnotes?|sources?|data source|n\.?b\.?|remarks?|disclaimer|legend|quelle|hinweis|anmerkung|fuente|nota|fonte|注|註|備註|备注|備考|出典|出所|資料|資料來源|数据来源|资料来源|制表人?|製表人?|说明|說明)\s*\d*\s*[:：]|` +
	`(report |data |last )?(generated|exported|printed|created|prepared|updated|downloaded|extracted)\s*(:|(on|at|by|from)\b|\d)|` +
	`copyright (©|\(c\)|\d{4})|page \d+ of \d+$|end of (report|file|data)$|\(?\d+ (rows?|records?)(\(s\))?( affected| selected)?\)?$)`)

// isFootnote reports whether text starts as footnotes do.
func isFootnote(text string) bool {
	return footnoteStart.MatchString(text) || ruleLine.MatchString(text)
}

// findFootnotes returns where the notes under the table start, or its end.
func (b *block) findFootnotes() int {
	start := b.end
	for i := b.end - 1; i > b.data && i >= b.end-longestPreamble && b.mayBeNote(b.row(i)); i-- {
		if b.startsNotes(b.row(i)) {
			start = i
		}
	}
	return b.titleOfNotes(start)
}

// titleOfNotes moves the start of the notes up to a line that heads them.
func (b *block) titleOfNotes(start int) int {
	if start == b.end || start-1 <= b.data || b.afterGap(start) || !b.afterGap(start-1) || b.body.allText() {
		return start
	}
	if r := b.row(start - 1); r.isLoneText() && strings.Contains(r.cells[0].Text, " ") {
		return start - 1
	}
	return start
}

// mayBeNote reports whether a row has nothing that marks it as data.
func (b *block) mayBeNote(r *row) bool {
	first := r.cells[0]
	if r.isLone() && !b.headerSpans(first.column) && !b.body.isUsuallyFilled(first.column) {
		return true
	}
	like, unlike := b.body.fit(r)
	switch {
	case len(like) > 0:
		return false
	case r.isLone():
		return first.isWord()
	case r.isBlankForm():
		return true
	case isFootnote(first.Text): // which a CSV may have split at its commas
		return len(unlike) > 0 || r.isSplitProse() || strings.ContainsAny(first.Text, ":：©")
	}
	numbered := len(r.cells) == 2 && len(b.Spell(first.Cell)) <= len("10") && strings.Contains(r.cells[1].Text, " ")
	return (numbered || r.isSplitSentence()) && len(unlike)+b.body.gapsIn(r) > 0
}

// startsNotes reports whether a row that may be a note is surely one.
func (b *block) startsNotes(r *row) bool {
	c, gap := r.cells[0], b.afterGap(r.index)
	// The rows above show what data is like here.
	above := profileOf(slices.DeleteFunc(slices.Clone(b.body.rows), func(other *row) bool { return other.index >= r.index || b.dropped[other.index] }))
	anyAbove := func(test func(text string) bool) bool {
		return above.any(c.column, r, func(other cell) bool { return test(other.Text) })
	}
	if !b.headerSpans(c.column) && above.columns[c.column] == nil {
		return gap && r.isLone()
	}
	if isFootnote(c.Text) {
		// Among rows of text, "Updated by legal" is as likely one of them.
		wordsOnly := above.allText() && strings.Trim(c.Text, lettersAndSpace) == ""
		return !anyAbove(isFootnote) && (gap || above.width() > 1 && !wordsOnly && (r.isLone() || !above.allText()))
	}
	if gap && r.isBlankForm() && !anyAbove(isPrompt) {
		return true
	}
	if !r.isLone() {
		return gap && r.isSplitSentence()
	}
	if slices.ContainsFunc(above.rows, (*row).isLone) {
		return gap && !above.allText() && isStamp(c.Text) && !anyAbove(isStamp)
	}
	if label, _ := readLabel(c.Text); label != noLabel && !scalar.HasDigit(c.Text) {
		return false
	}
	words, lower := len(strings.Fields(c.Text)), strings.ToLower(c.Text)
	// A sentence, where the column holds names.
	sentence := words > 3 && isSentence(c.Text) && !anyAbove(func(text string) bool { return len(strings.Fields(text)) >= words-1 })
	switch {
	case b.isMergedAcross(r) && words > 2:
		return true
	case !gap:
		return sentence && strings.HasSuffix(lower, ".") && !above.allText() && c.column <= b.row(b.data).cells[0].column
	case above.typeOf(c.column) != scalar.Text:
		return words > 1 || above.typeOf(c.column) == scalar.Date && !isPlaceholder(c)
	}
	return sentence || lower == "notes" || lower == "sources" || strings.HasSuffix(lower, "。") ||
		(isStamp(lower) || lower[0] == '*') && !anyAbove(func(text string) bool { return isStamp(text) || strings.HasPrefix(text, "*") })
}

const lettersAndSpace = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz "

// isStamp matches text like "Records: 12", or the time at which a report was run.
var isStamp = regexp.MustCompile(`(: |：).*\d|\d{4}.* \d\d?:\d\d`).MatchString

// isMergedAcross reports whether a row's first cell is merged over the table's width.
func (b *block) isMergedAcross(r *row) bool {
	return slices.ContainsFunc(b.mergesFrom(grid.Span{First: r.number, Last: r.number}), func(m grid.Range) bool {
		return m.Columns.Last-m.Columns.First+1 >= max(2, b.body.width())
	})
}

// dropFootnotes drops the rows from start on, and any lone lines of text
// between a closing total and them.
func (b *block) dropFootnotes(start int) {
	first := start
	for first > b.data && !b.dropped[first-1] && b.row(first-1).isLoneText() && start-first < longestPreamble {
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
