package xmlscan

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/scalar"
)

// TextClass says what a run of text may need done to it.
type TextClass uint8

// The classes of text.
const (
	Escaped  TextClass = 1 << iota // it has '&', '_' or a carriage return
	NonASCII                       // it has to be checked for UTF-8
)

// TextEnd finds the '<' that ends the text at i, eight bytes at a time. Close
// to the end of buf it gives up, and returns len(buf).
func TextEnd(buf []byte, i int) (end int, class TextClass) {
	find := func(word uint64, c uint64) uint64 { // the lowest bit set marks the first c
		word ^= c * scalar.EachByte
		return (word - scalar.EachByte) &^ word & scalar.TopBits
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
			class |= Escaped
		}
		if all&scalar.TopBits != 0 {
			class |= NonASCII
		}
		return i + bits.TrailingZeros64(stop)/8, class
	}
	return len(buf), 0
}

// AppendUnescaped appends XML text with its line ends made "\n" and, if asked,
// its entities decoded. An ampersand that starts no entity stands for itself.
func AppendUnescaped(dst, text []byte, entities bool) []byte {
	start := 0
	for i := 0; i < len(text); i++ {
		r, size := rune(0), 0
		switch {
		case text[i] == '&' && entities:
			r, size = entity(text[i:])
		case text[i] == '\r':
			if r, size = '\n', 1; Has(text, i, "\r\n") {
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
		if Has(digits, 0, "x") {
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

// ValidUTF8 replaces the bytes of text that are not UTF-8 with U+FFFD.
func ValidUTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	return bytes.ToValidUTF8(text, []byte("\ufffd"))
}

// Has reports whether literal stands in buf at i.
func Has(buf []byte, i int, literal string) bool {
	return len(buf)-i >= len(literal) && string(buf[i:i+len(literal)]) == literal
}
