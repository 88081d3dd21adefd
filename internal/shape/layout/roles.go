package layout

import (
	"slices"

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
	b.markTouchingTables()
	b.markNotesUnderTotal()
	b.markAmbiguousHeaders()
}

func (b *block) markDeclaredAndRuled() {
	for i := range b.lines {
		l := &b.lines[i]
		switch number := b.number(l.index); {
		case l.rows > 1 || !l.isData():
		case number <= b.frame.last && number > b.frame.last-b.frame.totalRows:
			l.set(columnar.RoleTotal, "is the Excel Table's row of totals")
		case l.ruled && b.sample.width > 1, i == 0 && b.row(l.index).isRuled():
			l.set(columnar.RoleUnused, "is a ruled line")
		}
	}
}

// isRecord reports whether the file declares a line to be one of its table's records.
func (b *block) isRecord(l *line) bool { return b.frame.records && b.number(l.index) <= b.frame.last }

// markAmbiguousHeaders marks the rows that are kept as data although they look like a header.
func (b *block) markAmbiguousHeaders() {
	for i := range b.lines {
		if l := &b.lines[i]; l.isData() && l.likeHeader && !b.isRecord(l) && (i > 0 || !b.frame.settled) {
			l.ambiguity, l.reason = mayBeHeader, "may be a header"
		}
	}
}

// hasRole reports whether any line has a role.
func (b *block) hasRole(role columnar.Role) bool {
	return slices.ContainsFunc(b.lines, func(l line) bool { return l.role == role })
}
