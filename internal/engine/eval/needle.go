package eval

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"runtime"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// needle finds a part in texts. It tries many places at a time for the two
// bytes of the part that are rarest in the column, which is several times as
// fast as bytes.Contains where the first byte is a common one, as it always is
// outside ASCII.
type needle struct {
	part          []byte
	first, second int // where the rare bytes stand
}

func newNeedle(part string, in *index.Index) *needle {
	n, counts := &needle{part: []byte(part)}, in.ByteCounts()
	for at, b := range n.part {
		if counts[b] < counts[n.part[n.first]] {
			n.first = at
		}
	}
	for at, b := range n.part {
		if at != n.first && (n.second == n.first || counts[b] < counts[n.part[n.second]]) {
			n.second = at
		}
	}
	return n
}

// among returns those of the live texts that have the part. They are the first
// 64 of texts, and each run of live ones is searched as one piece.
func (n *needle) among(texts columnar.Strings, live uint64) (found uint64) {
	offsets, buffer := texts.Offsets, texts.Bytes
	// Reading a byte of each run first lets the waits for memory overlap.
	var touched byte
	for starts := live &^ (live << 1); starts != 0; starts &= starts - 1 {
		if at := int(offsets[bits.TrailingZeros64(starts)]); at < len(buffer) {
			touched += buffer[at] + buffer[min(at+32, len(buffer)-1)]
		}
	}
	runtime.KeepAlive(touched)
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
func (n *needle) index(text []byte) int {
	places := len(text) - len(n.part) + 1
	if places <= 0 || cap(text) < len(text)+stride {
		return bytes.Index(text, n.part)
	}
	firsts, seconds := text[n.first:][:places+stride-1], text[n.second:][:places+stride-1]
	for at, alarms := 0, 0; ; at, alarms = at+1, alarms+1 {
		if at = nextPair(firsts, seconds, n.part[n.first], n.part[n.second], at); at >= places {
			return -1
		}
		if bytes.HasPrefix(text[at:], n.part) {
			return at
		}
		if alarms*len(n.part) > 16*at+1024 { // false alarms cost too much here
			return bytes.Index(text, n.part)
		}
	}
}

// stride is how many places nextPair tries at a time.
const stride = 16

// nextPair returns the first place from at on where firsts has a and seconds
// has b, or else one too near their end to be tried.
func nextPair(firsts, seconds []byte, a, b byte, at int) int {
	const topBits = 0x80 * eachByte
	as, bs := eachByte*uint64(a), eachByte*uint64(b)
	for seconds = seconds[:len(firsts)]; at+stride <= len(firsts); at += stride {
		f, s := (*[stride]byte)(firsts[at:at+stride]), (*[stride]byte)(seconds[at:at+stride])
		low := (binary.LittleEndian.Uint64(f[:]) ^ as) | (binary.LittleEndian.Uint64(s[:]) ^ bs)
		high := (binary.LittleEndian.Uint64(f[8:]) ^ as) | (binary.LittleEndian.Uint64(s[8:]) ^ bs)
		// The lowest bit of each of these marks its first zero byte.
		if low, high = (low-eachByte)&^low&topBits, (high-eachByte)&^high&topBits; low|high != 0 {
			return at + (bits.TrailingZeros64(low)+bits.TrailingZeros64(high)*oneIf(low == 0))/8
		}
	}
	return at
}
