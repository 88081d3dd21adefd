package index

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/suggest"
)

// These bound the work of finding the nearest texts.
const (
	manyClasses   = 2_000   // past this, texts one edit away are looked up first
	maxScanned    = 100_000 // classes
	maxCandidates = 200
	maxSought     = 256 // bytes of a text
	maxEdited     = 48  // bytes of a text whose edits are looked up
)

// Nearest returns up to n of the column's texts or invalid cells that text,
// which is not among them, could be a typo for. Each has its first spelling.
func (x *Index) Nearest(text string, n int) []string {
	classes, want := x.Classes(), x.Fold(text)
	if len(want) > maxSought {
		return nil
	}
	var found []int
	if classes.Len()-classes.FirstText() > manyClasses && len(want) <= maxEdited {
		found = classes.oneEditFrom(want, n)
	}
	if len(found) == 0 {
		found = classes.resembling(want)
	}
	spellings := make([]string, 0, len(found))
	for _, class := range found {
		if spelling := classes.spelling(class); spelling != "" {
			spellings = append(spellings, spelling)
		}
	}
	return suggest.Nearest(text, spellings, n)
}

// oneEditFrom looks up each text that one edit makes of want, until it has n.
func (c *Classes) oneEditFrom(want string, n int) []int {
	const alphabet = "0123456789abcdefghijklmnopqrstuvwxyz -"
	var found []int
	var edit []byte
	try := func(before, middle, after string) {
		edit = append(append(append(edit[:0], before...), middle...), after...)
		if class := c.OfText(string(edit)); class != 0 && !slices.Contains(found, class) {
			found = append(found, class)
		}
	}
	for at := len(want); at >= 0 && len(found) < n; at-- {
		before, after := want[:at], want[at:]
		if len(after) >= 2 {
			try(before+after[1:2], after[:1], after[2:])
		}
		rest := after[min(1, len(after)):]
		try(before, "", rest)
		for i := range len(alphabet) {
			try(before, alphabet[i:i+1], rest)
			try(before, alphabet[i:i+1], after)
		}
	}
	return found
}

// resembling returns the classes whose texts have nearly the same bytes as want, in
// any order, and those that contain it or are contained in it.
func (c *Classes) resembling(want string) []int {
	var wanted [64]int32 // counts of bytes, with both letter cases as one
	slot := func(b byte) byte { return b&0x1f | b>>1&0x20 }
	for i := range len(want) {
		wanted[slot(want[i])]++
	}
	var folded []byte
	var byGap [10][]int // three edits of three-byte characters
	for class := c.FirstText(); class < min(c.Len(), c.FirstText()+maxScanned); class++ {
		folded = c.x.folding.Append(folded[:0], c.spelling(class))
		text, gap := asString(folded), len(byGap)
		if max(len(text)-len(want), len(want)-len(text)) < gap {
			left, shared := wanted, 0
			for i := range len(text) {
				left[slot(text[i])]--
				shared += int(left[slot(text[i])]>>31) + 1
			}
			gap = max(len(text), len(want)) - shared
		}
		if gap > 3 && (strings.Contains(text, want) || strings.Contains(want, text)) {
			gap = 3
		}
		if gap < len(byGap) && len(byGap[gap]) < maxCandidates {
			byGap[gap] = append(byGap[gap], class)
		}
	}
	found := slices.Concat(byGap[:]...)
	return found[:min(len(found), maxCandidates)]
}
