package plan

import (
	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/internal/tools/lenient"
)

// operator is a way to test a column.
type operator struct {
	Word
	// words stands between the column and the values in "ran".
	words string
	// values is how many values it takes, or anyValues.
	values int
	// negates is set for an operator that is the opposite of the condition that bind returns.
	negates bool
	// relation is set for an operator that can compare two columns.
	relation eval.Relation
	// bind reads the values, and returns the test as a condition.
	bind func(*test) (condition, error)
}

const anyValues = -1

var operators = []operator{
	{Word: Word{Name: "eq"}, words: "=", values: 1, relation: eval.Relation{Equal: true}, bind: bindEqual},
	{Word: Word{Name: "ne"}, words: "≠", values: 1, relation: eval.Relation{Equal: true}, negates: true, bind: bindEqual},
	{Word: Word{Name: "gt"}, words: ">", values: 1, relation: eval.Relation{Above: true}, bind: bindRange},
	{Word: Word{Name: "gte"}, words: ">=", values: 1, relation: eval.Relation{Equal: true, Above: true}, bind: bindRange},
	{Word: Word{Name: "lt"}, words: "<", values: 1, relation: eval.Relation{Below: true}, bind: bindRange},
	{Word: Word{Name: "lte"}, words: "<=", values: 1, relation: eval.Relation{Below: true, Equal: true}, bind: bindRange},
	{Word: Word{Name: "contains"}, words: "contains", values: 1, bind: bindPart(index.Anywhere)},
	{Word: Word{Name: "not_contains"}, words: "does not contain", values: 1, negates: true, bind: bindPart(index.Anywhere)},
	{Word: Word{Name: "starts_with"}, words: "starts with", values: 1, bind: bindPart(index.AtStart)},
	{Word: Word{Name: "ends_with"}, words: "ends with", values: 1, bind: bindPart(index.AtEnd)},
	{Word: Word{Name: "has", Hint: "item of a comma or ; list", advanced: true}, words: "has the item", values: 1, bind: bindPart(index.AsItem)},
	{Word: Word{Name: "not_has", advanced: true}, words: "does not have the item", values: 1, negates: true, bind: bindPart(index.AsItem)},
	{Word: Word{Name: "in"}, words: "is one of", values: anyValues, bind: bindEqual},
	{Word: Word{Name: "not_in"}, words: "is none of", values: anyValues, negates: true, bind: bindEqual},
	{Word: Word{Name: "between"}, words: "is between", values: 2, bind: bindRange},
	{Word: Word{Name: "is_empty"}, words: "is empty", negates: true, bind: bindFilled},
	{Word: Word{Name: "not_empty"}, words: "is not empty", bind: bindFilled},
}

// Arity returns how many values the JSON form of a condition takes.
func Arity(column, op, otherColumn string) lenient.Arity {
	values := 1
	if known := named(operators, op); known != nil {
		values = known.values
	}
	switch {
	case column != "" && values == 0:
		return lenient.Flag
	case column == "" || otherColumn != "":
		return lenient.None
	case values == 1:
		return lenient.One
	}
	return lenient.Many
}
