package layout

import "slices"

// This file finds the titles and the header where a report repeats them on each page.

// repeatOfHead looks for a repeat of the head at index, as a printed report has
// on each page. It returns the indexes after its titles and after its header,
// which are index if there is no repeat.
func (b *block) repeatOfHead(index int) (titles, end int) {
	if len(b.header) == 0 {
		return index, index
	}
	for titles = index; titles < min(b.len, index+maxTitleLines+1); titles++ {
		if b.repeatsRows(titles, b.header) {
			return titles, titles + len(b.header)
		}
		if last := b.lastHeaderRow(); len(b.header) > 1 && !last.lone && b.repeatsRows(titles, b.header[len(b.header)-1:]) {
			return titles, titles + 1
		}
		if !b.repeatsTitle(b.row(titles)) {
			break
		}
	}
	return index, index
}

func (b *block) repeatsRows(index int, rows []*row) bool {
	// In a list of words, a word like the heading is just a word.
	if len(rows) == 1 && rows[0].lone && index > b.body && !b.afterGap(index) && b.sample.allText() {
		return false
	}
	isRepeat := func(c, heading cell) bool { return c.column == heading.column && saysSame(c, heading) }
	for i, h := range rows {
		if index+i >= b.len || !slices.EqualFunc(b.row(index+i).cells, h.cells, isRepeat) {
			return false
		}
	}
	return true
}

// repeatsTitle reports whether a row starts like one of the first titles, and is unlike the data.
func (b *block) repeatsTitle(r *row) bool {
	for _, title := range b.firstTitles {
		if len(title.cells) == len(r.cells) && withoutDigits(title.first().Text) == withoutDigits(r.first().Text) {
			return !r.any(b.sample.isLike) && r.first().isWord()
		}
	}
	return false
}
