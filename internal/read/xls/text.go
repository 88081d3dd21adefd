package xls

import (
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/rowcall/rowcall/internal/read/grid"
)

var errShortText = grid.Damaged("a text in it is incomplete")

// textReader decodes a workbook's strings into a buffer that it reuses.
type textReader struct {
	biff8    bool
	codePage int // of BIFF5
	decoder  *encoding.Decoder
	buf      []byte
}

// read takes a string, whose length has lengthSize bytes, off the body of the
// current record and its Continue records. The UTF-8 lasts until the next call.
func (t *textReader) read(r *records, lengthSize int) ([]byte, error) {
	length, ok := r.integer(lengthSize)
	if !ok {
		return nil, errShortText
	}
	return t.readChars(r, length)
}

// readChars is read for a string whose length is stated elsewhere.
func (t *textReader) readChars(r *records, length int) ([]byte, error) {
	if t.buf = t.buf[:0]; t.biff8 {
		return t.readUnicode(r, length)
	}
	for len(t.buf) < length {
		if !r.more() {
			return nil, errShortText
		}
		size := min(length-len(t.buf), len(r.body))
		t.buf, r.body = append(t.buf, r.body[:size]...), r.body[size:]
	}
	if isASCII(t.buf) {
		return t.buf, nil
	}
	if t.decoder == nil {
		charset, _ := ianaindex.IANA.Encoding(charsetOf(t.codePage))
		if charset == nil {
			return nil, fmt.Errorf("%w: the workbook's text is in code page %d; open it and save it as XLSX", grid.ErrUnsupported, t.codePage)
		}
		t.decoder = charset.NewDecoder()
	}
	return t.decoder.Bytes(t.buf)
}

// The flags of a BIFF8 string.
const (
	wideText     = 1 << 0
	phoneticText = 1 << 2
	richText     = 1 << 3
)

func (t *textReader) readUnicode(r *records, length int) ([]byte, error) {
	flags, ok := r.integer(1)
	if !ok && length > 0 { // some writers leave out an empty string's flags
		return nil, errShortText
	}
	var runs, phonetic int
	if flags&richText != 0 {
		runs, _ = r.integer(2)
	}
	if flags&phoneticText != 0 {
		phonetic, _ = r.integer(4)
	}
	var high rune // the first half of a surrogate pair, which a Continue may split
	for {
		size := min(length, len(r.body))
		if flags&wideText != 0 {
			size = min(length, len(r.body)/2)
			t.buf, high = appendUTF16(t.buf, r.body[:2*size], high)
			r.body = r.body[2*size:]
		} else {
			t.buf = appendLatin1(t.buf, r.body[:size])
			r.body = r.body[size:]
		}
		if length -= size; length == 0 {
			break
		}
		// The characters go on in the next record, after flags of their own.
		r.body = nil
		if flags, ok = r.integer(1); !ok {
			return nil, errShortText
		}
	}
	r.skip(4*runs + phonetic)
	return t.buf, nil
}

func isASCII(text []byte) bool {
	return !slices.ContainsFunc(text, func(c byte) bool { return c >= utf8.RuneSelf })
}

func appendLatin1(dst, text []byte) []byte {
	if isASCII(text) {
		return append(dst, text...)
	}
	for _, c := range text {
		dst = utf8.AppendRune(dst, rune(c))
	}
	return dst
}

// appendUTF16 appends UTF-16 text as UTF-8. A text may end in the middle of a
// surrogate pair, so it takes and returns the pending high surrogate, or 0.
func appendUTF16(dst, text []byte, high rune) ([]byte, rune) {
	for i := 0; i < len(text); i += 2 {
		unit := rune(u16(text, i))
		switch {
		case 0xD800 <= unit && unit < 0xDC00:
			high = unit
			continue
		case utf16.IsSurrogate(unit):
			unit = utf16.DecodeRune(high, unit)
		}
		dst, high = utf8.AppendRune(dst, unit), 0
	}
	return dst, high
}

// charsetOf returns the IANA name of a Windows code page.
func charsetOf(codePage int) string {
	switch codePage {
	case 0, 367, 1200, 32769: // none, ASCII, UTF-16 (which BIFF5 cannot hold) and an old name for 1252
		return "windows-1252"
	case 932:
		return "Shift_JIS"
	case 936:
		return "GBK"
	case 949:
		return "EUC-KR"
	case 950:
		return "Big5"
	case 10000, 32768:
		return "macintosh"
	case 65001:
		return "UTF-8"
	}
	if codePage < 874 {
		return fmt.Sprintf("IBM%d", codePage)
	}
	return fmt.Sprintf("windows-%d", codePage)
}
