package layout

import "slices"

// assignRoles decides what each line of the body is. Lines start as data, and
// each step looks only at those that are still data.
func (b *block) assignRoles() {
	if b.declaration.allData {
		return
	}
	b.markDeclaredAndRuled()
	b.markNotes()
	b.markUnused()
	b.markSections()
	b.markTotals()
	b.markTotalBesideRecord()
	b.markNotesUnderTotal()
	b.markAmbiguousHeaders()
}

func (b *block) markDeclaredAndRuled() {
	for i := range b.lines {
		l := &b.lines[i]
		switch d := &b.declaration; {
		case l.rows > 1 || !l.isData():
		case d.totalRows > 0 && b.number(l.index) <= d.last && b.number(l.index) > d.last-d.totalRows:
			l.set(roleTotal, "is the Excel Table's row of totals")
		case l.ruled && b.sample.width > 1, i == 0 && b.row(l.index).isRuled():
			l.set(roleUnused, "is a ruled line")
		}
	}
}

// isRecord reports whether the file declares a line to be one of its table's records.
func (b *block) isRecord(l *line) bool {
	return b.declaration.records && b.number(l.index) <= b.declaration.last
}

// markAmbiguousHeaders marks the rows that are kept as data although they look like a header.
func (b *block) markAmbiguousHeaders() {
	for i := range b.lines {
		if l := &b.lines[i]; l.isData() && l.likeHeader && !b.isRecord(l) && (i > 0 || !b.declaration.hasOptions) {
			l.ambiguity, l.reason = mayBeHeader, "may be a header"
		}
	}
}

// hasRole reports whether any line has a role.
func (b *block) hasRole(role role) bool {
	return slices.ContainsFunc(b.lines, func(l line) bool { return l.role == role })
}
