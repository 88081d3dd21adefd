package layout

import (
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// role is what a row is to its table.
type role uint8

const (
	roleData role = iota
	roleHeader
	roleTitle
	roleSection
	roleTotal
	roleNote
	roleUnused
)

var publicRoles = [...]columnar.Role{
	columnar.RoleData, columnar.RoleHeader, columnar.RoleTitle, columnar.RoleSection, columnar.RoleTotal, columnar.RoleNote, columnar.RoleUnused,
}

// ambiguity says what a row that is kept as data may really be.
type ambiguity uint8

const (
	unambiguous ambiguity = iota
	mayBeTotal
	mayBeHeader
	mayBeText // the label of a section, or a note
)

// line is one row of a table's body with its role, or a run of plain rows.
type line struct {
	index, rows int // of its first row, and how many it has
	reason      string
	// heads is the index after the rows of a total that stands above them, or else 0.
	heads int
	// unpacked is the row of an unusual line, if it is small enough to keep.
	unpacked  *row
	role      role
	ambiguity ambiguity
	gap       bool // blank rows stand above it
	// mayBeData marks a total that has a name like any other row's, and that only
	// arithmetic tells from data.
	mayBeData bool

	// The later stages ask these of every unusual line. For a plain one they are false.
	unusual    bool
	ruled      bool // see [row.isRuled]
	loneText   bool // see [row.isLoneText]
	onlyLabel  bool // see [block.holdsOnlyLabel]
	likeHeader bool // see [block.mayBeHeader]
	labelled   bool // one of its cells may be a total's label
}

// unusualLine returns the line of an unusual row. For wordsAreUsual, see [scanner].
func (b *block) unusualLine(r *row, wordsAreUsual bool) line {
	const mostCellsKept = 4
	l := line{
		unusual: true, ruled: r.isRuled(), loneText: r.isLoneText(), onlyLabel: b.holdsOnlyLabel(r),
		likeHeader: (r.afterGap || !wordsAreUsual) && b.mayBeHeader(r),
		labelled:   r.any(func(c cell) bool { return totals.MayBeLabel(c.Text) }),
	}
	if len(r.cells) <= mostCellsKept {
		l.unpacked = r
	}
	return l
}

// rowOf returns the first row of a line.
func (b *block) rowOf(l *line) *row {
	if l.unpacked != nil {
		return l.unpacked
	}
	return b.row(l.index)
}

func (b *block) lastRowOf(l *line) *row {
	if l.rows == 1 {
		return b.rowOf(l)
	}
	return b.row(l.index + l.rows - 1)
}

func (l *line) isData() bool { return l.role == roleData }

func (l *line) set(to role, reason string) { l.role, l.reason, l.ambiguity = to, reason, unambiguous }
