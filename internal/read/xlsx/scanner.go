package xlsx

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// scanner walks the tags of an XML part with no allocation. It drops namespace
// prefixes, knows no entities but XML's own, and checks that as many elements
// end as start. The first failure ends it, and finish returns that.
type scanner struct {
	stream *stream
	limits grid.Limits
	err    error

	buf   []byte
	pos   int
	depth int // how many elements are open

	// The last tag. Its slices last until the scanner moves.
	name       []byte
	attributes []byte
	closing    bool // it is an end tag
	empty      bool // it is like <c/>

	text    []byte // what appendText has gathered
	collect bool
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
	s.buf, s.pos = nil, 0
}

func (s *scanner) malformed(fault string) { s.fail(damaged(s.stream.part, fault)) }

// refill moves to the next chunk, and reports whether there is one.
func (s *scanner) refill() bool {
	if s.err != nil {
		return false
	}
	var err error
	s.buf, err = s.stream.next()
	s.pos = 0
	if err != nil && !errors.Is(err, io.EOF) {
		s.fail(err)
	} else if err != nil && s.depth > 0 {
		s.malformed("ends early")
	}
	return err == nil
}

// finish passes the rest of the root element, and checks that nothing follows it.
func (s *scanner) finish() error {
	for s.within(1) {
		s.skip()
	}
	if s.next() {
		s.malformed("is not well-formed XML")
	}
	return s.err
}

// next moves to the next start or end tag, and reports whether there is one.
func (s *scanner) next() bool {
	for s.pos < len(s.buf) || s.refill() {
		rest := s.buf[s.pos:]
		switch {
		case len(rest) == 0:
		case rest[0] != '<':
			end := bytes.IndexByte(rest, '<')
			if end < 0 {
				end = len(rest)
			}
			s.pos += end
			if s.collect {
				s.gather(appendUnescaped(s.text, rest[:end], true))
			}
		case len(rest) > 1 && rest[1] != '!' && rest[1] != '?':
			return s.tag(rest)
		case bytes.HasPrefix(rest, []byte("<![CDATA[")):
			s.section(len("<![CDATA["), "]]>", s.collect)
		case bytes.HasPrefix(rest, []byte("<!--")):
			s.section(len("<!--"), "-->", false)
		case bytes.HasPrefix(rest, []byte("<?")):
			s.section(len("<?"), "?>", false)
		default: // a DOCTYPE, which the format forbids, or the end
			s.malformed("is not well-formed XML")
		}
	}
	return false
}

// tag reads the tag that starts rest.
func (s *scanner) tag(rest []byte) bool {
	start := 1
	if s.closing = rest[1] == '/'; s.closing {
		start++
	}
	i := start
	for ; i < len(rest) && rest[i] > ' ' && rest[i] != '>' && rest[i] != '/'; i++ {
		if rest[i] == ':' {
			start = i + 1
		}
	}
	s.name = rest[start:i]
	start = i
	for ; i < len(rest) && rest[i] != '>'; i++ {
		if quote := rest[i]; quote == '"' || quote == '\'' {
			for i++; i < len(rest) && rest[i] != quote && rest[i] != '<'; {
				i++
			}
		}
		if i < len(rest) && rest[i] == '<' {
			break
		}
	}
	if i >= len(rest) || rest[i] != '>' {
		s.malformed("ends early or is not well-formed XML")
		return false
	}
	s.attributes, s.empty = rest[start:i], rest[i-1] == '/'
	s.pos += i + 1
	if s.closing {
		s.depth--
	} else if !s.empty {
		s.depth++
	}
	return true
}

// section passes a comment, an instruction or CDATA, which may span chunks.
func (s *scanner) section(opener int, closer string, keep bool) {
	for s.pos += opener; ; {
		inside, _, closed := bytes.Cut(s.buf[s.pos:], []byte(closer))
		if closed {
			s.pos += len(inside) + len(closer)
		}
		if keep {
			s.gather(appendUnescaped(s.text, inside, false))
		}
		if closed || !s.refill() {
			return
		}
	}
}

func (s *scanner) gather(text []byte) {
	if s.text = text; len(text)/maxEscape > s.limits.CellBytes {
		s.fail(s.limits.CheckCell(len(text)))
	}
}

// inside returns the argument for within that walks the element just started.
func (s *scanner) inside() int {
	if s.empty {
		return s.depth + 1
	}
	return s.depth
}

// within moves to the next start tag, however deep, in the element that is
// open at depth. It reports false once that element has ended.
func (s *scanner) within(depth int) bool {
	for s.depth >= depth && s.next() {
		if !s.closing {
			return true
		}
	}
	return false
}

// skip passes the element just started.
func (s *scanner) skip() {
	for depth := s.inside(); s.within(depth); { //nolint:revive // the condition does the work
	}
}

// is reports whether the last tag has that name.
func (s *scanner) is(name string) bool { return string(s.name) == name }

// appendText adds the text of the element just started to s.text.
func (s *scanner) appendText() {
	s.collect = true
	s.skip()
	s.collect = false
}

// appendString is appendText for text that may hold escapes such as _x000D_.
func (s *scanner) appendString() {
	start := len(s.text)
	s.appendText()
	s.text = s.text[:start+len(decodeString(s.text[start:]))]
}

// richText sets s.text to the text of the <si> or <is> just started.
func (s *scanner) richText() {
	s.text = s.text[:0]
	for depth := s.inside(); s.within(depth); {
		if s.is("t") {
			s.appendString()
		} else if !s.is("r") { // such as a phonetic run, which has a <t> of its own
			s.skip()
		}
	}
	s.text = validUTF8(s.text)
}

// nextAttribute takes an attribute of the last tag, and reports whether one was left.
func nextAttribute(attributes *[]byte) (name, value []byte, ok bool) {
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

// raw returns an attribute of the last tag as it is written, or nil.
func (s *scanner) raw(name string) []byte { return findAttribute(s.attributes, name) }

func findAttribute(attributes []byte, name string) []byte {
	for {
		if found, value, ok := nextAttribute(&attributes); !ok || string(found) == name {
			return value
		}
	}
}

// attribute returns the text of an attribute of the last tag, or "".
func (s *scanner) attribute(name string) string {
	return string(validUTF8(decodeString(appendUnescaped(nil, s.raw(name), true))))
}

// flag returns a boolean attribute of the last tag.
func (s *scanner) flag(name string) bool { return isTrue(s.raw(name)) }

// integer returns a whole-number attribute of the last tag, or else fallback.
func (s *scanner) integer(name string, fallback int) int {
	if n, ok := parseIndex(s.raw(name)); ok {
		return n
	}
	return fallback
}

// has reports whether literal stands in buf at i.
func has(buf []byte, i int, literal string) bool {
	return len(buf)-i >= len(literal) && string(buf[i:i+len(literal)]) == literal
}

// plainText reads a <t> element at i that holds nothing but text, and returns
// the text and the end, which is -1 for anything else. The text
// lasts until the scanner moves.
func (s *scanner) plainText(i int) ([]byte, int) {
	buf := s.buf
	switch {
	case has(buf, i, "<t>"):
		i += len("<t>")
	case has(buf, i, `<t xml:space="preserve">`):
		i += len(`<t xml:space="preserve">`)
	default:
		return nil, -1
	}
	end, class := textEnd(buf, i)
	if !has(buf, end, "</t>") {
		return nil, -1
	}
	text := buf[i:end]
	if class&escaped != 0 {
		s.text = decodeString(appendUnescaped(s.text[:0], text, true))
		text = s.text
	}
	if class&nonASCII != 0 {
		text = validUTF8(text)
	}
	return text, end + len("</t>")
}
