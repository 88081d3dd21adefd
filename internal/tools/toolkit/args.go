package toolkit

import spec "github.com/rowcall/rowcall/internal/tools/toolspec"

// QueryArgs returns the arguments of a query, with table as the field that
// names its table. Cell values are strings, so that a long ID survives an SDK
// that holds numbers as float64.
func QueryArgs(table spec.Field) *spec.Node {
	column := spec.Required("column", spec.String(""))
	return spec.Object(
		table,
		spec.Optional("where", conditions("Conditions that must all hold. Text ignores letter case.", true)),
		spec.Optional("select", spec.Array("Columns to return; all by default. Not with group_by or aggregates.", spec.String(""))),
		spec.Optional("distinct", spec.Boolean("Return equal rows once.")),
		spec.Optional("group_by", spec.Array("", spec.Object(
			column,
			spec.Optional("by", spec.String("Bucket for a date or time column.", "year", "quarter", "month", "week", "day", "weekday", "hour")),
			spec.Optional("as", spec.String("Output name.")),
		))),
		spec.Optional("aggregates", spec.Array("Computed exactly over all matching rows, or over each group. Never add up rows yourself.", spec.Object(
			spec.Required("fn", spec.String("", "count", "count_distinct", "sum", "avg", "min", "max", "median", "sum_product")),
			spec.Optional("column", spec.String("None to count rows.")),
			spec.Optional("other_column", spec.String("What sum_product multiplies column by.")),
			spec.Optional("as", spec.String("Output name; by default like count or sum_Amount.")),
			spec.Optional("where", conditions("Conditions for this aggregate alone.", false)),
		))),
		spec.Optional("having", conditions("Conditions on the output names of groups and aggregates.", false)),
		spec.Optional("order_by", spec.Array("Columns to sort by; output names where there are groups or aggregates.", spec.Object(
			column,
			spec.Optional("desc", spec.Boolean("Highest first.")),
		))),
		Limit(), Offset(),
	)
}

// Limit returns the argument that bounds a result's rows.
func Limit() spec.Field {
	return spec.Optional("limit", spec.Integer("Most rows to return; 0 for the default."))
}

// Offset returns the argument that pages through a result.
func Offset() spec.Field { return spec.Optional("offset", spec.Integer("Rows to skip.")) }

// conditions returns a list of tests, each of which may be an OR of tests.
// Only one list in a schema needs to be explained.
func conditions(description string, explained bool) *spec.Node {
	test := func(field func(string, *spec.Node) spec.Field, explained bool) []spec.Field {
		return []spec.Field{
			field("column", spec.String("")),
			field("op", spec.String("", "eq", "ne", "gt", "gte", "lt", "lte", "contains", "not_contains",
				"starts_with", "ends_with", "in", "not_in", "between", "is_empty", "not_empty")),
			spec.Optional("value", spec.String(when(explained,
				"Such as 1200.5, true or 2026-01-31. 2026-01 or 2026 is that whole month or year."))),
			spec.Optional("values", spec.Array(when(explained, "For in, not_in, and between (both ends included)."), spec.String(""))),
			spec.Optional("other_column", spec.String(when(explained, "A column to compare with, in place of value."))),
		}
	}
	either := spec.Optional("any", spec.Array(when(explained, "In place of the other keys: conditions of which one must hold."),
		spec.Object(test(spec.Required, false)...)))
	return spec.Array(description, spec.Object(append(test(spec.Optional, explained), either)...))
}

func when(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}
