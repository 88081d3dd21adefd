package xlsx

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// textClass says what a run of text may need done to it.
type textClass uint8

const (
	escaped  textClass = 1 << iota // it has '&', '_' or a carriage return
	nonASCII                       // it has to be checked for UTF-8
)

// The low and the high bit of each byte of a word.
const ones, highs = 0x0101010101010101, 0x8080808080808080

// countValues counts the </v> tags in buf, less any in its last few bytes. It
// is several times as fast as bytes.Count where they are dense.
func countValues(buf []byte) (n int64) {
	word := func(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
	for ; len(buf) >= 10; buf = buf[8:] {
		differs := (word(buf) ^ '/'*ones) | (word(buf[1:]) ^ 'v'*ones) | (word(buf[2:]) ^ '>'*ones)
		n += int64(bits.OnesCount64(highs &^ (differs | ((differs | highs) - ones))))
	}
	return n
}

// textEnd finds the '<' that ends the text at i, eight bytes at a time. Close
// to the end of buf it gives up, and returns len(buf).
func textEnd(buf []byte, i int) (end int, class textClass) {
	find := func(word uint64, c uint64) uint64 { // the lowest bit set marks the first c
		word ^= c * ones
		return (word - ones) &^ word & highs
	}
	var special, all uint64
	for ; i+8 <= len(buf); i += 8 {
		word := binary.LittleEndian.Uint64(buf[i:])
		stop := find(word, '<')
		if stop != 0 {
			word &= stop ^ (stop - 1)
		}
		special |= find(word, '&') | find(word, '_') | find(word, '\r')
		all |= word
		if stop == 0 {
			continue
		}
		if special != 0 {
			class |= escaped
		}
		if all&highs != 0 {
			class |= nonASCII
		}
		return i + bits.TrailingZeros64(stop)/8, class
	}
	return len(buf), 0
}

// appendUnescaped appends XML text with its line ends made "\n" and, if asked,
// its entities decoded. An ampersand that starts no entity stands for itself.
func appendUnescaped(dst, text []byte, entities bool) []byte {
	start := 0
	for i := 0; i < len(text); i++ {
		r, size := rune(0), 0
		switch {
		case text[i] == '&' && entities:
			r, size = entity(text[i:])
		case text[i] == '\r':
			if r, size = '\n', 1; has(text, i, "\r\n") {
				size++
			}
		}
		if size > 0 {
			dst = utf8.AppendRune(append(dst, text[start:i]...), r)
			start = i + size
			i = start - 1
		}
	}
	return append(dst, text[start:]...)
}

// entity decodes the entity that starts text. Its size is 0 if there is none.
func entity(text []byte) (r rune, size int) {
	end := bytes.IndexByte(text[:min(len(text), 16)], ';')
	if end < 0 {
		return 0, 0
	}
	switch name := text[1:end]; string(name) {
	case "amp":
		r = '&'
	case "lt":
		r = '<'
	case "gt":
		r = '>'
	case "quot":
		r = '"'
	case "apos":
		r = '\''
	default:
		digits, numeric := bytes.CutPrefix(name, []byte("#"))
		base := 10
		if has(digits, 0, "x") {
			digits, base = digits[1:], 16
		}
		code, err := strconv.ParseUint(string(digits), base, 31)
		if !numeric || err != nil {
			return 0, 0
		}
		r = rune(code)
	}
	return r, end + 1
}

// decodeString decodes escapes such as _x000D_ in place.
func decodeString(text []byte) []byte {
	first := bytes.Index(text, []byte("_x"))
	if first < 0 {
		return text
	}
	const size = len("_x000D_")
	out := text[:first]
	for i := first; i < len(text); {
		r, ok := escapeAt(text, i)
		if !ok {
			out, i = append(out, text[i]), i+1
			continue
		}
		i += size
		if low, ok := escapeAt(text, i); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
			r, i = utf16.DecodeRune(r, low), i+size
		}
		out = utf8.AppendRune(out, r)
	}
	return out
}

func escapeAt(text []byte, i int) (rune, bool) {
	if !has(text, i, "_x") || !has(text, i+6, "_") {
		return 0, false
	}
	code, err := strconv.ParseUint(string(text[i+2:i+6]), 16, 16)
	return rune(code), err == nil
}

func validUTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	return bytes.ToValidUTF8(text, []byte("\ufffd"))
}

func isTrue(text []byte) bool {
	return string(text) == "1" || bytes.EqualFold(text, []byte("true"))
}
