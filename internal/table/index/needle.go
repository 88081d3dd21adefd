package index

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// A needle finds a folded part in the texts of a column, which are not folded.
// It searches their bytes for the part's [anchor], and folds only the text
// around what it finds.
type needle struct {
	x      *Index
	part   string
	anchor anchor
	// A text spells the part in at most reach bytes, of which at most spaces are ASCII spaces.
	reach, spaces int
	// literal is set if a text that has the part's very bytes, up to a boundary,
	// still has them when it is folded.
	literal bool
}

// newNeedle returns the needle for a folded part, which is not empty, in a text column.
func (x *Index) newNeedle(part string) *needle {
	n := &needle{x: x, part: part, reach: 4 * len(part), spaces: strings.Count(part, " ")}
	n.anchor.choose(x, part)
	n.literal = x.foldsTo(part, part) && x.folding.NextBoundary(part, 0) == 0
	return n
}

// containing returns the live texts that contain the part. It searches each run of
// live texts as one piece.
func (n *needle) containing(texts columnar.Strings, live uint64) (found uint64) {
	if n.anchor.text == "" {
		return textByText(texts, live, func(text string) bool { return strings.Contains(n.x.Fold(text), n.part) })
	}
	wanted := live
	// Starting on a run costs about as much as searching so many bytes, so shorter gaps are searched too.
	const bytesPerRun = 96
	if runs, end := bits.OnesCount64(live&^(live<<1)), bits.Len64(live); runs > 2 && len(bytesBetween(&texts, 0, end)) < runs*bytesPerRun {
		live, found = FirstBits(end), ^live
	}
	for live != 0 {
		first := bits.TrailingZeros64(live)
		end := first + bits.TrailingZeros64(^(live >> first))
		run := live & FirstBits(end)
		live &^= run
		found = n.search(&texts, first, end, found, noClue)
		if run&^found == 0 || isASCII(bytesBetween(&texts, first, end)) {
			continue
		}
		for _, clue := range n.anchor.unusualClues() {
			found = n.search(&texts, first, end, found, clue)
		}
	}
	return found & wanted
}

// noClue makes [needle.search] look for the anchor's usual spellings.
const noClue = 0

// search looks for the anchor in the texts from first up to end, and adds to found those
// that have the part there. A clue is a byte of an unusual spelling; see [anchor.unusualClues].
func (n *needle) search(texts *columnar.Strings, first, end int, found uint64, clue byte) uint64 {
	offsets, bytes := texts.Offsets, texts.Bytes[:texts.Offsets[end]]
	for i, at := first, int(offsets[first]); at < len(bytes); {
		literal := false
		if clue == noClue {
			at, literal = n.anchor.nextUsual(bytes, at)
		} else {
			at = n.anchor.nextUnusual(clue, bytes, at)
		}
		if at < 0 {
			break
		}
		for int(offsets[i+1]) <= at {
			i++
		}
		start, stop := int(offsets[i]), int(offsets[i+1])
		text := asString(bytes[start:stop])
		if at -= start; found>>i&1 == 0 && (!literal || !n.surrounds(text, at)) {
			if has, searchedTo := n.isNear(text, at); !has {
				at = start + searchedTo
				continue
			}
		}
		found, at = found|1<<i, stop
	}
	return found
}

// surrounds reports whether the anchor, which text has literally at a place, is
// within the whole part there.
func (n *needle) surrounds(text string, at int) bool {
	if len(n.anchor.text) < len(n.part) {
		return n.isLiterallyAt(text, at-n.anchor.start)
	}
	end := at + len(n.part)
	if end > len(text) || !n.literal {
		return false
	}
	// This is the commonest case, and is written to take one branch.
	isPlainEnd := scalar.OneIf(end == len(text))|scalar.OneIf(text[min(end, len(text)-1)] < utf8.RuneSelf) != 0
	return isPlainEnd || n.x.folding.NextBoundary(text, end) == end
}

// isNear folds the text around a place, and reports whether that has the part. If
// not, no clue before searchedTo leads to the part either.
func (n *needle) isNear(text string, at int) (has bool, searchedTo int) {
	f := n.x.folding
	searchedTo = n.skipForward(text, at+1)
	from, to := n.skipBack(text, f.PreviousBoundary(text, at)), n.skipForward(text, searchedTo)
	var room foldRoom
	return strings.Contains(room.fold(n.x, text[from:to]), n.part), searchedTo
}

// skipForward returns a boundary that the part cannot pass if it starts before a
// place. It goes as far as the needle's reach, or until there are too many spaces.
func (n *needle) skipForward(text string, at int) int {
	for end, spaces := min(len(text), at+n.reach), n.spaces; at < end; at++ {
		if text[at] == ' ' {
			if spaces--; spaces < 0 {
				break
			}
		}
	}
	return n.x.folding.NextBoundary(text, at)
}

// skipBack is like skipForward, towards the start of text.
func (n *needle) skipBack(text string, at int) int {
	for end, spaces := max(0, at-n.reach), n.spaces; at > end; at-- {
		if text[at-1] == ' ' {
			if spaces--; spaces < 0 {
				break
			}
		}
	}
	return n.x.folding.PreviousBoundary(text, at)
}

// isLiterallyAt reports whether text has the part at a place, with no difference
// but ASCII capitals, and no accent after it.
func (n *needle) isLiterallyAt(text string, at int) bool {
	end := at + len(n.part)
	return n.literal && at >= 0 && end <= len(text) && n.x.lowersTo(text[at:end], n.part) && n.x.folding.NextBoundary(text, end) == end
}
