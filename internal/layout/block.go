package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/warn"
)

// block is one table with its titles and footnotes: the rows from start up to end.
type block struct {
	*sheet
	name             string
	start, data, end int
	header           []*row
	body             profile
	dropped          map[int]bool // rows from data on that are not data
	breaks           []int        // rows that follow a gap or a repeat of the header
	lastTotal        int          // the last totals row, or 0

	titles, totals, stale, doubtful, footnotes, long warn.Places
}

func (b *block) find(opts TableOptions) {
	b.findHeader(opts.HeaderRow)
	b.body, b.end, b.dropped = b.profileFrom(b.data), b.len, map[int]bool{}
	if opts.KeepAllRows {
		return
	}
	b.findEnd()
	notes := b.findFootnotes()
	b.dropTotals(notes)
	b.dropFootnotes(notes)
}

// findEnd walks the rows to where another table starts, and drops the repeats
// of the header on the way.
func (b *block) findEnd() {
	if b.data == b.len {
		return
	}
	var key cell
	if len(b.header) > 0 {
		key = b.header[0].cells[0]
	}
	keyText := b.Spell(key.Cell)
	first, from := b.locate(b.data)
	previous := int32(b.number(max(b.data-1, 0)))
	for n, batch := range b.Batches[first:] {
		keys := batch.Column(key.column)
		for i := from; i < len(batch.Rows); i++ {
			gap := batch.Rows[i] > previous+1
			previous = batch.Rows[i]
			suspect := keys != nil && keyText != "" && b.holds(batch, keys, i, key, keyText)
			if index := b.starts[first+n] + i; (gap || suspect) && !b.dropped[index] && b.endsAt(index, gap) {
				b.end = index
				return
			}
		}
		from = 0
	}
}

// holds reports whether row i of a column is the given cell, in any letter case.
func (s *sheet) holds(batch *grid.Batch, column *grid.Column, i int, c cell, text string) bool {
	if column.Kinds != nil && column.Kinds[i].Base() != grid.Text {
		return column.Kinds[i].Base() == grid.Number && c.Kind.Base() == grid.Number && column.Numbers[i] == c.Number
	}
	other := s.TextOf(batch, column.Refs[i])
	return len(other) == len(text) && other[0]|0x20 == text[0]|0x20 && strings.EqualFold(other, text)
}

// endsAt looks at a row that follows a gap or starts like the header, and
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
			for i := index; i < at+len(b.header); i++ {
				if b.dropped[i] = true; i < at {
					b.titles.Add(b.number(i), b.row(i).ref)
				}
			}
			b.breaks = append(b.breaks, at+len(b.header))
			break
		}
		if at > b.data && b.startsTable(r, gap) {
			return true
		}
		// Only lone lines of text can be the next table's title.
		if !gap || !r.isLone() || !r.cells[0].isWord() || b.body.width() < 2 || isFootnote(r.cells[0].Text) {
			break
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

func mayBeYear(s string) bool { return len(s) == 4 && s >= "1900" && s <= "2100" }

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
	}
	_, unlike := b.body.fit(r)
	outside := r.count(func(c cell) bool { return !b.spans(c.column) })
	if !gap || len(unlike)+outside+shared == 0 && b.body.gapsIn(r) == 0 && !b.body.allText() || r.index+1 == b.len {
		return false
	}
	if slices.ContainsFunc(r.cells, func(c cell) bool { return isPlaceholder(c) || c.missing }) {
		return false
	}
	if b.body.allText() && outside+shared == 0 && b.row(r.index+1).count(cell.isValue) == 0 {
		return false
	}
	below := b.profileFrom(r.index + 1)
	if !b.isHeader(r.index) || r.isLone() && below.width() > 1 {
		return false
	}
	clear := b.isClearHeader(r.index)
	if b.differsFrom(below) {
		return clear || !r.isLone() && (outside > 0 || len(unlike) > 0)
	}
	if !clear {
		return shared > 0 && !r.isLone()
	}
	// The rows below could go on with this table, so the words must look like its headings.
	seen := slices.ContainsFunc(r.cells, func(c cell) bool {
		return b.body.any(c.column, r, func(other cell) bool { return c.isWord() && other.Text == c.Text })
	})
	return shared > 0 || !seen && b.looksLikeHeadings(unlike)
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

func startsLower(s string) bool { return s != "" && s[0] >= 'a' && s[0] <= 'z' }
