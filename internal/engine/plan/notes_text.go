package plan

import (
	"slices"

	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/index"
)

const (
	// nearestValues is how many near misses a note gives.
	nearestValues = 3
	// maxSought is the longest list of values whose near misses are looked for.
	maxSought = 10
)

// noteMisses notes the cells of a table's text column that a test for equality
// narrowly misses. Absent is those of its texts that no cell equals.
func (p *Plan) noteMisses(f *field, texts, absent []string) {
	for i := 0; i < len(texts) && len(texts) <= maxSought && !p.notes.full(); i++ {
		if !slices.Contains(absent, texts[i]) { // noteAbsent lists the near misses of an absent text
			p.noteAccents(f, texts[i], f.shows.MatchingButForAccents(texts[i], index.Whole, nearestValues))
		}
		if list := f.shows.ListHolding(texts[i]); list != "" {
			p.notes.about(f, "cells that list "+suggest.Quote(texts[i])+" among other items, such as "+suggest.Quote(list)+", do not equal it."+hasAdvice)
		}
	}
	absent = slices.DeleteFunc(slices.Clone(absent), func(text string) bool { return p.inTotals(f, text) })
	if len(absent) > 0 && !p.notes.full() {
		p.noteAbsent(f, absent, len(texts) <= maxSought)
	}
}

// noteAccents notes cells that would match a value but for their accents, or its
// own, and reports whether there are any.
func (p *Plan) noteAccents(f *field, value string, cells []string) bool {
	if cells != nil {
		p.notes.about(f, "accents matter, so "+suggest.Quote(value)+" does not match "+quotedWords(cells, " or ")+".")
	}
	return cells != nil
}

// noteAbsent notes texts that no cell holds, with the nearest that some do if
// seek is set.
func (p *Plan) noteAbsent(f *field, absent []string, seek bool) {
	var nearest []string
	for i := 0; i < min(len(absent), nearestValues) && seek; i++ {
		for _, near := range f.shows.Nearest(absent[i], nearestValues) {
			if !slices.Contains(nearest, near) {
				nearest = append(nearest, near)
			}
		}
	}
	sentence := "no cell is " + quotedWords(absent, " or ") + "."
	if classes := f.shows.Classes(); len(nearest) > 0 {
		sentence += " Nearest: " + suggest.List(nearest) + "."
	} else if classes.Len() > 1 && classes.Len() <= listedValues+1 {
		var all []string
		for _, row := range classes.First()[1:] {
			if row >= 0 {
				all = append(all, f.cells.Text(int(row)))
			}
		}
		sentence += " It holds " + suggest.List(all) + "."
	}
	if f.CaseSensitive {
		sentence += " Letter case matters in this column."
	}
	p.notes.about(f, sentence+prefixed(" It is kept as text, which must match as typed. ", f.Unordered))
}
