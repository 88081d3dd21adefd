package index

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Needle finds a folded part in texts as a [Matcher] gets them. It tries many
// places at a time for the two bytes of the part that are rarest in the column.
// That is several times as fast as bytes.Contains where the first byte is a
// common one, as it always is outside ASCII.
type Needle struct {
	x             *Index
	part          string
	first, second int // where the rare bytes stand
}

// Needle returns the needle for a folded part, which is not empty.
func (x *Index) Needle(part string) *Needle {
	n, counts := &Needle{x: x, part: part}, x.counts.get(x.countBytes)
	for at := range len(part) {
		if counts[part[at]] < counts[part[n.first]] {
			n.first = at
		}
	}
	for at := range len(part) {
		if at != n.first && (n.second == n.first || counts[part[at]] < counts[part[n.second]]) {
			n.second = at
		}
	}
	return n
}

// countBytes returns how often each byte occurs in a sample of the column's folded texts.
func (x *Index) countBytes() *[256]int32 {
	const sampledRows, sampledBytes = 256, 256
	counts := new([256]int32)
	for row := 0; row < x.Cells.Len; row += 1 + x.Cells.Len/sampledRows {
		text := x.Cells.Value(row).String()
		for _, b := range []byte(x.Fold(text[:min(len(text), sampledBytes)])) {
			counts[b]++
		}
	}
	return counts
}

// Starts reports whether text starts with the part.
func (n *Needle) Starts(text string) bool {
	return len(text) >= len(n.part) && n.x.lowersTo(text[:len(n.part)], n.part)
}

// Ends reports whether text ends with the part.
func (n *Needle) Ends(text string) bool { return n.Starts(text[max(0, len(text)-len(n.part)):]) }

// IsItem reports whether the part is an item of the list in text; see [HasItem].
func (n *Needle) IsItem(text string) bool { return HasItem(n.x.lowered(text), n.part) }

// Among is the [Matcher] of texts that contain the part. It searches each run of
// live texts as one piece.
func (n *Needle) Among(texts columnar.Strings, live uint64) (found uint64) {
	offsets, buffer := texts.Offsets, texts.Bytes
	for live != 0 {
		i := bits.TrailingZeros64(live)
		end := i + bits.TrailingZeros64(^(live >> i))
		for live &= ^uint64(0) << end; i < end; i++ {
			at := n.index(buffer[offsets[i]:offsets[end]])
			if at < 0 {
				break
			}
			for at += int(offsets[i]); int(offsets[i+1]) <= at; {
				i++
			}
			found |= uint64(oneIf(at+len(n.part) <= int(offsets[i+1]))) << i
		}
	}
	return found
}

// index returns where the part first stands in text, or -1. It may read text's
// spare capacity.
func (n *Needle) index(text []byte) int {
	places := len(text) - len(n.part) + 1
	if places <= 0 {
		return -1
	}
	reach := min(places+stride-1, cap(text)-max(n.first, n.second))
	firsts, seconds := text[n.first:][:reach], text[n.second:][:reach]
	for at, misses := 0, 0; ; at, misses = at+1, misses+1 {
		if at = nextPair(firsts, seconds, n.part[n.first], n.part[n.second], at); at >= places {
			return -1
		}
		if n.Starts(asString(text[at:])) {
			return at
		}
		if misses*len(n.part) > 16*at+1024 { // the two bytes are too common in this text
			return strings.Index(n.x.lowered(asString(text)), n.part)
		}
	}
}

// stride is how many places nextPair tries at a time.
const stride = 16

// nextPair returns the first place from at on where firsts has a and seconds
// has b, or else one too near their end to be tried. It ignores the bit that
// tells an ASCII capital from a small letter.
func nextPair(firsts, seconds []byte, a, b byte, at int) int {
	as, bs := eachByte*uint64(a), eachByte*uint64(b)
	for seconds = seconds[:len(firsts)]; at+stride <= len(firsts); at += stride {
		f, s := (*[stride]byte)(firsts[at:at+stride]), (*[stride]byte)(seconds[at:at+stride])
		low := ((binary.LittleEndian.Uint64(f[:]) ^ as) | (binary.LittleEndian.Uint64(s[:]) ^ bs)) &^ caseBits
		high := ((binary.LittleEndian.Uint64(f[8:]) ^ as) | (binary.LittleEndian.Uint64(s[8:]) ^ bs)) &^ caseBits
		// The lowest bit of each of these marks its first zero byte.
		if low, high = (low-eachByte)&^low&topBits, (high-eachByte)&^high&topBits; low|high != 0 {
			return at + (bits.TrailingZeros64(low)+bits.TrailingZeros64(high)*oneIf(low == 0))/8
		}
	}
	return at
}
