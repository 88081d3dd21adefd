package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// This file decides whether a row under a table's first rows starts another table.

// endsAt reports whether the table ends above an unusual row.
func (b *block) endsAt(index int) bool {
	gap := b.afterGap(index)
	if b.frame.last > 0 {
		if b.number(index) <= b.frame.last {
			return false
		}
		// What follows a declared range after a gap must show that it belongs to it.
		if r := b.row(index); gap && b.traitsOf(r).label == noLabel && !r.any(isSumFormula) && !b.goesOnWith(r) {
			return true
		}
	}
	// The next table's title may stand between a gap and its header.
	// In a table that has a title itself, a title sets the next one apart as a gap does.
	gap = gap || b.titlesEnd() > b.start && b.row(index).isLoneText() && index+1 < b.len && b.row(index+1).allWords()
	for at := index; at < min(b.len, index+maxTitleLines+1); at++ {
		r := b.row(at)
		if _, end := b.repeatOfHead(at); end > at {
			return false
		}
		if b.startsTable(r, gap) {
			return true
		}
		if !gap || !r.lone || !mayBeHeading(r.first()) || b.sample.width < 2 || isFootnote(r.first().Text) {
			break
		}
	}
	return false
}

// goesOnWith reports whether a row under a declared range is one more of its records.
func (b *block) goesOnWith(r *row) bool {
	like, _ := b.sample.compare(r)
	full := len(r.cells)*4 >= b.sample.width*3 && (len(like) > 0 || b.sample.repeatsWordOf(r))
	return !r.lone && b.sample.fits(r) && (full || !b.frame.records)
}

// startsTable reports whether a row is the header of another table, and not
// data with invalid cells in it.
func (b *block) startsTable(r *row, gap bool) bool {
	like, unlike := b.sample.compare(r)
	if len(like) > len(unlike) && slices.ContainsFunc(like, func(c cell) bool { return !isPeriod(c) }) || r.count(mayBeHeading)*2 < len(r.cells) {
		return false
	}
	shared, names := b.sharedNames(r)
	if shared > 1 && shared*2 > max(len(r.cells), names) {
		return r.allWords() || b.isHeader(r.index) // the same export again, with other columns or in another order
	}
	if r.index+1 == b.len || !gap && !b.mayBeHeader(r) || !b.isHeader(r.index) {
		return false
	}
	below := b.profileFrom(r.index + 1)
	if standsInForValues(r, below) || r.lone && below.width > 1 {
		return false
	}
	differs := b.differsFrom(r, below)
	if !differs && b.isSubheading(r) {
		return false
	}
	years, _ := below.compare(r)
	headings := append(below.headingsIn(r), years...)
	styled := r.allBold() && below.standsOut(r.last()) && len(b.header) > 0 && b.header[0].allBold() && !r.lone
	_, unlike = b.sampleAbove(r).compare(r)
	outside := r.any(func(c cell) bool { return !b.spans(c.column) })
	switch {
	case !gap:
		return differs || styled || distinct(headings) > 2 || b.sharesWord(headings)
	case len(headings) == 0:
		return !r.lone && (styled && len(r.cells) >= below.width && !slices.ContainsFunc(below.rows, b.sample.repeatsWordOf) || shared > 0 && (outside || len(unlike) > 0) || differs && (outside || len(unlike) > 0))
	case differs && (outside || startsLower(r.first().Text)) || shared > 0 || styled:
		return true
	}
	// The rows below could go on with this table, so the words must look like its headings.
	return !b.startsWithCode(r) && (differs || !b.sample.repeatsWordOf(r)) && b.looksLikeHeadings(headings)
}

// mayBeHeader reports whether a row among the data has a different word over
// each of several columns of values, and looks like the table's own header.
func (b *block) mayBeHeader(r *row) bool {
	if !r.all(mayBeHeading) || r.lone || r.index+1 == b.len || len(b.header) == 0 {
		return false
	}
	if like, _ := b.sample.compare(r); len(like) > 0 || !b.looksLikeHeadings(b.sample.headingsIn(r)) || b.startsWithCode(r) {
		return false
	}
	if above := b.row(r.index - 1); r.index > b.body && above.values == 0 && above.words > 1 {
		return false // it is one of several rows with no values
	}
	below := b.profileFrom(r.index + 1)
	headings := below.headingsIn(r)
	if len(headings) < 2 || len(headings)*5 < len(below.typed)*4 || b.row(r.index+1).values == 0 || !b.looksLikeHeadings(headings) {
		return false
	}
	return !b.sample.repeatsWordOf(r) || b.sameCells(r, b.header[len(b.header)-1]) > 0 && b.differsFrom(r, below)
}

// isSubheading reports whether a row only gives the unit of the rows below: it
// has the same word, or a unit, over each column of numbers.
func (b *block) isSubheading(r *row) bool {
	like, unlike := b.sample.compare(r)
	if len(like) > 0 || len(unlike) < 2 || len(unlike) < len(r.cells)-1 || !r.allWords() || isPlaceholder(unlike[0]) {
		return false
	}
	return (&row{cells: unlike}).all(isUnit) && distinct(unlike) < len(unlike) || distinct(unlike) == 1 && !r.fills(b.sample.key())
}

// sharedNames counts the names in a row that the header has too, in any column.
// It also returns the width of the header's row that has most of them.
func (b *block) sharedNames(r *row) (shared, width int) {
	for i, names := range b.headerNames {
		seen := map[grid.Cell]bool{}
		for _, c := range r.cells {
			if name := nameOf(c); names[name] {
				seen[name] = true
			}
		}
		if len(seen) > shared {
			shared, width = len(seen), len(b.headerNames[i])
		}
	}
	return shared, width
}

func nameOf(c cell) grid.Cell { return grid.Cell{Text: strings.ToLower(c.Text), Number: c.Number} }

// sharesWord reports whether one of some headings has a word that the header has as a name.
func (b *block) sharesWord(headings []cell) bool {
	return slices.ContainsFunc(headings, func(c cell) bool {
		return slices.ContainsFunc(strings.Fields(strings.ToLower(c.Text)), func(word string) bool {
			return b.headerNames[len(b.headerNames)-1][grid.Cell{Text: word}]
		})
	})
}

// startsWithCode reports whether a row starts with a code such as A17, in a
// column whose cells all have digits.
func (b *block) startsWithCode(r *row) bool {
	c := r.first()
	series := r.all(func(c cell) bool { return scalar.HasDigit(c.Text) }) // Q1, Q2
	return c.isWord() && isCode(c.Text) && !series &&
		!b.sample.any(c.column, r, func(other cell) bool { return other.isWord() && !scalar.HasDigit(other.Text) })
}

// spans reports whether a column is one of the table's.
func (b *block) spans(column int) bool { return b.sample.has(column) || b.names(column) }

// sampleAbove returns the sample less a row and those under it, which may be another table's.
func (b *block) sampleAbove(r *row) *profile {
	if n := slices.IndexFunc(b.sample.rows, func(sampled *row) bool { return sampled.index == r.index }); n > 0 {
		return profileOf(b.sample.rows[:n])
	}
	return b.sample
}

// differsFrom reports whether the rows under a row have columns or types that
// those above it do not.
func (b *block) differsFrom(r *row, other *profile) bool {
	above := b.sampleAbove(r)
	return slices.ContainsFunc(other.order, func(column int) bool {
		mine, theirs := above.columns[column], other.columns[column]
		switch {
		case mine == nil && !b.names(column):
			return other.isUsual(column)
		case mine == nil || mine.typ == theirs.typ:
			return false
		case theirs.typ != scalar.Text:
			return mine.byType[theirs.typ] == 0 && mine.byType[mine.typ] > 0
		}
		return theirs.byType[mine.typ] == 0 && other.any(column, nil, func(c cell) bool { return c.isWord() && !isPlaceholder(c) })
	})
}

// looksLikeHeadings reports whether some words differ from each other, and
// start with a capital where the header does.
func (b *block) looksLikeHeadings(words []cell) bool {
	return distinct(words)*2 > len(words) && !slices.ContainsFunc(words, func(c cell) bool {
		return startsLower(c.Text) && slices.ContainsFunc(b.header, func(r *row) bool {
			h := r.get(c.column)
			return h.Text != "" && !startsLower(h.Text)
		})
	})
}
