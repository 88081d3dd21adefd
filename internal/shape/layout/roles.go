package layout

import (
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// assignRoles decides what each line of the body is. Lines start as data, and
// each step looks only at those that the steps before it have left so.
func (b *block) assignRoles() {
	if b.frame.allData {
		return
	}
	b.markDeclaredAndRuled()
	b.markNotes()
	b.markUnused()
	b.markSections()
	b.markTotals()
	b.markNotesUnderTotal()
	b.markDoubtfulHeaders()
}

func (b *block) markDeclaredAndRuled() {
	for i := range b.lines {
		l := &b.lines[i]
		switch number := b.number(l.index); {
		case l.rows > 1 || !l.isData():
		case number <= b.frame.last && number > b.frame.last-b.frame.totalRows:
			l.set(columnar.RoleTotal, "is the Excel Table's row of totals")
		case (l.unusual || i == 0) && b.row(l.index).isRuled() && (b.sample.width > 1 || i == 0):
			l.set(columnar.RoleUnused, "is a ruled line")
		}
	}
}

// isRecord reports whether the file declares a line to be one of its table's records.
func (b *block) isRecord(l *line) bool { return b.frame.records && b.number(l.index) <= b.frame.last }

// markDoubtfulHeaders marks the rows that are kept as data although they look like a header.
func (b *block) markDoubtfulHeaders() {
	for i := range b.lines {
		if l := &b.lines[i]; l.isData() && l.unusual && !b.isRecord(l) && b.mayBeHeader(b.row(l.index)) {
			l.doubt, l.reason = mayBeHeader, "may be a header"
		}
	}
}

// hasRole reports whether any line has a role.
func (b *block) hasRole(role columnar.Role) bool {
	return slices.ContainsFunc(b.lines, func(l line) bool { return l.role == role })
}

// traits is what a row's own cells say about whether it is a total.
type traits struct {
	label       label
	labelColumn int
	group       string // what a partial label names, in lower case
	misplaced   bool   // the label stands in a column of numbers or dates
	numbers     int
	others      []cell // its cells that are neither the label nor amounts
	sumFormula  bool   // a formula in it adds up its own column
	typed       bool   // it has a number that is no formula's
	blanks      bool   // it leaves blank a name or a date that the data has
}

func (b *block) traitsOf(r *row) traits {
	t := traits{blanks: b.sample.leavesBlank(r), sumFormula: r.any(isSumFormula)}
	for _, c := range r.cells {
		kind, group := readLabel(c.Text)
		switch {
		case c.isAmount():
			t.numbers++
			t.typed = t.typed || c.Kind&grid.Formula == 0
		case c.missing || c.isWord() && !isName(c):
		case kind != noLabel && t.label == noLabel:
			t.label, t.group, t.labelColumn = kind, group, c.column
			t.misplaced = b.sample.typeOf(c.column) != scalar.Text
		case kind == noLabel && (b.sample.typeOf(c.column) != scalar.Number || c.column <= b.sample.key() || t.numbers+len(t.others) == 0 && t.label == noLabel):
			t.others = append(t.others, c)
		}
	}
	return t
}
