// Package recipe prepares one table from others, so that a model can answer
// from it with a query that joins nothing.
//
// A [Recipe] is plain data, which can be stored as JSON. Its steps stack similar
// tables, add columns from another table by a key, and derive, unpivot, filter,
// rename or keep columns and rows. [New] gives a recipe its inputs, and returns a
// [tabular.Provider] that follows their versions.
package recipe

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/query"
)

// Recipe says how to make one table. Names of tables and columns may differ
// from the sources' in letter case and spacing.
type Recipe struct {
	// Name names the table, and the source that holds it. It is required.
	Name string
	// Description tells a model what the table holds.
	Description string
	// From is the table to start with. It is left zero if the first step is a [Stack].
	From  Table
	Steps []Step
}

// Table names a table of one of a recipe's inputs.
type Table struct {
	// Input is the key of a provider in the map that [New] is given.
	Input string `json:"input"`
	// Table may be left empty if the input has only one. It may be "All tabs".
	Table string `json:"table,omitempty"`
	// Label is what a [Stack] writes in this table's rows. By default it is the
	// table's name or, where that does not tell the tables apart, the source's.
	Label string `json:"label,omitempty"`
}

// Step is one change to the table. Exactly one of its fields is set.
type Step struct {
	Stack  *Stack
	Enrich *Enrich

	// Derive, Unpivot and Filter work as the Derive, Unpivot and Where of a [query.Query] do.
	Derive  []query.Step
	Unpivot []string
	Filter  *query.Condition

	// Rename maps the names of columns to new names.
	Rename map[string]string
	// Keep lists the columns to keep, in their new order.
	Keep []string
}

// Stack puts tables end to end, after the table so far if there is one. Columns
// are matched by name, and a new first column says where each row came from.
type Stack struct {
	Tables []Table `json:"tables"`
	// Column names the new column. The default is "Source".
	Column string `json:"column,omitempty"`
	// AllowMissing lets a table lack a column that another has, which is then
	// empty in its rows. By default that is an error, because a column that
	// someone has renamed would drop out of every sum.
	AllowMissing bool `json:"allow_missing,omitzero"`
}

// Enrich adds columns from the row of another table that has the same key, as
// XLOOKUP does. Keys match as text does in a query, so letter case matters only
// in a case-sensitive column.
//
// A key that the other table repeats is an error, so rows never multiply. A row
// with no match gets empty cells, and a note on each answer counts such rows.
type Enrich struct {
	From Table `json:"from"`
	// Key is a column of the table so far, and OtherKey the column of From that
	// it must equal. OtherKey has the same name by default.
	Key      string `json:"key"`
	OtherKey string `json:"other_key,omitempty"`
	// Columns lists the columns to add. The default is all that have a header, except OtherKey.
	Columns []string `json:"columns,omitempty"`
	// Rename gives new names to some of the added columns.
	Rename map[string]string `json:"rename,omitempty"`
}

// Inputs returns the names of the inputs that the recipe reads, each once, in order of first use.
func (r *Recipe) Inputs() (names []string) {
	for _, t := range r.tables() {
		if !slices.Contains(names, t.Input) {
			names = append(names, t.Input)
		}
	}
	return names
}

// tables returns every table that the recipe reads.
func (r *Recipe) tables() (tables []Table) {
	if r.From != (Table{}) {
		tables = append(tables, r.From)
	}
	for _, step := range r.Steps {
		if step.Stack != nil {
			tables = append(tables, step.Stack.Tables...)
		}
		if step.Enrich != nil {
			tables = append(tables, step.Enrich.From)
		}
	}
	return tables
}

// kinds returns the JSON key of each field that is set.
func (s *Step) kinds() (kinds []string) {
	for _, field := range []struct {
		kind string
		set  bool
	}{
		{"stack", s.Stack != nil}, {"enrich", s.Enrich != nil}, {"derive", len(s.Derive) > 0}, {"unpivot", len(s.Unpivot) > 0},
		{"filter", s.Filter != nil}, {"rename", len(s.Rename) > 0}, {"keep", len(s.Keep) > 0},
	} {
		if field.set {
			kinds = append(kinds, field.kind)
		}
	}
	return kinds
}

// check reports what is wrong with the recipe whatever its inputs hold.
func (r *Recipe) check() error {
	switch {
	case scalar.Trim(r.Name) == "":
		return errors.New("it has no name")
	case r.From == (Table{}) && (len(r.Steps) == 0 || r.Steps[0].Stack == nil):
		return errors.New(`it has no table to start with; give it "from", or make its first step a stack`)
	case slices.Contains(r.Inputs(), ""):
		return errors.New("one of its tables names no input")
	}
	for i, step := range r.Steps {
		switch kinds := step.kinds(); {
		case len(kinds) != 1:
			return fmt.Errorf("step %d must do exactly one of stack, enrich, derive, unpivot, filter, rename and keep, and it does %d", i+1, len(kinds))
		case step.Stack != nil && len(step.Stack.Tables) == 0:
			return fmt.Errorf("step %d stacks no tables", i+1)
		case step.Enrich != nil && step.Enrich.Key == "":
			return fmt.Errorf("step %d has no key", i+1)
		}
	}
	return nil
}
