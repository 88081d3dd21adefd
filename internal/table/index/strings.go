package index

import (
	"encoding/binary"
	"iter"
	"strings"
	"unsafe"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// joinTexts copies texts into one buffer.
func joinTexts(texts []string) columnar.Strings {
	joined := columnar.Strings{Offsets: make([]int32, 1, len(texts)+1)}
	for _, text := range texts {
		joined.Bytes = append(joined.Bytes, text...)
		joined.Offsets = append(joined.Offsets, int32(len(joined.Bytes)))
	}
	return joined
}

// textsFrom returns the texts from a place on.
func textsFrom(texts *columnar.Strings, i int) columnar.Strings {
	return columnar.Strings{Offsets: texts.Offsets[i:], Bytes: texts.Bytes}
}

// containing yields the place of each of texts that contains part.
func containing(texts *columnar.Strings, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		offsets, all := texts.Offsets, asString(texts.Bytes)
		for i := 0; i < texts.Len(); i++ {
			at := strings.Index(all[offsets[i]:], part)
			if at < 0 {
				return
			}
			for at += int(offsets[i]); int(offsets[i+1]) <= at; {
				i++
			}
			if at+len(part) <= int(offsets[i+1]) && !yield(i) {
				return
			}
		}
	}
}

func isASCII(bytes []byte) bool {
	var all uint64
	word := func(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
	for ; len(bytes) >= 64 && all&scalar.TopBits == 0; bytes = bytes[64:] {
		all |= word(bytes) | word(bytes[8:]) | word(bytes[16:]) | word(bytes[24:]) | word(bytes[32:]) | word(bytes[40:]) | word(bytes[48:]) | word(bytes[56:])
	}
	for ; len(bytes) >= 8 && all&scalar.TopBits == 0; bytes = bytes[8:] {
		all |= word(bytes)
	}
	for i := 0; i < len(bytes) && all&scalar.TopBits == 0; i++ {
		all |= uint64(bytes[i])
	}
	return all&scalar.TopBits == 0
}

// bytesBetween returns the bytes of the texts from one place up to another.
func bytesBetween(texts *columnar.Strings, from, to int) []byte {
	return texts.Bytes[texts.Offsets[from]:texts.Offsets[to]]
}

// asString returns bytes as a string, with no copy. It is good until they change.
func asString(bytes []byte) string { return unsafe.String(unsafe.SliceData(bytes), len(bytes)) }

// asBytes returns the bytes of text, with no copy. They must not be changed.
func asBytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }
