package layout

import "github.com/rowcall/rowcall/internal/table/columnar"

// line is one row of a table's body with its role, or a run of plain rows.
type line struct {
	index, rows int // of its first row, and how many it has
	gap         bool
	unusual     bool // it may be something other than data
	shape            // of an unusual line
	role        columnar.Role
	reason      string
	ambiguity   ambiguity
	// heads is the index after the rows of a total that stands above them, or else 0.
	heads int
	// mayBeData marks a total that has a name like any other row's, and that only
	// arithmetic tells from data.
	mayBeData bool
}

// shape is what the later stages ask of every unusual row. It is worked out
// once, so that they need not unpack the row again.
type shape struct {
	ruled      bool // see [row.isRuled]
	loneText   bool // see [row.isLoneText]
	onlyLabel  bool // see [block.holdsOnlyLabel]
	likeHeader bool // see [block.mayBeHeader]
}

func (b *block) shapeOf(r *row) shape {
	return shape{ruled: r.isRuled(), loneText: r.isLoneText(), onlyLabel: b.holdsOnlyLabel(r), likeHeader: b.mayBeHeader(r)}
}

// ambiguity says what a row that is kept as data may really be.
type ambiguity uint8

const (
	unambiguous ambiguity = iota
	mayBeTotal
	mayBeHeader
	mayBeText // the label of a section, or a note
)

func (l *line) isData() bool { return l.role == columnar.RoleData }

func (l *line) set(role columnar.Role, reason string) {
	l.role, l.reason, l.ambiguity = role, reason, unambiguous
}
