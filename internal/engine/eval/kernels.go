package eval

import (
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// groupCodes holds the group of each row. Its methods are the hottest loops of
// grouping, which read the codes in whatever width they have.
type groupCodes interface {
	// tally counts rows into counts, and notes each group's first.
	tally(counts, first []int32, rows span)
	// tallyMasked does so for the rows that a mask marks, in the block that starts at from.
	tallyMasked(counts, first []int32, from int, mask *blockMask)
	// addRun adds terms, which are those of the rows from first on, into the sums of their groups.
	addRun(sums []int64, first int, terms []int64)
	// groupAdder returns what adds up a column's keys by group.
	groupAdder(terms *index.Order) groupAdder
}

// groupAdder adds the terms of rows, or of those that a mask marks, into the sums of their groups.
type groupAdder interface {
	add(sums []int64, rows span)
	addMasked(sums []int64, from int, mask *blockMask)
}

type groupedTerms[G uint8 | uint16 | uint32, T int32 | int64] struct {
	codes []G
	terms []T
}

type codesOf[T uint8 | uint16 | uint32] []T

// direct returns the groups of all rows if one column's codes are those, and otherwise nil.
func (g *Groups) direct() groupCodes {
	var codes columnar.Codes
	if len(g.digits) == 1 {
		codes = *g.digits[0].codes
	}
	switch {
	case codes.U8 != nil:
		return codesOf[uint8](codes.U8)
	case codes.U16 != nil:
		return codesOf[uint16](codes.U16)
	case codes.U32 != nil:
		return codesOf[uint32](codes.U32)
	}
	return nil
}

func (codes codesOf[T]) tally(counts, first []int32, rows span) {
	if rows.list == nil {
		tallyLoaded(counts, first, codes[rows.first:][:rows.len], rows)
		return
	}
	for _, row := range rows.list {
		group := codes[row]
		if counts[group]++; counts[group] == 1 {
			first[group] = row
		}
	}
}

func (codes codesOf[T]) tallyMasked(counts, first []int32, from int, mask *blockMask) {
	for _, w := range mask {
		for i, group := range (*[64]T)(codes[from:]) {
			count := counts[group]
			if count == 0 {
				first[group] = int32(from + i) // until a row that counts
			}
			counts[group], w = count+int32(w&1), w>>1
		}
		from += 64
	}
}

// tallyLoaded is tally for rows whose groups have been loaded.
func tallyLoaded[T integer](counts, first []int32, groups []T, rows span) {
	for i, group := range groups {
		if counts[group]++; counts[group] == 1 {
			first[group] = rows.row(i)
		}
	}
}

func (codes codesOf[T]) addRun(sums []int64, first int, terms []int64) {
	addLoaded(sums, codes[first:], terms)
}

func (codes codesOf[T]) groupAdder(terms *index.Order) groupAdder {
	if terms.Wide != nil {
		return &groupedTerms[T, int64]{codes, terms.Wide}
	}
	return &groupedTerms[T, int32]{codes, terms.Narrow}
}

func (a *groupedTerms[G, T]) add(sums []int64, rows span) {
	codes, terms := a.codes, a.terms
	if rows.list == nil {
		addLoaded(sums, codes[rows.first:], terms[rows.first:][:rows.len])
		return
	}
	terms = terms[:len(codes)]
	for _, row := range rows.list {
		sums[codes[row]] += int64(terms[row])
	}
}

func (a *groupedTerms[G, T]) addMasked(sums []int64, from int, mask *blockMask) {
	for _, w := range mask {
		groups, terms := (*[64]G)(a.codes[from:]), (*[64]T)(a.terms[from:])
		for i := 0; i < 64; i, w = i+4, w>>4 {
			g, t := (*[4]G)(groups[i:i+4]), (*[4]T)(terms[i:i+4])
			sums[g[0]] += int64(t[0]) & (int64(w<<63) >> 63)
			sums[g[1]] += int64(t[1]) & (int64(w<<62) >> 63)
			sums[g[2]] += int64(t[2]) & (int64(w<<61) >> 63)
			sums[g[3]] += int64(t[3]) & (int64(w<<60) >> 63)
		}
		from += 64
	}
}

// addLoaded is add for rows whose groups and terms have been loaded.
func addLoaded[S int32 | int64, G, T integer](sums []S, groups []G, terms []T) {
	groups = groups[:len(terms)]
	i := 0
	for ; i+4 <= len(terms); i += 4 {
		g, t := (*[4]G)(groups[i:i+4]), (*[4]T)(terms[i:i+4])
		sums[g[0]] += S(t[0])
		sums[g[1]] += S(t[1])
		sums[g[2]] += S(t[2])
		sums[g[3]] += S(t[3])
	}
	for ; i < len(terms); i++ {
		sums[groups[i]] += S(terms[i])
	}
}

func addAll(terms []int64) (sum int64) {
	for _, term := range terms {
		sum += term
	}
	return sum
}

// scatter puts each item where its group has got to.
func scatter(to []int64, next []int32, groups []uint32, items []int64) {
	items = items[:len(groups)]
	for i, group := range groups {
		at := next[group]
		to[at], next[group] = items[i], at+1
	}
}
