package tabular

import (
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// ruledColumns is the columns of one table, as a rule divides them.
type ruledColumns struct {
	scope  *columnar.Column   // nil if the table is open to all
	hidden []*columnar.Column // those that Hide names or Show leaves out
	shown  map[*columnar.Column]bool
}

func (rc ruledColumns) shows(c *columnar.Column) bool { return rc.shown[c] }

// chooseColumns decides which of t's columns callers see.
func (r *Rule) chooseColumns(t *columnar.Table, headers headers) (rc ruledColumns, err error) {
	if err := r.checkNames(t); err != nil {
		return rc, err
	}
	if !r.Open {
		if rc.scope, err = r.scopeIn(t); err != nil {
			return rc, err
		}
	}
	rc.shown = map[*columnar.Column]bool{}
	first, last := headers.span(t, rc.scope)
	for _, c := range t.Columns {
		switch {
		case r.hides(c) || !r.lists(c):
			rc.hidden = append(rc.hidden, c)
		case isSection(c):
			rc.shown[c] = r.showsSection(t, c, rc.scope)
		default:
			rc.shown[c] = first <= c.SheetColumn && c.SheetColumn <= last
		}
	}
	if r.Show != nil && !slices.ContainsFunc(t.Columns, rc.shows) {
		return rc, fmt.Errorf("table %q has none of the columns to show", t.Name)
	}
	return rc, nil
}

// checkNames reports a hidden column that is gone, since it may be there under
// another name, and a shown column that could be either of two.
func (r *Rule) checkNames(t *columnar.Table) error {
	for _, name := range r.Hide {
		if !slices.ContainsFunc(t.Columns, func(c *columnar.Column) bool { return suggest.SameName(c.Name, name) }) {
			return fmt.Errorf("table %q has no column %q to hide", t.Name, name)
		}
	}
	for _, c := range t.Columns {
		if header := columnar.Unrepeated(c.Name); !r.lists(c) && !r.hides(c) && hasName(r.Show, header) {
			return fmt.Errorf("table %q has both %q and %q; name the second in Show or in Hide", t.Name, header, c.Name)
		}
	}
	return nil
}

// scopeIn finds the scope column. If its header is repeated, either column could
// be the one that says who owns a row, so the host must hide the other by name.
func (r *Rule) scopeIn(t *columnar.Table) (*columnar.Column, error) {
	var found []*columnar.Column
	for _, c := range t.Columns {
		if c.Name == r.ScopeColumn || (headedAs(c, r.ScopeColumn) && !slices.Contains(r.Hide, c.Name)) {
			found = append(found, c)
		}
	}
	switch {
	case len(found) > 1:
		return nil, fmt.Errorf("table %q has both %q and %q; hide the one that is not the scope", t.Name, found[0].Name, found[1].Name)
	case len(found) == 0 || !suggest.SameName(found[0].Name, r.ScopeColumn):
		return nil, fmt.Errorf("table %q has no column %q to scope by", t.Name, r.ScopeColumn)
	case isSection(found[0]):
		return nil, fmt.Errorf("column %q of table %q is made from section labels, which only suggest who owns a row; type the ID in each row", found[0].Name, t.Name)
	}
	return found[0], nil
}

// showsSection reports whether callers may see a column of section labels, given
// the columns in which they were typed. A label in the scope column may be
// another caller's ID, so only Show can reveal those.
func (r *Rule) showsSection(t *columnar.Table, section, scope *columnar.Column) bool {
	return !slices.ContainsFunc(t.Columns, func(c *columnar.Column) bool {
		if isSection(c) || !slices.Contains(section.SectionFrom, c.SheetColumn) {
			return false
		}
		if c == scope {
			return r.hides(c) || r.Show == nil
		}
		return r.hides(c) || !r.lists(c)
	})
}

func (r *Rule) holdsNothingBack() bool { return r.Open && r.Show == nil && len(r.Hide) == 0 }

// lists reports whether the rule has no Show, or names c there.
func (r *Rule) lists(c *columnar.Column) bool { return r.Show == nil || hasName(r.Show, c.Name) }

func (r *Rule) hides(c *columnar.Column) bool {
	return slices.ContainsFunc(r.Hide, func(name string) bool { return headedAs(c, name) })
}

// hasName reports whether names holds name, whatever its letter case or spacing.
func hasName(names []string, name string) bool { return suggest.Find(name, names) >= 0 }

// headedAs reports whether c has this name, or is a repeat of it.
func headedAs(c *columnar.Column, name string) bool {
	return suggest.SameName(c.Name, name) || suggest.SameName(columnar.Unrepeated(c.Name), name)
}

func isSection(c *columnar.Column) bool { return len(c.SectionFrom) > 0 }
