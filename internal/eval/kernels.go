package eval

import "github.com/rowcall/rowcall/internal/columnar"

// groupCodes holds the group of each row. Its methods are the hottest loops of
// grouping, which read the codes in whatever width they have.
type groupCodes interface {
	// tally counts rows into counts, and notes each group's first.
	tally(counts, first []int32, rows span)
	// add adds the terms of rows into sums.
	add(sums, terms []int64, rows span)
	// These do the same for the rows that a mask marks, in the block that starts at from.
	tallyMasked(counts, first []int32, from int, mask *blockMask)
	addMasked(sums, terms []int64, from int, mask *blockMask)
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

func (codes codesOf[T]) add(sums, terms []int64, rows span) {
	if rows.list == nil {
		addLoaded(sums, codes[rows.first:], terms[rows.first:][:rows.len])
		return
	}
	terms = terms[:len(codes)]
	for _, row := range rows.list {
		sums[codes[row]] += terms[row]
	}
}

func (codes codesOf[T]) addMasked(sums, terms []int64, from int, mask *blockMask) {
	for _, w := range mask {
		groups, terms := (*[64]T)(codes[from:]), (*[64]int64)(terms[from:])
		for i := 0; i < 64; i, w = i+4, w>>4 {
			g, t := (*[4]T)(groups[i:i+4]), (*[4]int64)(terms[i:i+4])
			sums[g[0]] += t[0] & (int64(w<<63) >> 63)
			sums[g[1]] += t[1] & (int64(w<<62) >> 63)
			sums[g[2]] += t[2] & (int64(w<<61) >> 63)
			sums[g[3]] += t[3] & (int64(w<<60) >> 63)
		}
		from += 64
	}
}

// addLoaded is add for rows whose groups and terms have been loaded.
func addLoaded[T integer](sums []int64, groups []T, terms []int64) {
	groups = groups[:len(terms)]
	for i, term := range terms {
		sums[groups[i]] += term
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
