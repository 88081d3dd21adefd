package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file decides whether a row under a table's first rows starts another table.

// endsAt reports whether the table ends above an unusual row. likeHeader is the
// result of [block.mayBeHeader] for that row.
func (b *block) endsAt(index int, likeHeader bool) bool {
	r, gap := b.row(index), b.afterGap(index)
	switch {
	case r.number <= b.declaration.last:
		return false
	case b.declaration.last > 0 && gap && !b.goesOnWith(r):
		return true
	}
	// Under a table that has a title, another title sets the next one apart as a gap does.
	gap = gap || b.isTitled() && r.isLoneText() && index+1 < b.len && b.row(index+1).allWords() && !startsLower(b.row(index+1).first().Text)
	// The next table's titles may stand between the gap and its header.
	for at := index; at < min(b.len, index+maxTitleLines+1); at++ {
		r = b.row(at)
		if _, end := b.repeatOfHead(at); end > at {
			return false
		}
		if b.startsTable(r, gap, likeHeader) {
			return true
		}
		mayBeTitle := gap && r.lone && mayBeHeading(r.first()) && b.sample.width > 1 && !isFootnote(r.first().Text)
		if !mayBeTitle {
			break
		}
	}
	return false
}

// goesOnWith reports whether a row under a declared range is its total, or one more of its records.
func (b *block) goesOnWith(r *row) bool {
	if t := b.traitsOf(r); t.label != totals.NoLabel || t.sumFormula {
		return true
	}
	full := len(r.cells)*4 >= b.sample.width*3 && (r.any(b.sample.isLike) || b.sample.repeatsWordOf(r))
	return !r.lone && b.sample.fits(r) && (full || !b.declaration.records)
}

// startsTable reports whether a row is the header of another table, and not
// data with invalid cells in it. With no gap above it, it has to be like a header.
func (b *block) startsTable(r *row, gap, likeHeader bool) bool {
	like := r.where(b.sample.isLike)
	isRecord := !like.all(isPeriod) && len(like) > r.count(b.sample.isUnlike)
	if isRecord || r.count(mayBeHeading)*2 < len(r.cells) {
		return false
	}
	shared, names := b.sharedNames(r)
	if shared > 1 && shared*2 > max(len(r.cells), names) {
		return r.allWords() || b.isHeader(r.index) // the same export again, with other columns or in another order
	}
	if r.index+1 == b.len || !gap && !likeHeader || !b.isHeader(r.index) {
		return false
	}
	below := b.profileFrom(r.index + 1)
	if standsInForValues(r, below) || r.lone && below.width > 1 {
		return false
	}
	c := b.contrastAt(r, below, shared > 0)
	headings := below.headingsOf(r)
	switch {
	case !c.differs && b.isSubheading(r):
		return false
	case !gap:
		return c.differs || c.styled || headings.distinct() > 2 || b.sharesWord(headings)
	case len(headings) == 0:
		return !r.lone && b.headsText(r, below, c)
	case c.sharesName, c.styled, c.differs && (c.outside || startsLower(r.first().Text)):
		return true
	}
	// The rows below could go on with this table, so the words must look like its headings.
	return !b.startsWithCode(r) && (c.differs || !b.sample.repeatsWordOf(r)) && b.looksLikeHeadings(headings)
}

// contrast is what sets a row that may be a header apart from the table above it.
type contrast struct {
	differs    bool // the rows under it have other columns or types
	outside    bool // it has a cell outside the table's columns
	styled     bool // it is bold over plain rows, as the table's header is
	sharesName bool // it has one of the header's names
}

func (b *block) contrastAt(r *row, below *profile, sharesName bool) contrast {
	return contrast{
		differs:    b.differsFrom(r, below),
		outside:    r.any(func(c cell) bool { return !b.spans(c.column) }),
		styled:     !r.lone && r.allBold() && below.standsOut(r.last()) && len(b.header) > 0 && b.header[0].allBold(),
		sharesName: sharesName,
	}
}

// headsText reports whether a row after a gap heads a table of text, whose types cannot show that.
func (b *block) headsText(r *row, below *profile, c contrast) bool {
	if (c.differs || c.sharesName) && (c.outside || r.any(b.sampleAbove(r).isUnlike)) {
		return true
	}
	return c.styled && len(r.cells) >= below.width && !slices.ContainsFunc(below.rows, b.sample.repeatsWordOf)
}

// mayBeHeader reports whether a row among the data has a different word over
// each of several columns of values, and looks like the table's own header.
func (b *block) mayBeHeader(r *row) bool {
	if !r.all(mayBeHeading) || r.lone || r.index+1 == b.len || len(b.header) == 0 {
		return false
	}
	if r.any(b.sample.isLike) || !b.looksLikeHeadings(b.sample.headingsIn(r)) || b.startsWithCode(r) {
		return false
	}
	if above := b.row(r.index - 1); r.index > b.body && above.values == 0 && above.words > 1 {
		return false // it is one of several rows with no values
	}
	repeats := b.sample.repeatsWordOf(r)
	repeatsHeading := func(c cell) bool {
		return b.lastHeaderRow().fills(c.column) && saysSame(c, b.lastHeaderRow().get(c.column))
	}
	if repeats && !r.any(repeatsHeading) || b.row(r.index+1).values == 0 {
		return false
	}
	below := b.profileFrom(r.index + 1)
	headings := below.headingsIn(r)
	if len(headings) < 2 || len(headings)*5 < len(below.typed)*4 || !b.looksLikeHeadings(headings) {
		return false
	}
	return !repeats || b.differsFrom(r, below)
}

// isSubheading reports whether a row only gives the unit of the rows below: it
// has the same word, or a unit, over each column of numbers.
func (b *block) isSubheading(r *row) bool {
	like, unlike := b.sample.compare(r)
	if len(like) > 0 || len(unlike) < 2 || len(unlike) < len(r.cells)-1 || !r.allWords() || isPlaceholder(unlike[0]) {
		return false
	}
	return unlike.all(isUnit) && unlike.distinct() < len(unlike) || unlike.distinct() == 1 && !r.fills(b.sample.key())
}

// sharedNames counts the names in a row that the header has too, in any column.
// It also returns the width of the header's row that has most of them.
func (b *block) sharedNames(r *row) (shared, width int) {
	for _, names := range b.headerNames {
		seen := map[content]bool{}
		for _, c := range r.cells {
			if names.has(c) {
				seen[nameOf(c)] = true
			}
		}
		if len(seen) > shared {
			shared, width = len(seen), len(names.names)
		}
	}
	return shared, width
}

// sharesWord reports whether one of some headings has a word that the header has as a name.
func (b *block) sharesWord(headings cells) bool {
	names := b.headerNames[len(b.headerNames)-1]
	return headings.any(func(c cell) bool { return slices.ContainsFunc(strings.Fields(c.Text), names.hasText) })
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
func (b *block) spans(column int) bool { return b.sample.has(column) || b.hasHeading(column) }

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
		mine, theirs := above.column(column), other.column(column)
		switch {
		case mine == nil && !b.hasHeading(column):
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
func (b *block) looksLikeHeadings(words cells) bool {
	return words.distinct()*2 > len(words) && !slices.ContainsFunc(words, func(c cell) bool {
		return startsLower(c.Text) && slices.ContainsFunc(b.header, func(r *row) bool {
			h := r.get(c.column)
			return h.Text != "" && !startsLower(h.Text)
		})
	})
}
