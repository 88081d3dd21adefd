package webpage

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
)

// parser makes a page from HTML's tokens. It keeps only the open elements and
// the cells, where html.Parse would keep a tree many times the size of the file.
type parser struct {
	*page
	shared, styles stylesheet // of the archive, and of the page itself
	inlineStyles   memo[properties]
	tags           memo[*tag] // under the rules that have been read so far
	rawTag         []byte     // a buffer for readTag

	open       []element    // the first is the document
	openTables []*openTable // the innermost last
	outside    textBuffer   // the line of text outside any cell that is being read
	above      []line       // the last such lines
	aside      bool         // the text belongs to one of Excel's comments
	cells      int64
	err        error
}

// element is an open element, with what its content inherits.
type element struct {
	name   string
	atom   atom.Atom
	unseen bool // its text is not shown
	weight string
	inLink bool
	inHead bool // of a table
}

// maxDepth is how many elements may be open. Browsers stop nesting there too.
const maxDepth = 512

// parse reads a page. The rules of shared, which may be nil, come before the page's own.
func parse(ctx context.Context, text []byte, shared stylesheet, meter *grid.Meter) (*page, error) {
	const checkEvery = 1 << 12
	p := &parser{
		page: &page{meter: meter, formats: numfmt.NewTable()}, shared: shared, styles: stylesheet{},
		inlineStyles: memo[properties]{}, tags: memo[*tag]{}, open: make([]element, 1, 16),
	}
	rest := bytes.NewReader(text)
	z := html.NewTokenizer(rest)
	for n := 0; p.err == nil; n++ {
		if n%checkEvery == 0 {
			p.fail(ctx.Err())
			meter.Report(int64(len(text)-rest.Len()), int64(len(text)))
		}
		switch token := z.Next(); token {
		case html.StartTagToken, html.SelfClosingTagToken:
			t := p.readTag(z)
			if p.start(t); token == html.SelfClosingTagToken && t.atom != atom.Table { // as XHTML means it
				z.NextIsNotRawText()
				p.end(t)
			}
		case html.EndTagToken:
			p.end(p.readTag(z))
		case html.TextToken:
			p.addText(z.Text())
		case html.CommentToken:
			p.addComment(string(z.Text()))
		case html.ErrorToken:
			if len(p.openTables) > 0 {
				p.fail(fmt.Errorf("%w: it ends inside an HTML table; export or download it again", grid.ErrDamaged))
			}
			return p.page, p.err
		}
	}
	return nil, p.err
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *parser) top() *element { return &p.open[len(p.open)-1] }

// find returns the place in p.open of the innermost element with that name
// within the current cell or table, or 0.
func (p *parser) find(name string) int {
	for at := len(p.open) - 1; at > 0; at-- {
		switch e := &p.open[at]; {
		case e.name == name:
			return at
		case e.atom == atom.Table, (e.atom == atom.Td || e.atom == atom.Th) && !isTablePart(name):
			return 0
		}
	}
	return 0
}

func isTablePart(name string) bool {
	switch name {
	case "td", "th", "tr", "thead", "tbody", "tfoot", "table":
		return true
	}
	return false
}

func (p *parser) start(t *tag) {
	if isTablePart(t.name) || t.atom == atom.Col || t.atom == atom.Caption {
		p.startTablePart(t)
		return
	}
	switch t.atom {
	case atom.Input, atom.Select, atom.Textarea, atom.Button:
		p.addControl(t)
	case atom.P, atom.Li, atom.Body: // the one before need not have been closed
		p.closeFrom(p.find(t.name))
	case atom.Sup:
		p.text().startSuperscript()
	}
	if breaksLine(t.atom) && !t.style.isHidden() {
		p.breakLine()
	}
	if !isVoid(t.atom) {
		// A page that hides its body shows it with a script.
		p.push(t, hasNoText(t.atom) || t.style.isHidden() && t.atom != atom.Body && t.atom != atom.Html)
	}
}

// push opens an element. Some pages never close a tag, such as a <font> on each
// line. So once half of the allowed depth is used, push opens only the parts of
// tables and the elements that hide text.
func (p *parser) push(t *tag, unseen bool) {
	needed := unseen && !p.top().unseen || isTablePart(t.name)
	if len(p.open) >= maxDepth/2 && !needed {
		return
	}
	if len(p.open) >= maxDepth {
		p.fail(fmt.Errorf("%w: its HTML elements are nested more than %d deep", grid.ErrDamaged, maxDepth))
	}
	e := *p.top()
	e.name, e.atom, e.unseen = t.name, t.atom, e.unseen || unseen
	e.inLink, e.inHead = e.inLink || t.atom == atom.A, e.inHead && t.atom != atom.Table || t.atom == atom.Thead
	if t.atom == atom.B || t.atom == atom.Strong || t.atom == atom.Th || isHeading(t.atom) {
		e.weight = "bold"
	}
	e.weight = cmp.Or(t.style.weight, e.weight)
	p.open = append(p.open, e)
}

func (p *parser) end(t *tag) {
	if t.atom == atom.Body || t.atom == atom.Html {
		if len(p.openTables) > 0 && p.innermost().cell == nil || t.atom == atom.Html && len(p.openTables) == 1 {
			p.closeFrom(p.openTables[0].depth) // the page is whole, and only left its tables open
		}
		return
	}
	p.closeFrom(p.find(t.name))
}

// closeFrom closes the element at a place in p.open, and all inside it. Place 0 closes nothing.
func (p *parser) closeFrom(at int) {
	for at > 0 && len(p.open) > at {
		switch e := p.top(); {
		case e.atom == atom.Td || e.atom == atom.Th:
			p.endCell()
		case e.atom == atom.Table:
			p.endTable()
		case breaksLine(e.atom):
			p.breakLine()
		}
		p.open = p.open[:len(p.open)-1]
	}
}

// addControl notes a field or a button. A check box in a cell is that cell's value.
func (p *parser) addControl(t *tag) {
	p.asksPassword = p.asksPassword || t.inputType == "password"
	if len(p.openTables) == 0 || p.top().unseen || t.inputType == "hidden" {
		return
	}
	switch current := p.innermost(); {
	case current.cell == nil:
	case t.inputType == "checkbox":
		current.checkBox = strings.ToUpper(fmt.Sprint(t.checked))
	default:
		current.rows[len(current.rows)-1].isForm = true
	}
}

// addComment reads the comments in which Excel hides things from browsers, or shows them only to browsers.
func (p *parser) addComment(text string) {
	switch {
	case strings.HasPrefix(text, "[if gte mso"):
		p.excel.read(text)
	case strings.HasPrefix(text, "[if !supportAnnotations]"):
		p.aside = true
	case strings.HasPrefix(text, "[endif]"):
		p.aside = false
	}
}
