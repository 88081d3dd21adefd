package xlsx

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// appendString is AppendText for text that may hold escapes such as _x000D_.
func appendString(s *xmlscan.Scanner) {
	start := len(s.Text)
	s.AppendText()
	s.Text = s.Text[:start+len(decodeString(s.Text[start:]))]
}

// richText sets s.Text to the text of the <si> or <is> just started.
func richText(s *xmlscan.Scanner) {
	s.Text = s.Text[:0]
	for depth := s.Inside(); s.Within(depth); {
		if s.Is("t") {
			appendString(s)
		} else if !s.Is("r") { // such as a phonetic run, which has a <t> of its own
			s.Skip()
		}
	}
	s.Text = xmlscan.ValidUTF8(s.Text)
}

// attribute is [xmlscan.Scanner.Attribute] for text that may hold escapes such as _x000D_.
func attribute(s *xmlscan.Scanner, name string) string {
	return string(xmlscan.ValidUTF8(decodeString(xmlscan.AppendUnescaped(nil, s.Raw(name), true))))
}

// plainText reads a <t> element at i that holds nothing but text. It returns the
// text, which is valid until the scanner moves, and the element's end. For any
// other element, the end is -1.
func plainText(s *xmlscan.Scanner, i int) ([]byte, int) {
	buf := s.Buf
	switch {
	case xmlscan.Has(buf, i, "<t>"):
		i += len("<t>")
	case xmlscan.Has(buf, i, `<t xml:space="preserve">`):
		i += len(`<t xml:space="preserve">`)
	default:
		return nil, -1
	}
	end, class := xmlscan.TextEnd(buf, i)
	if !xmlscan.Has(buf, end, "</t>") {
		return nil, -1
	}
	text := buf[i:end]
	if class&xmlscan.Escaped != 0 {
		s.Text = decodeString(xmlscan.AppendUnescaped(s.Text[:0], text, true))
		text = s.Text
	}
	if class&xmlscan.NonASCII != 0 {
		text = xmlscan.ValidUTF8(text)
	}
	return text, end + len("</t>")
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
	if !xmlscan.Has(text, i, "_x") || !xmlscan.Has(text, i+6, "_") {
		return 0, false
	}
	code, err := strconv.ParseUint(string(text[i+2:i+6]), 16, 16)
	return rune(code), err == nil
}

// flagOr returns a boolean attribute of the last tag, or fallback if it has none.
func flagOr(s *xmlscan.Scanner, name string, fallback bool) bool {
	if s.Raw(name) == nil {
		return fallback
	}
	return s.Flag(name)
}
