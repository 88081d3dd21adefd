package toolkit

import (
	"slices"

	"github.com/rowcall/rowcall/internal/engine/plan"
	spec "github.com/rowcall/rowcall/internal/tools/toolspec"
)

// QueryArgs returns the arguments of a query, with table as the field that names
// its table. The words come from the tables of package plan. A basic query has
// no steps, and none of the other advanced parts.
//
// Every request to a model pays for this schema, so each part is explained once.
// Cell values are strings, so that a long ID survives an SDK that holds numbers
// as float64.
func QueryArgs(table spec.Field, basic bool) *spec.Node {
	words := plan.VocabularyFor(basic)
	advanced := func(name string, node *spec.Node) spec.Field {
		if basic {
			return spec.Field{}
		}
		return spec.Optional(name, node)
	}
	fields := func(all ...spec.Field) *spec.Node {
		return spec.Object(slices.DeleteFunc(all, func(f spec.Field) bool { return f.Node == nil })...)
	}
	column, names := spec.Required("column", spec.String("")), spec.Array("", spec.String(""))
	order := func(description string) *spec.Node {
		n := spec.Object(column, spec.Optional("desc", spec.Boolean("")))
		n.Description = description
		return n
	}
	step := func(fn *spec.Node, more ...spec.Field) *spec.Node {
		return spec.Object(append([]spec.Field{spec.Required("as", spec.String("")), spec.Required("fn", fn)}, more...)...)
	}
	operands := spec.Optional("of", spec.Array("", spec.Object(spec.Optional("column", spec.String("")), spec.Optional("value", spec.String("")))))

	return fields(
		table,
		advanced("totals", spec.Boolean("Query the sheet's own total rows, not its data.")),
		advanced("unpivot", spec.Array("Columns, such as months, to turn into rows of Column and Value.", spec.String(""))),
		advanced("derive", spec.Array("New columns for each row of the table, before where and grouping. Operands: columns or constant values. *_between: start, end.",
			step(oneOf(words.RowFunctions), operands))),
		spec.Optional("where", conditions("All must hold. Text ignores case.", words.Operators, true)),
		spec.Optional("select", spec.Array("Columns to return; all by default. Not with group_by or aggregates.", spec.String(""))),
		spec.Optional("distinct", spec.Boolean("")),
		spec.Optional("group_by", spec.Array("", spec.Object(column, spec.Optional("by", oneOf(words.Buckets)), spec.Optional("as", spec.String(""))))),
		spec.Optional("aggregates", spec.Array("Over all matching rows, or each group. Never do arithmetic yourself.", fields(
			spec.Required("fn", oneOf(words.Aggregates)),
			spec.Optional("column", spec.String("None to count rows.")),
			spec.Optional("other_column", spec.String("")),
			advanced("p", spec.Number("For percentile: 0 to 100.")),
			spec.Optional("as", spec.String("Output name; default like sum_Amount.")),
			spec.Optional("where", conditions("", words.Operators, false)),
		))),
		advanced("then", spec.Array("New columns for each row of the result, grouped or not: ratios of sums, shares, growth, ranks. Filter them with having.", step(
			spec.String(words.WindowFunctions.Hints(), slices.Concat(words.WindowFunctions, words.RowFunctions).Names()...), operands,
			spec.Optional("within", spec.Array("Compute apart for each value of these.", spec.String(""))),
			spec.Optional("along", order("Row order; by default time or sheet order.")),
		))),
		spec.Optional("having", conditions("On output names.", words.Operators, false)),
		spec.Optional("order_by", spec.Array("Output names, if grouped.", order(""))),
		advanced("limit_per", spec.Object(spec.Required("rows", spec.Integer("Top rows for each value of within.")), spec.Required("within", names))),
		Limit(), Offset(),
	)
}

func oneOf(words plan.Words) *spec.Node { return spec.String(words.Hints(), words.Names()...) }

// Limit returns the argument that bounds a result's rows.
func Limit() spec.Field {
	return spec.Optional("limit", spec.Integer("Most rows to return; 0 for the default."))
}

// Offset returns the argument that pages through a result.
func Offset() spec.Field { return spec.Optional("offset", spec.Integer("Rows to skip.")) }

// conditions returns a list of tests, each of which may be an OR of tests.
// Only one list in a schema needs to be explained.
func conditions(description string, operators plan.Words, explained bool) *spec.Node {
	test := func(field func(string, *spec.Node) spec.Field, explained bool) []spec.Field {
		return []spec.Field{
			field("column", spec.String("")),
			field("op", spec.String(when(explained, operators.Hints()), operators.Names()...)),
			spec.Optional("value", spec.String(when(explained, "Like 1200.5, 2026-01-31, 2026-01 or 2026 (all of it), today, last month, next 30 days."))),
			spec.Optional("values", spec.Array(when(explained, "For in, not_in, between (inclusive)."), spec.String(""))),
			spec.Optional("other_column", spec.String(when(explained, "In place of value."))),
		}
	}
	either := spec.Optional("any", spec.Array(when(explained, "An OR, in place of the other keys."), spec.Object(test(spec.Required, false)...)))
	return spec.Array(description, spec.Object(append(test(spec.Optional, explained), either)...))
}

func when(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}
