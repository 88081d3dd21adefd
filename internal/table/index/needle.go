package index

import (
	"math/bits"
	"strings"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// A Needle finds a folded part in the texts of a column, which are not folded.
// It searches their bytes for the part's [anchor], and folds only the text
// around what it finds.
type Needle struct {
	x      *Index
	part   string
	anchor anchor
	// reach is the most bytes that a text can take to spell the part.
	reach int
	// literal is set if a text that has the part's very bytes, up to a boundary,
	// still has them when it is folded.
	literal bool
}

// Needle returns the needle for a folded part, which is not empty, in a text column.
func (x *Index) Needle(part string) *Needle {
	n := &Needle{x: x, part: part, reach: 4 * len(part)}
	n.anchor.choose(x, part)
	n.literal = x.Fold(part) == part && x.folding.NextBoundary(part, 0) == 0
	return n
}

// Among is the [Matcher] of texts that contain the part. It searches each run of
// live texts as one piece.
func (n *Needle) Among(texts columnar.Strings, live uint64) (found uint64) {
	for live != 0 {
		first := bits.TrailingZeros64(live)
		end := first + bits.TrailingZeros64(^(live >> first))
		run := live &^ (^uint64(0) << end)
		live &^= run
		found = n.follow(texts, first, end, found, usualSpelling)
		if run&^found == 0 || isASCII(texts.Bytes[texts.Offsets[first]:texts.Offsets[end]]) {
			continue
		}
		for _, clue := range n.anchor.unusualClues() {
			found = n.follow(texts, first, end, found, clue)
		}
	}
	return found
}

// follow searches the texts from first up to end for one clue to the anchor, and
// adds to found those that have the part there.
func (n *Needle) follow(texts columnar.Strings, first, end int, found uint64, c clue) uint64 {
	offsets, bytes := texts.Offsets, texts.Bytes[:texts.Offsets[end]]
	for i, at := first, int(offsets[first]); at < len(bytes); {
		if at = n.anchor.next(c, bytes, at); at < 0 {
			break
		}
		for int(offsets[i+1]) <= at {
			i++
		}
		if start := int(offsets[i]); found>>i&1 == 0 {
			if has, searchedTo := n.isNear(asString(bytes[start:offsets[i+1]]), at-start); !has {
				at = start + searchedTo
				continue
			}
		}
		found, at = found|1<<i, int(offsets[i+1])
	}
	return found
}

// isNear reports whether text has the part at or around a place. If not, no clue
// before searchedTo leads to the part either.
func (n *Needle) isNear(text string, at int) (has bool, searchedTo int) {
	if n.isLiterallyAt(text, at-n.anchor.start) {
		return true, 0
	}
	f := n.x.folding
	searchedTo = f.NextBoundary(text, at+n.reach)
	from, to := f.PreviousBoundary(text, f.PreviousBoundary(text, at)-n.reach), f.NextBoundary(text, searchedTo+n.reach)
	var room foldRoom
	return strings.Contains(room.fold(n.x, text[from:to]), n.part), searchedTo
}

// isLiterallyAt reports whether text has the part at a place, with no difference
// but ASCII capitals, and no accent after it.
func (n *Needle) isLiterallyAt(text string, at int) bool {
	end := at + len(n.part)
	return n.literal && at >= 0 && end <= len(text) && n.x.lowersTo(text[at:end], n.part) && n.x.folding.NextBoundary(text, end) == end
}

// Starts reports whether text starts with the part. It folds ever more of the
// start, until that decides.
func (n *Needle) Starts(text string) bool {
	if isASCII(asBytes(text[:min(len(text), len(n.part)+1)])) {
		return n.isLiterallyAt(text, 0)
	}
	var room foldRoom
	for size := 2; ; size += n.reach {
		end := n.x.folding.NextBoundary(text, size)
		if head := room.fold(n.x, text[:end]); end == len(text) || len(head) >= len(n.part) || !strings.HasPrefix(n.part, head) {
			return strings.HasPrefix(head, n.part)
		}
		size = end
	}
}

// Ends is like [Needle.Starts], for the end of text.
func (n *Needle) Ends(text string) bool {
	if at := len(text) - len(n.part); isASCII(asBytes(text[max(0, at):])) {
		return n.isLiterallyAt(text, at)
	}
	var room foldRoom
	for start := len(text) - 1; ; start -= n.reach {
		start = n.x.folding.PreviousBoundary(text, start)
		if tail := room.fold(n.x, text[start:]); start == 0 || len(tail) >= len(n.part) || !strings.HasSuffix(n.part, tail) {
			return strings.HasSuffix(tail, n.part)
		}
	}
}

// IsItem reports whether the part is an item of the list in text; see [HasItem].
func (n *Needle) IsItem(text string) bool {
	var room foldRoom
	return HasItem(room.fold(n.x, text), n.part)
}
