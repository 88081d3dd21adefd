package layout

import (
	"maps"
	"math"
	"slices"
)

// This file finds totals that prove each other. One match may be chance. But in a
// chain of matches, each window starts right after the row of the match before it.

// link is a match that was too weak by itself, as the last of a chain.
type link struct {
	match
	length int     // of the chain
	proven float64 // the digits of the whole chain, beyond chance
}

// How many digits of agreement it takes to be a link, and to decide on a chain.
const (
	digitsForLink          = 1.5
	digitsForPossibleChain = 4
	digitsForChain         = 8
)

// previous returns the entry that would be the link before a match.
func (m match) previous() int { return m.far - int(m.dir) }

// addLink adds a match to the chain that ends next to its window, or starts a chain.
func (f *totalFinder) addLink(i int, m match) {
	if m.digits < digitsForLink || !m.inMostColumns() || f.traitsAt(i).dated || f.isRecord(f.entries[i].line) {
		return
	}
	l := link{match: m}
	if before, chained := f.links[m.previous()]; chained {
		l.length, l.proven = before.length, before.proven
	} else if !m.aligned {
		l.proven = -math.Log10(float64(len(f.entries))) // it could have started at any row
	}
	l.length, l.proven = l.length+1, l.proven+m.digits-0.5
	if other, known := f.links[i]; !known || l.proven > other.proven {
		f.links[i] = l
	}
}

// markChains decides on the chains that a search has left, and reports whether any
// are totals. Where chains overlap, it takes the one that goes on furthest.
func (f *totalFinder) markChains(dir direction) (found bool) {
	ends := slices.Sorted(maps.Keys(f.links))
	if dir == down {
		slices.Reverse(ends)
	}
	for n := 0; n < len(ends); {
		i := ends[n]
		last := f.links[i]
		v := verdictOf(last.length > 2 && last.proven > digitsForChain && !f.mayBeRecords(i), last.length > 1 && last.proven > digitsForPossibleChain)
		if n++; v == isData {
			continue
		}
		for range last.length {
			l := f.links[i]
			f.recordMatch(i, l.match, v)
			f.entries[i].mayBeData = true
			i = l.previous()
		}
		for n < len(ends) && (ends[n]-i)*int(dir) > 0 {
			n++
		}
		if v == isTotal {
			found, f.unlabelled = true, true
		}
	}
	clear(f.links)
	return found
}

// mayBeRecords reports whether the chain that ends at an entry may consist of records,
// as payments are that each settle the invoices above them. Sums in several columns
// show that it does not. Otherwise its rows must have no more than a name. If records
// have no more either, the names must differ and the chain must cover its whole group.
func (f *totalFinder) mayBeRecords(last int) bool {
	names, l := map[content]bool{}, f.links[last]
	detailed, blanks, covers := false, true, l.dir == down && f.closes(last) || l.dir == up && f.opens(last)
	length := l.length
	for i, n := last, 0; n < length; i, n = l.previous(), n+1 {
		if l = f.links[i]; l.inSeveralColumns() {
			return false
		}
		t := f.traitsAt(i)
		detailed, blanks, names[contentOf(f.rowAt(i).first().Cell)] = detailed || t.others > 1, blanks && t.blanks, true
	}
	return detailed || !blanks && (len(names) < length || !covers || !l.aligned)
}
