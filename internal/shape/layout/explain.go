package layout

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// explain returns the role of every row, as runs.
func (b *block) explain() []columnar.RowRole {
	var roles []columnar.RowRole
	add := func(a *area, first, end int, role role, reason string) {
		switch n := len(roles); {
		case first == end:
		case n > 0 && roles[n-1].Role == publicRoles[role] && roles[n-1].Reason == reason && a == b.area:
			roles[n-1].Last = a.number(end - 1)
		default:
			roles = append(withRoom(roles), columnar.RowRole{First: a.number(first), Last: a.number(end - 1), Role: publicRoles[role], Reason: reason})
		}
	}
	add(b.area, b.start, b.titlesEnd(), roleTitle, "stands above the table")
	add(b.area, b.titlesEnd(), b.body, roleHeader, b.headerReason())
	first := b.body // of the lines that have the same role and reason
	for i, l := range b.lines {
		if i+1 == len(b.lines) || b.lines[i+1].role != l.role || b.lines[i+1].reason != l.reason {
			add(b.area, first, l.index+l.rows, l.role, l.reason)
			first = l.index + l.rows
		}
	}
	// Loose cells may stand beside rows of the table, which then have two roles.
	for _, loose := range b.loose {
		for i := loose.start; i < loose.end; i++ {
			add(loose.area, i, i+1, b.roleOfLoose(loose), "has loose cells that are in no table")
		}
	}
	if len(b.loose) > 0 {
		slices.SortStableFunc(roles, func(x, y columnar.RowRole) int { return cmp.Compare(x.First, y.First) })
	}
	return roles
}

func (b *block) headerReason() string {
	switch {
	case b.given:
		return "is named by the options"
	case b.declaration.last > 0:
		return "is declared by the file"
	case b.sample.allText():
		return "is the first row that spans a table of text"
	}
	return "is unlike the values below it"
}
