package index

import (
	"math/bits"
	"strings"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// starting returns the live texts that start with the part.
func (n *needle) starting(texts columnar.Strings, live uint64) uint64 {
	return textByText(texts, n.narrowed(texts, live), n.starts)
}

// ending returns the live texts that end with the part.
func (n *needle) ending(texts columnar.Strings, live uint64) uint64 {
	return textByText(texts, n.narrowed(texts, live), n.ends)
}

// narrowed rules out the texts that do not contain the part, if they are many and
// short. That is quicker than looking at an end of each.
func (n *needle) narrowed(texts columnar.Strings, live uint64) uint64 {
	const shortText = 100
	if bits.OnesCount64(live) < 32 || len(bytesBetween(&texts, 0, bits.Len64(live))) > 64*shortText {
		return live
	}
	return n.containing(texts, live)
}

// starts reports whether text starts with the part. It folds one character, which
// rules most texts out, and then ever more, until that decides.
func (n *needle) starts(text string) bool {
	if isASCII(asBytes(text[:min(len(text), len(n.part)+1)])) {
		return n.isLiterallyAt(text, 0)
	}
	var room foldRoom
	for size := 1; ; size = max(2*size, len(n.part)) {
		end := n.x.folding.NextBoundary(text, size)
		if head := room.fold(n.x, text[:end]); end == len(text) || len(head) >= len(n.part) || !strings.HasPrefix(n.part, head) {
			return strings.HasPrefix(head, n.part)
		}
	}
}

// ends is like starts, for the end of text.
func (n *needle) ends(text string) bool {
	if at := len(text) - len(n.part); isASCII(asBytes(text[max(0, at):])) {
		return n.isLiterallyAt(text, at)
	}
	var room foldRoom
	for size := 1; ; size = max(2*size, len(n.part)) {
		start := n.x.folding.PreviousBoundary(text, len(text)-size)
		if tail := room.fold(n.x, text[start:]); start == 0 || len(tail) >= len(n.part) || !strings.HasSuffix(n.part, tail) {
			return strings.HasSuffix(tail, n.part)
		}
	}
}

// listing returns the live texts that have the part as an item of a list.
func (n *needle) listing(texts columnar.Strings, live uint64) uint64 {
	return textByText(texts, n.containing(texts, live), func(text string) bool {
		var room foldRoom
		return hasItem(room.fold(n.x, text), n.part)
	})
}

// equal returns the live texts that fold to the part.
func (n *needle) equal(texts columnar.Strings, live uint64) uint64 {
	return textByText(texts, n.starting(texts, live), func(text string) bool { return n.x.foldsTo(text, n.part) })
}

// at returns the needle's test for its part at a place.
func (n *needle) at(place Place) matcher {
	switch place {
	case AtStart:
		return n.starting
	case AtEnd:
		return n.ending
	case Whole:
		return n.equal
	case AsItem:
		return n.listing
	}
	return n.containing
}
