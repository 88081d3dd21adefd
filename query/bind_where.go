package query

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/tabular/tool"
)

// These stop a Go value that refers to itself. The JSON form has lower limits.
const (
	maxBoundDepth = 1_000
	maxBoundTests = 1_000_000
)

// clause binds one where or having to the columns of a scope.
type clause struct {
	*execution
	scope *scope
	tests int
	uses  []use
}

// use is one test's use of a column of the table.
type use struct {
	*field
	skipsStrays bool
	equates     bool // it takes the spellings of a text as one
}

// bound is a condition that is ready to run.
type bound struct {
	eval.Filter
	words string
	joins bool // its words need brackets among others
}

// filter returns those of rows that pass c, and c in words.
func (e *execution) filter(s *scope, rows *eval.Rows, c *Condition, path string) (*eval.Rows, string, error) {
	if c.parts() == 0 {
		return rows, "", nil
	}
	conditions := []Condition{*c}
	if c.parts() == 1 && c.All != nil {
		conditions = c.All
	}
	cl := &clause{execution: e, scope: s}
	all := make([]bound, len(conditions))
	// A row that passes these could have passed, were all its cells known.
	hopeful := make([]eval.Filter, len(conditions))
	for i := range conditions {
		earlier := len(cl.uses)
		var err error
		if all[i], err = cl.bind(&conditions[i], itemPath(path, i), 1); err != nil {
			return nil, "", err
		}
		chances := []eval.Filter{all[i].Filter}
		for _, u := range cl.uses[earlier:] {
			if len(u.cells.Errors) > 0 || (u.skipsStrays && len(u.cells.Invalid) > 0) {
				chances = append(chances, eval.Not(u.column.Valid()))
			}
		}
		hopeful[i] = eval.Or(chances...)
	}
	whole := joined(all, " and ", eval.And)
	passed := rows.Where(e.ctx, whole.Filter)
	e.noteTested(cl.uses, rows, eval.And(hopeful...), passed)
	return passed, whole.words, nil
}

// parts counts the forms that c takes, of which a sound one has at most one.
func (c *Condition) parts() int {
	n := 0
	for _, set := range [...]bool{c.isTest(), len(c.All) > 0, c.Any != nil, c.Not != nil} {
		if set {
			n++
		}
	}
	return n
}

func (c *Condition) isTest() bool {
	return c.Column != "" || c.Op != "" || c.OtherColumn != "" || len(c.Values) > 0
}

func (cl *clause) bind(c *Condition, path string, depth int) (bound, error) {
	cl.tests++
	switch {
	case depth > maxBoundDepth || cl.tests > maxBoundTests:
		root, _, _ := strings.Cut(path, "]")
		return bound{}, mistake(tool.LimitExceeded, root+"]", "The conditions are too many, or nested too deeply.")
	case cl.ctx.Err() != nil:
		return bound{}, cl.ctx.Err()
	case c.parts() > 1:
		return bound{}, mistake(tool.InvalidQuery, path, `A condition is one test of a column, or "any", or "all", or "not". Make each an item of its own.`)
	case c.isTest():
		return cl.bindTest(c, path)
	case c.Not != nil:
		inner, err := cl.bind(c.Not, path+".not", depth+1)
		if inner.words == "" {
			inner.words = "always"
		}
		return bound{Filter: eval.Not(inner.Filter), words: "not (" + inner.words + ")"}, err
	case c.Any == nil:
		all, err := cl.bindEach(c.All, path+".all", depth)
		return joined(all, " and ", eval.And), err
	case len(c.Any) == 0:
		return bound{}, mistake(tool.InvalidQuery, path+".any", `"any" needs at least one condition.`)
	}
	alternatives, err := cl.bindEach(c.Any, path+".any", depth)
	if slices.ContainsFunc(alternatives, func(b bound) bool { return b.words == "" }) {
		return bound{}, err // one of them passes every row
	}
	return joined(alternatives, " or ", eval.Or), err
}

func (cl *clause) bindEach(conditions []Condition, path string, depth int) ([]bound, error) {
	all := make([]bound, len(conditions))
	for i := range conditions {
		var err error
		if all[i], err = cl.bind(&conditions[i], itemPath(path, i), depth+1); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func joined(parts []bound, word string, join func(...eval.Filter) eval.Filter) bound {
	parts = slices.DeleteFunc(parts, func(b bound) bool { return b.words == "" })
	if len(parts) == 1 {
		return parts[0]
	}
	filters, words := make([]eval.Filter, len(parts)), make([]string, len(parts))
	for i, part := range parts {
		if filters[i], words[i] = part.Filter, part.words; part.joins {
			words[i] = "(" + part.words + ")"
		}
	}
	return bound{join(filters...), listWords(words, word, 12), true}
}

// used records a test's use of a field, for the notes.
func (cl *clause) used(u use) {
	if u.cells != nil {
		cl.uses = append(cl.uses, u)
	}
}
