package plan

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/tabular/tool"
)

// scope is the columns that one part of a query can name.
type scope struct {
	plan   *Plan
	names  []string
	fields []*field
	finder suggest.Finder
	// table is set in the scope of the table's rows. Its columns come first, and
	// their fields are made when they are first named.
	table *columnar.Table
	// unpivoted is set where naming a column of the table copies its cells.
	unpivoted bool
	// grouping is set in the scope of groups, and is the stage that makes them.
	grouping *groupStage
}

func tableScope(p *Plan) *scope {
	n := len(p.table.Columns)
	s := &scope{plan: p, names: make([]string, n), fields: make([]*field, n), table: p.table}
	for i, c := range p.table.Columns {
		s.names[i] = c.Name
	}
	return s
}

func (s *scope) add(f *field) {
	s.names, s.fields, s.finder = append(s.names, f.Name), append(s.fields, f), suggest.Finder{}
}

func (s *scope) field(i int) (*field, error) {
	if s.fields[i] != nil {
		return s.fields[i], nil
	}
	switch c := s.table.Columns[i]; {
	case s.unpivoted:
		if err := s.plan.reserve("unpivot", bytesPerCopiedCell*s.table.Len); err != nil {
			return nil, err
		}
		s.fields[i] = tableField(c, false)
	case s.table.Scoped: // a view builds those cells for one call
		s.fields[i] = tableField(c, false)
	default:
		s.fields[i] = lastingField(c)
	}
	return s.fields[i], nil
}

// place returns the position of the column with a name, or -1. If no column has
// that name, it returns the only one that has it as an alias.
func (s *scope) place(name string) int {
	if i := s.finder.Find(name, s.names); i >= 0 {
		return i
	}
	found := -1
	for i, f := range s.fields {
		var aliases []string
		if f != nil {
			aliases = f.Aliases
		} else {
			aliases = s.table.Columns[i].Aliases
		}
		if slices.ContainsFunc(aliases, func(alias string) bool { return suggest.SameName(alias, name) }) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

// find returns the column with a name, which stands at path in the query.
func (s *scope) find(name, path string) (*field, error) {
	if i := s.place(name); i >= 0 {
		return s.field(i)
	}
	if name == "" {
		return nil, mistake(tool.InvalidQuery, path, "A column is needed here. %s", suggest.Hint(name, s.names))
	}
	in := "the output, which has the group columns and then the aggregates"
	if s.table != nil {
		in = suggest.Name(s.plan.sheet.Name)
	}
	return nil, mistake(tool.UnknownColumn, path, "No column %s in %s. %s", suggest.Quote(name), in, s.advice(name))
}

func (s *scope) findAll(names []string, path string) ([]*field, error) {
	fields := make([]*field, len(names))
	for i, name := range names {
		var err error
		if fields[i], err = s.find(name, itemPath(path, i)); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// advice says what to send in place of a name that the scope does not have.
func (s *scope) advice(name string) string {
	q := s.plan.request
	isLater := func(as string) bool { return suggest.SameName(as, name) }
	switch {
	case slices.ContainsFunc(slices.Concat(q.Derive, q.Then), func(s Step) bool { return isLater(s.As) }) && s.table != nil,
		slices.ContainsFunc(q.Then, func(s Step) bool { return isLater(s.As) }),
		slices.ContainsFunc(q.Aggregates, func(a Aggregate) bool { return isLater(a.As) }):
		return `It is computed later. The order is "derive", "where", "group_by" and "aggregates", "then", "having", and a step may use only earlier ones.`
	case s.unpivoted && slices.ContainsFunc(q.Unpivot, isLater):
		return `"unpivot" turned it into rows: use "Column" and "Value".`
	case !s.isExpression(name):
		return suggest.Hint(name, s.names)
	case s.plan.options.Basic:
		return "Expressions are not read: use aggregates, and sum_product for one column times another."
	}
	return `Expressions are not read. Compute it with "derive" (for each row), "aggregates" or "then" (after aggregates), and use its "as" here.`
}

// isExpression reports whether name has an operator or a bracket beside the name
// of a column, as "Price - Cost" and "sum(Amount)" do.
func (s *scope) isExpression(name string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("+-*/×÷−()", r) })
	columns := 0
	for _, part := range parts[:min(len(parts), maxOperands)] {
		columns += scalar.OneIf(s.plan.columns.place(scalar.Trim(part)) >= 0 || s.place(scalar.Trim(part)) >= 0)
	}
	// "Amount (USD)" and "Order-Date" are more likely names.
	hasOperator := strings.ContainsAny(strings.ReplaceAll(name, " (", ""), "+*×÷(") || strings.Contains(name, " - ") || strings.Contains(name, " / ")
	return columns > 1 || (columns == 1 && hasOperator)
}

// isFiller reports whether name is a word such as "null", and no column's.
func (s *scope) isFiller(name string) bool { return lenient.IsNothing(name) && s.place(name) < 0 }

// meansAll reports whether name stands for no column in particular.
func (s *scope) meansAll(name string) bool {
	return (name == "*" && !slices.Contains(s.names, name)) || s.isFiller(name)
}
