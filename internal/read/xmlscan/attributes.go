package xmlscan

import (
	"iter"
	"slices"
)

// Attributes yields the name, without its prefix, and the raw value of each of a tag's attributes.
func Attributes(text []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(name, value []byte) bool) {
		for rest := text; ; {
			if name, value, ok := cutAttribute(&rest); !ok || !yield(name, value) {
				return
			}
		}
	}
}

// cutAttribute removes the first attribute from a tag's attributes, and returns
// it. It reports false if none is left.
func cutAttribute(attributes *[]byte) (name, value []byte, ok bool) {
	rest := *attributes
	start, end, i := 0, 0, 0
	for ; i < len(rest) && rest[i] != '"' && rest[i] != '\''; i++ {
		if c := rest[i]; c > ' ' && c != '=' {
			if end < i {
				start = i
			}
			end = i + 1
			if c == ':' && string(rest[start:i]) != "xmlns" {
				start = end
			}
		}
	}
	if i == len(rest) {
		return nil, nil, false
	}
	length := slices.Index(rest[i+1:], rest[i])
	if length < 0 {
		return nil, nil, false
	}
	*attributes = rest[i+length+2:]
	return rest[start:end], rest[i+1 : i+1+length], true
}

// Raw returns an attribute of the last tag as it is written, or nil.
func (s *Scanner) Raw(name string) []byte { return findAttribute(s.Attributes, name) }

func findAttribute(attributes []byte, name string) []byte {
	for found, value := range Attributes(attributes) {
		if string(found) == name {
			return value
		}
	}
	return nil
}

// Attribute returns the text of an attribute of the last tag, or "".
func (s *Scanner) Attribute(name string) string {
	return string(ValidUTF8(AppendUnescaped(nil, s.Raw(name), true)))
}

// Flag returns a boolean attribute of the last tag.
func (s *Scanner) Flag(name string) bool { return IsTrue(s.Raw(name)) }

// Integer returns a whole-number attribute of the last tag, or else fallback.
func (s *Scanner) Integer(name string, fallback int) int { return IndexOr(s.Raw(name), fallback) }

// IndexOr returns the whole number in an attribute's value, or else fallback.
func IndexOr(value []byte, fallback int) int {
	if n, ok := ParseIndex(value); ok {
		return n
	}
	return fallback
}
