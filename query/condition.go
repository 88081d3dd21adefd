package query

import "github.com/rowcall/rowcall/tabular"

// Condition is a test of a row. Build one with [Eq], [And] or another of the
// functions that return a Condition. The zero Condition passes every row.
//
// It is one of four things: a test of Column by Op, or All, or Any, or Not.
type Condition struct {
	Column string
	Op     Op
	// Values holds what Op compares with: none, one, two for [OpBetween], or
	// a list. Each takes the column's type, so "1,000" is a number, and
	// "2026-01" or "last month" a whole month. An empty value matches empty cells.
	Values []tabular.Value
	// OtherColumn takes the place of Values in a comparison of two columns.
	OtherColumn string

	All []Condition
	Any []Condition
	Not *Condition
}

// Op is how a [Condition] tests a column.
type Op string

// The operators. OpNe, OpNotIn, OpNotContains, OpNotHas and OpNotEmpty pass exactly
// the rows that their opposites do not, so the first four pass empty cells.
const (
	OpEq          Op = "eq"
	OpNe          Op = "ne"
	OpGt          Op = "gt"
	OpGte         Op = "gte"
	OpLt          Op = "lt"
	OpLte         Op = "lte"
	OpContains    Op = "contains"
	OpNotContains Op = "not_contains"
	OpStartsWith  Op = "starts_with"
	OpEndsWith    Op = "ends_with"
	OpHas         Op = "has"
	OpNotHas      Op = "not_has"
	OpIn          Op = "in"
	OpNotIn       Op = "not_in"
	OpBetween     Op = "between"
	OpIsEmpty     Op = "is_empty"
	OpNotEmpty    Op = "not_empty"
)

// Eq passes cells equal to value. Text is equal without regard to letter case,
// outer spaces, Unicode form or width.
func Eq[T Literal](column string, value T) Condition { return newTest(column, OpEq, value) }

// Ne passes the cells that [Eq] does not, empty ones too.
func Ne[T Literal](column string, value T) Condition { return newTest(column, OpNe, value) }

// Gt passes cells above value.
func Gt[T Literal](column string, value T) Condition { return newTest(column, OpGt, value) }

// Gte passes cells at or above value.
func Gte[T Literal](column string, value T) Condition { return newTest(column, OpGte, value) }

// Lt passes cells below value.
func Lt[T Literal](column string, value T) Condition { return newTest(column, OpLt, value) }

// Lte passes cells at or below value.
func Lte[T Literal](column string, value T) Condition { return newTest(column, OpLte, value) }

// Between passes cells from low to high, both included.
func Between[T Literal](column string, low, high T) Condition {
	return newTest(column, OpBetween, low, high)
}

// In passes cells equal to any of values, of which there must be at least one.
func In[T Literal](column string, values ...T) Condition { return newTest(column, OpIn, values...) }

// NotIn passes the cells that [In] does not, empty ones too.
func NotIn[T Literal](column string, values ...T) Condition {
	return newTest(column, OpNotIn, values...)
}

// Contains passes cells whose spelling holds text. No character is a wildcard.
func Contains(column, text string) Condition { return newTest(column, OpContains, text) }

// NotContains passes the cells that [Contains] does not, empty ones too.
func NotContains(column, text string) Condition { return newTest(column, OpNotContains, text) }

// StartsWith passes cells whose spelling starts with text.
func StartsWith(column, text string) Condition { return newTest(column, OpStartsWith, text) }

// EndsWith passes cells whose spelling ends with text.
func EndsWith(column, text string) Condition { return newTest(column, OpEndsWith, text) }

// Has passes cells that list item, or are item. The items of a list are separated by
// commas, semicolons, bars or line breaks, so "rush" is in "Rush, export" and
// not in "no-rush".
func Has(column, item string) Condition { return newTest(column, OpHas, item) }

// NotHas passes the cells that [Has] does not, empty ones too.
func NotHas(column, item string) Condition { return newTest(column, OpNotHas, item) }

// IsEmpty passes empty cells.
func IsEmpty(column string) Condition { return Condition{Column: column, Op: OpIsEmpty} }

// NotEmpty passes filled cells.
func NotEmpty(column string) Condition { return Condition{Column: column, Op: OpNotEmpty} }

// Compare tests one column against another in the same row. The op is [OpEq],
// [OpNe], [OpGt], [OpGte], [OpLt] or [OpLte].
func Compare(column string, op Op, other string) Condition {
	return Condition{Column: column, Op: op, OtherColumn: other}
}

// And passes rows that pass all of conditions.
func And(conditions ...Condition) Condition { return Condition{All: conditions} }

// Or passes rows that pass any of conditions, of which there must be at least one.
func Or(conditions ...Condition) Condition {
	return Condition{Any: append([]Condition{}, conditions...)}
}

// Not passes the rows that condition does not.
func Not(condition Condition) Condition { return Condition{Not: &condition} }

func newTest[T Literal](column string, op Op, values ...T) Condition {
	c := Condition{Column: column, Op: op, Values: make([]tabular.Value, len(values))}
	for i, v := range values {
		c.Values[i] = literalValue(v)
	}
	return c
}
