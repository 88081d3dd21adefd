// Package xmlscan reads the XML that workbooks are made of, from a zip archive
// or from memory. It is several times as fast as encoding/xml, because it does
// not allocate, resolve namespaces or match the names of end tags.
package xmlscan

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// A document may list this many sheets, and this many styles, columns and the
// like. Both are far more than a spreadsheet program opens.
const (
	MaxSheets = 1 << 16
	MaxListed = 1 << 20
)

// Scanner walks the tags of an XML document. It drops namespace prefixes, knows
// only XML's own entities, and checks that as many elements end as start. It
// stops at the first failure, which the function that made it returns.
type Scanner struct {
	Limits grid.Limits

	// Buf is the current chunk of the document, and Pos the position in it. No
	// tag and no run of text lies in two chunks. A reader may take a shortcut
	// through Buf, if it keeps Pos and Depth right.
	Buf   []byte
	Pos   int
	Depth int // how many elements are open

	// Name and Attributes are those of the last tag, and are valid until the scanner moves.
	Name       []byte
	Attributes []byte

	// Text is what AppendText has gathered.
	Text []byte

	nextChunk func() ([]byte, error) // returns io.EOF at the end
	subject   string                 // what an error calls the document
	err       error
	closing   bool // the last tag is an end tag
	empty     bool // the last tag is like <c/>
	collect   bool // text goes into Text
}

// ScanText calls read with a scanner at the root element of a UTF-8 document,
// and then checks that the document is whole.
func ScanText(ctx context.Context, text []byte, meter *grid.Meter, read func(*Scanner) error) error {
	done := 0
	nextChunk := func() ([]byte, error) {
		meter.Report(int64(done), int64(len(text)))
		rest := text[done:]
		if len(rest) == 0 {
			return nil, io.EOF
		}
		if len(rest) > chunkSize {
			if cut := bytes.IndexByte(rest[chunkSize:], '<'); cut >= 0 {
				rest = rest[:chunkSize+cut]
			}
		}
		done += len(rest)
		return rest, ctx.Err()
	}
	return (&Scanner{Limits: meter.Limits, nextChunk: nextChunk, subject: "its XML"}).run(read)
}

// Root returns a scanner at the root element of UTF-8 text, to tell its format
// by. The scanner's Name is empty if the text does not start as XML.
func Root(text []byte) *Scanner {
	const searched = 1 << 16
	s := &Scanner{Buf: bytes.TrimSpace(text[:min(len(text), searched)]), nextChunk: func() ([]byte, error) { return nil, io.EOF }}
	if !Has(s.Buf, 0, "<") || !s.next() {
		return &Scanner{}
	}
	return s
}

func (s *Scanner) run(read func(*Scanner) error) error {
	if !s.next() {
		s.Malformed("is empty")
	} else if err := read(s); err != nil {
		s.Fail(err)
	}
	return s.finish()
}

// Fail ends the scan with err, unless it has already failed.
func (s *Scanner) Fail(err error) {
	if s.err == nil {
		s.err = err
	}
	s.Buf, s.Pos = nil, 0
}

// Check ends the scan if err is not nil, and reports whether err is nil.
func (s *Scanner) Check(err error) bool {
	if err != nil {
		s.Fail(err)
	}
	return err == nil
}

// Malformed ends the scan with the error that [Scanner.Damaged] returns.
func (s *Scanner) Malformed(problem string) { s.Fail(s.Damaged(problem)) }

// Damaged returns the error for a document with a problem, such as "ends early".
func (s *Scanner) Damaged(problem string) error { return grid.Damaged("%s %s", s.subject, problem) }

// refill moves to the next chunk, and reports whether there is one.
func (s *Scanner) refill() bool {
	if s.err != nil {
		return false
	}
	var err error
	s.Buf, err = s.nextChunk()
	s.Pos = 0
	if err != nil && !errors.Is(err, io.EOF) {
		s.Fail(err)
	} else if err != nil && s.Depth > 0 {
		s.Malformed("ends early")
	}
	return err == nil
}

// finish skips the rest of the root element, and checks that nothing follows it.
func (s *Scanner) finish() error {
	for s.Within(1) {
		s.Skip()
	}
	if s.next() {
		s.Malformed("is not well-formed XML")
	}
	return s.err
}

// next moves to the next start or end tag, and reports whether there is one.
func (s *Scanner) next() bool {
	for s.Pos < len(s.Buf) || s.refill() {
		rest := s.Buf[s.Pos:]
		switch {
		case len(rest) == 0:
		case rest[0] != '<':
			end := bytes.IndexByte(rest, '<')
			if end < 0 {
				end = len(rest)
			}
			s.Pos += end
			if s.collect {
				s.gather(AppendUnescaped(s.Text, rest[:end], true))
			}
		case len(rest) > 1 && rest[1] != '!' && rest[1] != '?':
			return s.tag(rest)
		case bytes.HasPrefix(rest, []byte("<![CDATA[")):
			s.section(len("<![CDATA["), "]]>", s.collect)
		case bytes.HasPrefix(rest, []byte("<!--")):
			s.section(len("<!--"), "-->", false)
		case bytes.HasPrefix(rest, []byte("<?")):
			s.section(len("<?"), "?>", false)
		default: // a DOCTYPE, which these formats do not use, or a "<" that ends the text
			s.Malformed("is not well-formed XML")
		}
	}
	return false
}

// tag reads the tag that starts rest.
func (s *Scanner) tag(rest []byte) bool {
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
	s.Name = rest[start:i]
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
		s.Malformed("ends early or is not well-formed XML")
		return false
	}
	s.Attributes, s.empty = rest[start:i], rest[i-1] == '/'
	s.Pos += i + 1
	if s.closing {
		s.Depth--
	} else if !s.empty {
		s.Depth++
	}
	return true
}

// section reads past a comment, an instruction or CDATA, which may span chunks.
func (s *Scanner) section(opener int, closer string, keep bool) {
	for s.Pos += opener; ; {
		inside, _, closed := bytes.Cut(s.Buf[s.Pos:], []byte(closer))
		if closed {
			s.Pos += len(inside) + len(closer)
		}
		if keep {
			s.gather(AppendUnescaped(s.Text, inside, false))
		}
		if closed || !s.refill() {
			return
		}
	}
}

func (s *Scanner) gather(text []byte) {
	if s.Text = text; len(text)/maxEscape > s.Limits.CellBytes {
		s.Fail(s.Limits.CheckCell(len(text)))
	}
}

// Inside returns the argument for Within that walks the element just started.
func (s *Scanner) Inside() int {
	if s.empty {
		return s.Depth + 1
	}
	return s.Depth
}

// Within moves to the next start tag, however deep, in the element that is
// open at depth. It reports false once that element has ended.
func (s *Scanner) Within(depth int) bool {
	for s.Depth >= depth && s.next() {
		if !s.closing {
			return true
		}
	}
	return false
}

// WithinText is [Scanner.Within] that also adds the text it passes to s.Text.
func (s *Scanner) WithinText(depth int) bool {
	s.collect = true
	found := s.Within(depth)
	s.collect = false
	return found
}

// Skip moves to the end of the element just started.
func (s *Scanner) Skip() {
	for depth := s.Inside(); s.Within(depth); { //nolint:revive // the condition does the work
	}
}

// Is reports whether the last tag has that name.
func (s *Scanner) Is(name string) bool { return string(s.Name) == name }

// AppendText adds all the text in the element just started to s.Text.
func (s *Scanner) AppendText() {
	s.collect = true
	s.Skip()
	s.collect = false
}

// Content returns all the text in the element just started, as valid UTF-8. It
// overwrites s.Text.
func (s *Scanner) Content() []byte {
	s.Text = s.Text[:0]
	s.AppendText()
	return ValidUTF8(s.Text)
}
