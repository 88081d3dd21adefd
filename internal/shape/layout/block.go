package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/warn"
)

// block is one table with its titles and footnotes: the rows from start up to end.
type block struct {
	*sheet
	name             string
	start, data, end int
	header           []*row
	names            headerNames
	body             profile
	dropped          map[int]bool // rows from data on that are not data
	breaks           []int        // rows that follow a gap or a repeat of the header
	lastTotal        int          // the last totals row, or 0

	titles, totals, stale, doubtful, footnotes, spares, beside, long warn.Places
}

func (b *block) find(opts TableOptions) {
	b.findHeader(opts.HeaderRow)
	b.body, b.end, b.dropped = b.profileFrom(b.data), b.len, map[int]bool{}
	if opts.KeepAllRows {
		return
	}
	b.findEnd()
	notes := b.findFootnotes()
	end := b.dropSpareRows(notes)
	b.dropTotals(end)
	b.weighClosingRow(end - 1)
	b.dropSpareRows(notes) // those above a total
	b.dropFootnotes(notes)
}

// findEnd walks the rows to where another table starts, and drops the repeats
// of the header on the way.
func (b *block) findEnd() {
	if b.data == b.len {
		return
	}
	b.names = b.newHeaderNames()
	first, from := b.locate(b.data)
	previous := int32(b.number(max(b.data-1, 0)))
	for n, batch := range b.Batches[first:] {
		keys := batch.Column(b.names.first.column)
		if last := batch.Rows[len(batch.Rows)-1]; int(last-previous) == len(batch.Rows) && from == 0 && !b.names.mayBeIn(batch, keys) {
			previous = last
			continue
		}
		for i := from; i < len(batch.Rows); i++ {
			gap := batch.Rows[i] > previous+1
			previous = batch.Rows[i]
			suspect := keys != nil && b.names.isAt(batch, keys, i)
			if index := b.starts[first+n] + i; (gap || suspect) && !b.dropped[index] && b.endsAt(index, gap) {
				b.end = index
				return
			}
		}
		from = 0
	}
}

// endsAt looks at a row that follows a gap or starts with one of the header's names, and
// reports whether another table starts there.
func (b *block) endsAt(index int, gap bool) bool {
	if gap {
		b.breaks = append(b.breaks, index)
	}
	for at := index; at < min(b.len, index+longestTitle); at++ {
		if b.startsWithData(at) {
			break
		}
		r := b.row(at)
		if b.repeatsHeader(at) {
			b.dropPageHeading(index, at)
			break
		}
		if gap && b.repeatsTitle(r) {
			continue
		}
		if at > b.data && b.startsTable(r, gap) {
			return true
		}
		// Only lone lines of text can be the next table's title.
		if !gap || !r.isLoneText() || b.body.width() < 2 || isFootnote(r.cells[0].Text) {
			break
		}
	}
	return false
}

// dropPageHeading drops a repeat of the header, the titles from first up to it,
// and what else a printed report puts between its pages.
func (b *block) dropPageHeading(first, header int) {
	for first > max(b.data, header-longestTitle) && !b.dropped[first-1] {
		r := b.row(first - 1)
		if pageFoot := r.isLone() && isFootnote(r.cells[0].Text); !pageFoot && !b.repeatsTitle(r) {
			break
		}
		first--
	}
	for i := first; i < header+len(b.header); i++ {
		if b.dropped[i] = true; i < header {
			b.titles.Add(b.number(i), b.row(i).ref)
		}
	}
	b.breaks = append(b.breaks, header+len(b.header))
}

// repeatsTitle reports whether a row is like one above the header, and unlike the data.
func (b *block) repeatsTitle(r *row) bool {
	if like, _ := b.body.fit(r); len(like) > 0 || len(b.header) == 0 || !r.cells[0].isWord() {
		return false
	}
	for i := b.start; i < min(b.header[0].index, b.start+longestTitle); i++ {
		if title := b.row(i); len(title.cells) == len(r.cells) && title.cells[0].Text == r.cells[0].Text {
			return true
		}
	}
	return false
}

// startsWithData tells most rows from a header at little cost: one of their
// first cells is a value that is no year, in a column of such values.
func (b *block) startsWithData(index int) bool {
	n, i := b.locate(index)
	batch := b.Batches[n]
	for j := range batch.Columns {
		column := &batch.Columns[j]
		if t := b.body.typeOf(column.Index); t != scalar.Text && column.IsFilled(i) {
			c := b.Cell(batch, column, i)
			return b.TypeOf(c) == t && !mayBeYear(b.Spell(c)) && !b.headerHasValues()
		}
	}
	return false
}

func (b *block) headerHasValues() bool {
	return slices.ContainsFunc(b.header, func(r *row) bool { return r.count(cell.isValue) > 0 })
}

func (b *block) repeatsHeader(index int) bool {
	// In a list of words, a word like the heading is just a word.
	if len(b.header) == 0 || b.header[0].isLone() && len(b.header) == 1 && index > b.data && !b.afterGap(index) && b.body.typeOf(b.header[0].cells[0].column) == scalar.Text {
		return false
	}
	for i, h := range b.header {
		if index+i >= b.len || len(b.row(index+i).cells) != len(h.cells) || b.sharedNames(b.row(index+i), h) != len(h.cells) {
			return false
		}
	}
	return true
}

// sharedNames counts the cells in which a row says what a header does.
func (s *sheet) sharedNames(r, header *row) int {
	return r.count(func(c cell) bool {
		h, named := header.at(c.column)
		return named && strings.EqualFold(s.Spell(c.Cell), s.Spell(h.Cell))
	})
}

// startsTable reports whether a row is the header of another table, and not
// data with strays in it.
func (b *block) startsTable(r *row, gap bool) bool {
	shared := 0
	if len(b.header) > 0 {
		last := b.header[len(b.header)-1]
		if shared = b.sharedNames(r, last); shared > 1 && shared*2 > max(len(r.cells), len(last.cells)) {
			return b.isHeader(r.index) // the same export again, with a column more or less
		}
		if r.allWords() && b.names.areMostOf(r) {
			return true // or in another order
		}
	}
	if !gap || r.index+1 == b.len {
		return false
	}
	like, unlike := b.body.fit(r)
	outside := r.count(func(c cell) bool { return !b.spans(c.column) })
	years := len(like) > 1 && b.countYears(r) == len(like) && b.periodsIn(r, like).isRun()
	switch inPlace := outside+shared == 0 && !years; {
	case inPlace && b.body.allText() && b.row(r.index+1).count(cell.isValue) == 0:
		return false // more text, in the same columns
	case inPlace && !b.body.allText() && len(unlike)+b.body.gapsIn(r) == 0 && !b.headsOtherValues(r):
		return false // like any row
	case inPlace && b.startsWithCode(r):
		return false
	}
	below := b.profileFrom(r.index + 1)
	if !b.isHeader(r.index) || standsInForValues(r, below) || r.isLone() && below.width() > 1 {
		return false
	}
	clearHeader := b.isClearHeader(r.index)
	if b.differsFrom(below) {
		return clearHeader && (outside > 0 || b.looksLikeHeadings(r.cells) || startsLower(r.cells[0].Text)) || !r.isLone() && (outside > 0 || len(unlike) > 0)
	}
	if !clearHeader {
		return shared > 0 && !r.isLone()
	}
	// The rows below could go on with this table, so the words must look like its headings.
	if len(unlike) == 0 {
		unlike = r.cells
	}
	return shared > 0 || !b.body.repeatsWordOf(r) && b.looksLikeHeadings(unlike)
}

// headsOtherValues reports whether a row is words over values, none of which
// are in the table's columns of such values.
func (b *block) headsOtherValues(r *row) bool {
	next := b.row(r.index + 1)
	like, _ := b.body.fit(next)
	return r.allWords() && len(like) == 0 && next.count(cell.isValue) > 0
}

// startsWithCode reports whether a row starts with a code such as A17, in a
// column whose cells all have digits.
func (b *block) startsWithCode(r *row) bool {
	c := r.cells[0]
	series := r.count(func(c cell) bool { return scalar.HasDigit(c.Text) }) == len(r.cells) // Q1, Q2
	return c.isWord() && scalar.HasDigit(c.Text) && !strings.Contains(c.Text, " ") && !series &&
		!b.body.any(c.column, r, func(other cell) bool { return other.isWord() && !scalar.HasDigit(other.Text) })
}

// spans reports whether a column is one of the table's.
func (b *block) spans(column int) bool {
	return b.body.columns[column] != nil || b.headerSpans(column)
}

func (b *block) headerSpans(column int) bool {
	return slices.ContainsFunc(b.header, func(r *row) bool { _, named := r.at(column); return named })
}

// differsFrom reports whether other rows have columns or types that the table's do not.
func (b *block) differsFrom(other profile) bool {
	for column, c := range other.columns {
		mine, theirs := b.body.typeOf(column), other.typeOf(column)
		switch {
		case !b.spans(column):
			if other.isUsuallyFilled(column) {
				return true
			}
		case mine == theirs || b.body.columns[column] == nil:
		case theirs != scalar.Text:
			if b.body.columns[column].byType[theirs] == 0 && b.body.columns[column].byType[mine] > 0 {
				return true
			}
		case c.byType[mine] == 0 && other.any(column, &row{index: -1}, func(c cell) bool { return c.isWord() && !isPlaceholder(c) }):
			return true
		}
	}
	return false
}

// looksLikeHeadings reports whether words in typed columns differ from each
// other, and start with a capital where the header does.
func (b *block) looksLikeHeadings(words []cell) bool {
	seen := map[string]bool{}
	for _, c := range words {
		if c.isWord() && seen[c.Text] {
			return false
		}
		seen[c.Text] = true
		for _, r := range b.header {
			if h, _ := r.at(c.column); startsLower(c.Text) && h.Text != "" && !startsLower(h.Text) {
				return false
			}
		}
	}
	return true
}
