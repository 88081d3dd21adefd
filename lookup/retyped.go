package lookup

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// acrossTypes keeps a test working after data entry has changed the type of its
// column, so that it finds the cells that it would have found before.
func (c *compiler) acrossTypes(ctx context.Context, test query.Condition) query.Condition {
	column, was := c.sheet.column(test.Column), scalar.Type(c.config.Recorded.column(test.Column).Type)
	if column.Type == was || test.Op == query.OpContains || (test.Op == query.OpEq && len(test.Values) != 1) {
		return test
	}
	if column.Type == scalar.Text {
		if others := otherSpellings(column, was, test.Values); others != nil {
			return query.In(test.Column, slices.Concat(test.Values, others)...)
		}
		return test
	}
	// A value that the column can no longer hold is not an error: it matches nothing.
	dataset := c.sheet.dataset(c.sheet.table)
	test.Values = slices.DeleteFunc(slices.Clone(test.Values), func(v tabular.Value) bool {
		_, err := query.Run(ctx, dataset, query.Query{Where: query.Eq(test.Column, v), Select: []string{test.Column}, Limit: 1})
		return errors.Is(err, tool.TypeMismatch)
	})
	if len(test.Values) == 0 {
		return query.And(query.IsEmpty(test.Column), query.NotEmpty(test.Column))
	}
	return test
}

// otherSpellings returns the texts in a column that, read as its former type,
// equal one of values: "$3.50" for 3.5 or for "$3.5", but not for "€3.5".
func otherSpellings(column *columnar.Column, was scalar.Type, values []tabular.Value) []tabular.Value {
	wanted := map[reading]bool{}
	for _, v := range values {
		if r, ok := readAs(was, scalar.Trim(v.String()), scalar.Convention{}); ok {
			wanted[r] = true
		}
	}
	var spellings []tabular.Value
	seen := map[string]bool{}
	column.Cells().EachText(func(text string, _ int) bool {
		if r, ok := readAs(was, text, column.Convention); ok && (wanted[r] || wanted[reading{value: r.value}]) && !seen[text] {
			seen[text], spellings = true, append(spellings, tabular.Value(scalar.NewValue(scalar.Text, text)))
		}
		return len(wanted) > 0
	})
	return spellings
}

// reading is a value in a form that is the same for all its spellings.
type reading struct{ value, unit string }

// readAs reads text as a value of type t. It reports false for a code such as
// 007, and for a date that could be read two ways.
func readAs(t scalar.Type, text string, known scalar.Convention) (r reading, ok bool) {
	switch t {
	case scalar.Boolean:
		b, ok := scalar.ParseBool(text)
		return reading{value: strconv.FormatBool(b)}, ok
	case scalar.Number:
		n, ok := scalar.ParseQuantity(text, cmp.Or(known.Mark, scalar.Point))
		if !ok && known.Mark == 0 {
			n, ok = scalar.ParseQuantity(text, scalar.Comma)
		}
		return reading{string(n.Append(nil)), n.Unit}, ok && !n.Rounded && n.Shape != scalar.Code
	}
	m, ok := known.Notation.ParseMoment(text, cmp.Or(known.Order, scalar.DayFirst))
	if !ok && known.Order == 0 {
		m, ok = known.Notation.ParseMoment(text, scalar.MonthFirst)
	}
	return reading{value: strconv.FormatInt(m.Micros, 10)}, ok && (m.Evidence != scalar.Ambiguous || known.Order != 0)
}
