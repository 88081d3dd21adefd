package index

import (
	"cmp"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Fold returns text as the column compares it.
func (x *Index) Fold(text string) string { return x.folding.Apply(text) }

// foldRoom lets a short text be folded with no allocation.
type foldRoom [256]byte

// fold is [Index.Fold]. Its result is good until the next call.
func (r *foldRoom) fold(x *Index, text string) string { return asString(x.folding.Append(r[:0], text)) }

// foldsTo reports whether [Index.Fold] turns text into folded.
func (x *Index) foldsTo(text, folded string) bool {
	var room foldRoom
	return room.fold(x, text) == folded
}

// foldBlock sets folded to some of texts, from one place up to another, folded. It reuses folded's memory.
func (x *Index) foldBlock(folded, texts *columnar.Strings, from, to int) {
	folded.Offsets = append(folded.Offsets[:0], texts.Offsets[from:to+1]...)
	offsets, bytes := folded.Offsets, folded.Bytes[:0]
	if all := bytesBetween(texts, from, to); isASCII(all) && len(scalar.Trim(asString(all))) == len(all) { // no text changes its length, so all fold as one
		bytes = x.folding.Append(bytes, asString(all))
		for i, first := 0, offsets[0]; i < len(offsets); i++ {
			offsets[i] -= first
		}
	} else {
		offsets[0] = 0
		for i := from; i < to; i++ {
			bytes = x.folding.Append(bytes, texts.At(i))
			offsets[i-from+1] = int32(len(bytes))
		}
	}
	folded.Bytes = bytes
}

// caseBit tells an ASCII capital from its small letter, and caseBits does so for eight bytes.
const (
	caseBit  = 0x20
	caseBits = caseBit * scalar.EachByte
)

// lower returns a byte of text without its ASCII case, unless case matters in the column.
func (x *Index) lower(b byte) byte {
	if b-'A' <= 'Z'-'A' && !x.caseSensitive {
		return b | caseBit
	}
	return b
}

// lowersTo reports whether [Index.lower] turns each byte of text into that of folded.
func (x *Index) lowersTo(text, folded string) bool {
	return text == folded || (len(text) == len(folded) && x.compareLowered(text, folded) == 0)
}

func (x *Index) compareLowered(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] && x.lower(a[i]) != x.lower(b[i]) {
			return cmp.Compare(x.lower(a[i]), x.lower(b[i]))
		}
	}
	return cmp.Compare(len(a), len(b))
}
