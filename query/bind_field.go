package query

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/engine/operand"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/tabular/tool"
)

// field is a column that a query can name: the table's, or one of its own output.
type field struct {
	// Spec is the column as a result shows it. For a bucket with labels, its
	// Type is text, while that of column is the type of the buckets' keys.
	columnar.Spec
	column *eval.Column
	// cells is set for a column of the table.
	cells *columnar.Cells
	by    Bucket
}

func (f *field) words() string { return suggest.Name(f.Name) }

// needOrder refuses a column whose cells have no true order.
func (f *field) needOrder(path string) error {
	if f.Unordered == "" {
		return nil
	}
	return mistake(tool.TypeMismatch, path, "%s is kept as text, so it cannot be ordered, compared by size or added up. %s", f.words(), f.Unordered)
}

// as returns the field's column if it has one of the given types, and otherwise
// an error that says what the caller needs. A column with no filled cell has
// whatever type is asked of it.
func (f *field) as(path, needs string, types ...scalar.Type) (*eval.Column, error) {
	if slices.Contains(types, f.Type) {
		return f.column, nil
	}
	if err := f.needOrder(path); err != nil {
		return nil, err
	}
	if f.Type == scalar.Text && len(f.cells.Strings.Bytes) == 0 {
		return eval.NewColumn(index.Of(columnar.NewBuilder(types[0], f.cells.Len).Finish(), false)), nil
	}
	return nil, mistake(tool.TypeMismatch, path, "%s, but %s holds %s.", needs, f.words(), operand.Plural(f.Type))
}

// scope is the columns that one part of a query can name.
type scope struct {
	names  []string
	fields []*field
	finder suggest.Finder
	// table, if set, fills in fields as they are named.
	table *columnar.Table
}

func tableScope(table *columnar.Table) *scope {
	s := &scope{names: make([]string, len(table.Columns)), fields: make([]*field, len(table.Columns)), table: table}
	for i, c := range table.Columns {
		s.names[i] = c.Name
	}
	return s
}

func (s *scope) field(i int) *field {
	if s.fields[i] == nil {
		c := s.table.Columns[i]
		s.fields[i] = &field{Spec: c.Spec, cells: c.Cells(), column: eval.NewColumn(index.Of(c.Cells(), c.CaseSensitive))}
		s.fields[i].column.Lasting = !s.table.Scoped // a view builds those cells for one call
	}
	return s.fields[i]
}

// find returns the column with a name, which stands at path.
func (s *scope) find(name, path string) (*field, error) {
	switch i := s.finder.Find(name, s.names); {
	case i >= 0:
		return s.field(i), nil
	case name == "":
		return nil, mistake(tool.InvalidQuery, path, "A column is needed here. %s", suggest.Hint(name, s.names))
	case s.table == nil:
		return nil, mistake(tool.UnknownColumn, path, "No column %s in the output, which has the group columns and then the aggregates. %s",
			suggest.Quote(name), suggest.Hint(name, s.names))
	}
	advice := ""
	if strings.ContainsAny(name, "*+(") {
		advice = " Expressions are not read: use aggregates, and sum_product for one column times another."
	}
	return nil, mistake(tool.UnknownColumn, path, "No column %s in %s. %s%s", suggest.Quote(name), suggest.Name(s.table.Name), suggest.Hint(name, s.names), advice)
}

// isFiller reports whether name is a word such as "null", and no column's.
func (s *scope) isFiller(name string) bool {
	return lenient.IsNothing(name) && s.finder.Find(name, s.names) < 0
}

// meansAll reports whether name stands for no column in particular.
func (s *scope) meansAll(name string) bool {
	return (name == "*" && !slices.Contains(s.names, name)) || s.isFiller(name)
}

// itemPath returns the path of an item in a list.
func itemPath(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

// unknownWord is the error for an op, a function or a bucket that is not one of known.
func unknownWord[Word ~string](path, kind string, word Word, known []Word) error {
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	if word == "" {
		return mistake(tool.InvalidQuery, path, "%q is missing. Use one of %s.", kind, suggest.List(names))
	}
	return mistake(tool.InvalidQuery, path, "No %s %s. Use one of %s.", kind, suggest.Quote(string(word)), suggest.List(names))
}
