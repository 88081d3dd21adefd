package webpage

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// This file tells an export from a sign-in or error page, which a server sends
// in its place, and which may be laid out with tables.

// noticeWords matches what such a page says in its title, its headings or its first cells.
var noticeWords = regexp.MustCompile(`(?i)\b(sign|log)[ -]?(in|on)\b|\b(error|denied|forbidden|unauthori[sz]ed|not found|unavailable|blocked|` +
	`expired|timed? ?out|maintenance|bad gateway|password|index of|fehler|anmeld\w+|erreur|connexion|errore|erro|fout)\b|ошибка|エラー|ログイン|错误|登录|錯誤|登入|오류|로그인`)

// shape sums up the rows of a table that could be records.
type shape struct {
	records   int    // the rows that have as many filled cells as a record needs
	width     int    // the most filled cells in one
	hasHeader bool   // the first record is marked as a header
	valued    int    // the records after the first that have a number, a date or a time
	firstText string // the text of the first rows
}

// measure returns the shape of a table. A row of links, a row of a form, and a
// label with its value do not count as records.
func measure(t *table) (s shape) {
	const enough, quoted = 50, 6
	widest := 0
	for i := range t.rows {
		widest = max(widest, t.rows[i].filled())
	}
	for i := 0; i < len(t.rows) && s.records < enough; i++ {
		r := &t.rows[i]
		var first *cell
		filled, header, links, valued := 0, true, true, false
		for j := range r.cells {
			if c := &r.cells[j]; c.text != "" && !c.hidden {
				if filled++; first == nil {
					first = c
				}
				header, links = header && (c.isHeader || c.style.IsBold()), links && c.isLink
				valued = valued || scalar.TypeOf(c.text) != scalar.Text
				if i < quoted {
					s.firstText += "\n" + c.text[:min(len(c.text), 200)]
				}
			}
		}
		if filled < max(1, min(widest, 2)) || r.isForm && filled <= 2 || links && !header {
			continue
		}
		if labelled := strings.HasSuffix(first.text, ":") || first.isHeader; filled == 2 && labelled && !header && !s.hasHeader {
			continue
		}
		if s.records++; s.records == 1 {
			s.hasHeader = header
		} else if valued {
			s.valued++
		}
		s.width = max(s.width, filled)
	}
	return s
}

// keepData reports whether a page has a table of data. It removes the parts of
// the page that could pass for more rows of that data: a footer that is laid
// out with a table, and the row of links to the other pages of a list.
func (p *page) keepData() bool {
	if p.asksPassword {
		return false
	}
	var last *table
	last, p.tables = p.trimAfterData(p.tables)
	return last != nil
}

// trimAfterData finds the last table of data, however deeply it is nested, or nil.
// It also returns the tables to keep: all up to that one, and the later ones that continue it.
func (p *page) trimAfterData(tables []*table) (last *table, kept []*table) {
	for at, t := range slices.Backward(tables) {
		if !t.presentation && p.isData(measure(t)) {
			last = t
			t.rows = slices.DeleteFunc(t.rows, isPager)
		}
		for i := len(t.rows) - 1; i >= 0 && last == nil; i-- {
			var nested []*table
			if last, nested = p.trimAfterData(t.rows[i].nested); last != nil {
				for _, later := range t.rows[i+1:] {
					nested = append(nested, continuing(last, later.nested)...)
				}
				t.rows[i].nested, t.rows = nested, t.rows[:i+1]
			}
		}
		if last != nil {
			return last, append(tables[:at+1:at+1], continuing(last, tables[at+1:])...)
		}
	}
	return nil, nil
}

// continuing returns the tables that are as wide as data, and so may hold its last rows or its totals.
func continuing(data *table, tables []*table) []*table {
	return slices.DeleteFunc(slices.Clone(tables), func(t *table) bool { return t.width != data.width })
}

// isPager reports whether a row only holds links to other pages, as in "1 2 3 …".
func isPager(r row) bool {
	if r.filled() > 0 || len(r.nested) != 1 || len(r.nested[0].rows) != 1 {
		return false
	}
	return slices.ContainsFunc(r.nested[0].rows[0].cells, func(c cell) bool { return c.isLink && c.text != "" })
}

// isData reports whether a table of that shape holds data. The more its page
// looks like a notice, the more the table has to look like records.
func (p *page) isData(s shape) bool {
	const many = 20
	plainly := s.records >= many || s.width >= 3 && s.records >= 3 && (s.hasHeader || s.valued == s.records-1)
	switch {
	case strings.Contains(p.headings, "Index of /"): // a web server's list of files
		return false
	case p.excel.marked:
		return s.records > 0
	case plainly:
		return true
	case noticeWords.MatchString(p.headings):
		return s.hasHeader && s.valued >= 2
	case s.hasHeader && s.width >= 3:
		return true
	case noticeWords.MatchString(s.firstText):
		return s.valued >= 2 && s.valued == s.records-1 || s.hasHeader && s.width == 2 && s.records >= 3
	case s.hasHeader:
		return s.records >= 2 || s.width >= 2
	case !p.hasOtherText: // the file is nothing but tables
		return s.records >= 2 && s.width >= 2 || s.records >= 4
	}
	return s.width >= 2 && (s.valued >= 2 || s.records >= 5) || s.width >= 3 && s.records >= 2
}
