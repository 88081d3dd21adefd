package lookup

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// compiler turns the parts of a request into those of a query.
type compiler struct {
	*Lookup
	sheet *sheet
	notes []string
}

func (c *compiler) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.notes, note) {
		c.notes = append(c.notes, note)
	}
}

func (c *compiler) filter(ctx context.Context, asked []query.Condition) ([]query.Condition, error) {
	if len(asked) == 0 {
		return nil, mistake(tool.InvalidQuery, "filter", "A lookup needs at least one condition. Filter by %s.", suggest.List(c.config.Filterable))
	}
	filter := make([]query.Condition, len(asked))
	for i, test := range asked {
		if field, err := c.check(&test); err != nil {
			err.Path = fmt.Sprintf("filter[%d].%s", i, field)
			return nil, err
		}
		if slices.ContainsFunc(test.Values, isBlank) {
			// A model may have sent it as filler, so the answer says how it was read.
			c.note("An empty value matches the rows where %s is empty.", suggest.Name(test.Column))
			if test.Op == query.OpContains {
				test.Op = query.OpEq
			}
		}
		filter[i] = c.acrossTypes(ctx, test)
	}
	return filter, nil
}

func isBlank(v tabular.Value) bool { return scalar.Trim(v.String()) == "" }

// check settles a condition's column and operator, or says which field is wrong.
func (c *compiler) check(test *query.Condition) (field string, err *tool.Error) {
	test.Op = cmp.Or(test.Op, query.OpEq)
	simple := test.OtherColumn == "" && test.All == nil && test.Any == nil && test.Not == nil
	if !simple || (test.Op != query.OpEq && test.Op != query.OpIn && test.Op != query.OpContains) {
		return "op", &tool.Error{Code: tool.InvalidQuery, Message: `A lookup tests a column against values, with "eq", "in" or "contains".`}
	}
	at := suggest.Find(test.Column, c.sheet.names)
	if at < 0 {
		return "column", &tool.Error{Code: tool.UnknownColumn, Message: noColumn(test.Column, c.config.Filterable)}
	}
	if test.Column = c.sheet.names[at]; !slices.Contains(c.config.Filterable, test.Column) {
		return "column", &tool.Error{Code: tool.NotFilterable, Message: fmt.Sprintf(
			"This lookup cannot filter by %s. Filter by %s.", suggest.Quote(test.Column), suggest.List(c.config.Filterable))}
	}
	if len(test.Values) == 0 {
		return "value", &tool.Error{Code: tool.InvalidQuery, Message: `Give a "value", or "values" for "in". An empty string matches empty cells.`}
	}
	if len(test.Values) > 1 && test.Op != query.OpIn {
		return "values", &tool.Error{Code: tool.InvalidQuery, Message: fmt.Sprintf(`%q takes one value. For several whole values, use "in".`, test.Op)}
	}
	return "", nil
}

func noColumn(name string, names []string) string {
	return "No column " + suggest.Quote(name) + ". " + suggest.Hint(name, names)
}

// columns returns the columns to select, or nil for all.
func (c *compiler) columns(asked []string) ([]string, error) {
	if len(asked) == 0 || (len(asked) == 1 && asked[0] == "*" && !slices.Contains(c.recorded, "*")) {
		if n := len(c.sheet.gone); n > 0 { // unnamed, since they may have been hidden
			c.note("Left out: %d of this lookup's columns, which the sheet no longer has.", n)
		}
		return nil, nil
	}
	var columns []string
	for i, name := range asked {
		switch at := suggest.Find(name, c.sheet.names); {
		case slices.Contains(c.sheet.gone, name), at < 0 && suggest.Find(name, c.sheet.gone) >= 0:
			c.note("Left out: the column %s, which the sheet no longer has.", suggest.Quote(name))
		case at < 0:
			return nil, mistake(tool.UnknownColumn, fmt.Sprintf("columns[%d]", i), "%s", noColumn(name, c.sheet.names))
		case !slices.Contains(columns, c.sheet.names[at]):
			columns = append(columns, c.sheet.names[at])
		}
	}
	if columns == nil {
		return nil, mistake(tool.ColumnsChanged, "columns", "The sheet no longer has any of these columns. It has %s.", suggest.List(c.sheet.names))
	}
	return columns, nil
}
