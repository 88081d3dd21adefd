package webpage

import (
	"bytes"

	"golang.org/x/net/html/atom"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// textBuffer gathers the text of a cell or a line as a browser shows it, with
// each run of white space as one space.
type textBuffer struct {
	text        []byte
	gap         byte // the space or line break that goes before any more text, or 0
	superscript bool
	// notBold and notLink say that some of the text is not bold, or is outside a link.
	notBold, notLink bool
}

func (b *textBuffer) add(text []byte, in *element) {
	for _, c := range text {
		switch {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f':
			b.separate(' ')
			continue
		case b.gap != 0:
			b.text = append(b.text, b.gap)
		case b.superscript && scalar.HasDigit(string(c)): // a footnote's 1 must not turn 12 into 121
			b.text = append(b.text, '^')
		}
		b.text, b.gap, b.superscript = append(b.text, c), 0, false
	}
	if len(bytes.TrimSpace(text)) > 0 {
		b.notBold = b.notBold || in.weight == "" || !grid.StyleFromCSS(in.weight, "").IsBold()
		b.notLink = b.notLink || !in.inLink
	}
}

// separate puts a space or a line break before any text that follows.
func (b *textBuffer) separate(gap byte) {
	if len(b.text) > 0 && b.gap != '\n' {
		b.gap = gap
	}
}

func (b *textBuffer) startSuperscript() {
	b.superscript = scalar.HasDigit(string(b.text[max(0, len(b.text)-1):]))
}

// take empties the buffer, and returns its text, which is "" if it is blank.
// No-break spaces that lead the text add to its indent.
func (b *textBuffer) take() line {
	text := string(b.text)
	taken := line{text: scalar.Trim(text), style: grid.Style(0).Indented(grid.LeadingSpaces(text))}
	if !b.notBold && taken.text != "" {
		taken.style |= grid.Bold
	}
	*b = textBuffer{text: b.text[:0]}
	return taken
}

// text returns the buffer that text goes into now.
func (p *parser) text() *textBuffer {
	if len(p.openTables) > 0 && p.innermost().cell != nil {
		return &p.innermost().text
	}
	return &p.outside
}

func (p *parser) addText(text []byte) {
	const headingBytes = 1 << 10
	e := p.top()
	if (e.atom == atom.Title || isHeading(e.atom)) && len(p.headings) < headingBytes && len(bytes.TrimSpace(text)) > 0 {
		p.headings, p.hasOtherText = p.headings+"\n"+string(text[:min(len(text), headingBytes)]), true
	}
	if e.atom == atom.Style {
		p.styles.read(string(text))
		clear(p.tags)
	} else if !e.unseen && !p.aside {
		buffer := p.text()
		if buffer.add(text, e); buffer != &p.outside {
			p.fail(p.meter.CheckCell(len(buffer.text)))
		}
	}
}

// breakLine ends a line of text. The last few lines before a table are kept, as its title.
func (p *parser) breakLine() {
	const kept, longest = 6, 500
	if p.top().unseen {
		return
	}
	if buffer := p.text(); buffer != &p.outside {
		buffer.separate('\n')
		return
	}
	onlyLinks := !p.outside.notLink
	if l := p.outside.take(); l.text != "" {
		if p.hasOtherText = true; !onlyLinks && len(l.text) <= min(longest, p.meter.CellBytes) {
			p.above = append(p.above[max(0, len(p.above)+1-kept):], l)
		}
	}
}
