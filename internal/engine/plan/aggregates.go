package plan

import (
	"context"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
)

// aggregate is a way to compute one value for each group.
type aggregate struct {
	Word
	// words stands before the column in "ran".
	words string
	// noun names the result in a note on invalid cells. It is empty for an
	// aggregate that counts those too.
	noun string

	// takes is the types of its columns, and is empty for all.
	takes typeSet
	// second is set if it takes other_column. It stands between the two columns in "ran".
	second string
	// takesP is set if it takes p.
	takesP bool
	// countsRows is set if it may be given no column.
	countsRows bool
	// orders is set if its column must have a meaningful order.
	orders bool
	// equates is set if it takes the spellings of a text as one.
	equates bool
	// weighs is set if a value that is repeated changes the result, so that a
	// merged cell must count once. Of those, adds marks the ones that only add.
	weighs, adds bool

	// result returns the output field, with no name yet.
	result func(of []*field) *field
	kernel func(in input) *eval.Column
}

// input is what an aggregate's kernel works on.
type input struct {
	ctx    context.Context
	groups *eval.Groups
	rows   *eval.Rows
	of     []*eval.Column
	p      scalar.Decimal
}

var aggregates = []aggregate{{
	Word: Word{Name: "count"}, words: "count of filled", countsRows: true, result: plainNumber,
	kernel: func(in input) *eval.Column {
		if len(in.of) == 0 {
			return in.groups.Count(in.ctx, in.rows)
		}
		return in.groups.CountFilled(in.ctx, in.rows, in.of[0])
	},
}, {
	Word: Word{Name: "count_distinct"}, words: "count of distinct", equates: true, result: plainNumber,
	kernel: func(in input) *eval.Column { return in.groups.CountDistinct(in.ctx, in.rows, in.of[0]) },
}, {
	Word: Word{Name: "sum"}, words: "sum of", noun: "sum", weighs: true, adds: true, result: sumOfFirst,
	takes:  typeSet{amounts.words + " (to count rows, use count)", amounts.types},
	kernel: func(in input) *eval.Column { return in.groups.Sum(in.ctx, in.rows, in.of[0]) },
}, {
	Word: Word{Name: "avg"}, words: "average of", noun: "average", takes: scales, weighs: true, adds: true, result: likeFirst,
	kernel: func(in input) *eval.Column { return in.groups.Avg(in.ctx, in.rows, in.of[0]) },
}, {
	Word: Word{Name: "min"}, words: "minimum of", noun: "minimum", orders: true, result: cellOfFirst,
	kernel: func(in input) *eval.Column { return in.groups.Extreme(in.ctx, in.rows, in.of[0], false) },
}, {
	Word: Word{Name: "max"}, words: "maximum of", noun: "maximum", orders: true, result: cellOfFirst,
	kernel: func(in input) *eval.Column { return in.groups.Extreme(in.ctx, in.rows, in.of[0], true) },
}, {
	Word: Word{Name: "median"}, words: "median of", noun: "median", takes: scales, weighs: true, result: likeFirst,
	kernel: func(in input) *eval.Column {
		return in.groups.Percentile(in.ctx, in.rows, in.of[0], scalar.Decimal{Coef: 50})
	},
}, {
	Word: Word{Name: "sum_product", Hint: "times other_column"}, words: "sum of", second: " × ", noun: "sum", takes: numbers, result: product,
	kernel: func(in input) *eval.Column { return in.groups.SumProduct(in.ctx, in.rows, in.of[0], in.of[1]) },
}, {
	Word: Word{Name: "stddev", advanced: true}, words: "sample standard deviation of", noun: "standard deviation", takes: amounts, weighs: true, result: sumOfFirst,
	kernel: func(in input) *eval.Column { return in.groups.Stddev(in.ctx, in.rows, in.of[0]) },
}, {
	Word: Word{Name: "percentile", advanced: true}, words: "percentile of", noun: "percentile", takes: scales, takesP: true, weighs: true, result: likeFirst,
	kernel: func(in input) *eval.Column { return in.groups.Percentile(in.ctx, in.rows, in.of[0], in.p) },
}, {
	Word: Word{Name: "correlation", Hint: "with other_column", advanced: true}, words: "correlation of", second: " with ", noun: "correlation", takes: scales, result: plainNumber,
	kernel: func(in input) *eval.Column { return in.groups.Correlation(in.ctx, in.rows, in.of[0], in.of[1]) },
}}

// TakesP reports whether the aggregate with a name takes p.
func TakesP(fn string) bool {
	a := named(aggregates, fn)
	return a != nil && a.takesP
}
