package query

import (
	"cmp"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular/tool"
)

// fnWords holds what a result calls each function.
var fnWords = map[Fn]string{
	FnCount: "count of filled", FnCountDistinct: "count of distinct", FnSum: "sum of", FnAvg: "average of",
	FnMin: "minimum of", FnMax: "maximum of", FnMedian: "median of", FnSumProduct: "sum of",
}

// aggregation is one aggregate at work on the rows that pass its own where.
type aggregation struct {
	*execution
	*Aggregate
	groups *eval.Groups
	rows   *eval.Rows
	path   string
}

// aggregateField computes a over the groups of rows, and gives it in words.
func (e *execution) aggregateField(a *Aggregate, groups *eval.Groups, rows *eval.Rows, path string) (*field, string, error) {
	if fnWords[a.Fn] == "" {
		return nil, "", unknownWord(path+".fn", "fn", a.Fn, allFns)
	}
	if a.OtherColumn != "" && a.Fn != FnSumProduct && !e.columns.isFiller(a.OtherColumn) {
		return nil, "", mistake(tool.InvalidQuery, path+".other_column", "Only sum_product takes other_column.")
	}
	rows, where, err := e.filter(e.columns, rows, &a.Where, path+".where")
	if err != nil {
		return nil, "", err
	}
	out, words, err := (&aggregation{e, a, groups, rows, path}).compute()
	if err != nil {
		return nil, "", err
	}
	if out.Type = out.column.Type; where != "" {
		words += " (if " + where + ")"
	}
	return out, words, nil
}

func (a *aggregation) compute() (*field, string, error) {
	if a.Fn == FnCount && (a.Column == "" || a.columns.meansAll(a.Column)) {
		return &field{Spec: columnar.Spec{Name: "count"}, column: a.groups.Count(a.ctx, a.rows)}, "count of rows", nil
	}
	path := a.path + ".column"
	f, err := a.columns.find(a.Column, path)
	if err != nil {
		return nil, "", err
	}
	a.noteFaults(f, a.rows)
	out := &field{Spec: columnar.Spec{Name: string(a.Fn) + "_" + f.Name}}
	words := fnWords[a.Fn] + " " + f.words()
	switch a.Fn {
	case FnCount:
		out.column = a.groups.CountFilled(a.ctx, a.rows, f.column)
	case FnCountDistinct:
		a.noteSpellings(f, a.rows)
		out.column = a.groups.CountDistinct(a.ctx, a.rows, f.column)
	case FnSumProduct:
		other, err := a.columns.find(a.OtherColumn, a.path+".other_column")
		if err != nil {
			return nil, "", err
		}
		out.Unit = productUnit(f.Unit, other.Unit)
		out.column, err = a.sumProduct(f, other)
		return out, words + " × " + other.words(), err
	default:
		out.Unit, out.Convention = f.Unit, f.Convention
		out.column, err = a.measure(f, path)
	}
	return out, words, err
}

// measure computes a function whose value is in the unit of its column.
func (a *aggregation) measure(f *field, path string) (*eval.Column, error) {
	noun := fnWords[a.Fn][:len(fnWords[a.Fn])-len(" of")]
	a.noteStrays(f, a.rows, "left out of the "+noun)
	if a.Fn == FnMin || a.Fn == FnMax {
		if err := f.needOrder(path); err != nil {
			return nil, err
		}
		if err := awaitOrder(a.ctx, f.column); err != nil {
			return nil, err
		}
		return a.groups.Extreme(a.ctx, a.rows, f.column, a.Fn == FnMax), nil
	}
	types := []scalar.Type{scalar.Number, scalar.Duration, scalar.Time, scalar.Date, scalar.DateTime}
	compute, needs := a.groups.Avg, string(a.Fn)+" needs numbers, dates or times"
	switch a.Fn {
	case FnSum:
		compute, needs, types = a.groups.Sum, "sum needs numbers or durations (to count rows, use count)", types[:3]
	case FnMedian:
		compute = a.groups.Median
	}
	column, err := f.as(path, needs, types...)
	if err != nil {
		return nil, err
	}
	a.noteMerges(f, a.rows)
	return compute(a.ctx, a.rows, column), nil
}

func (a *aggregation) sumProduct(f, other *field) (*eval.Column, error) {
	const needs = "sum_product needs numbers"
	left, leftErr := f.as(a.path+".column", needs, scalar.Number)
	right, rightErr := other.as(a.path+".other_column", needs, scalar.Number)
	if err := cmp.Or(leftErr, rightErr); err != nil {
		return nil, err
	}
	a.noteStrays(f, a.rows, "left out of the sum")
	a.noteStrays(other, a.rows, "left out of the sum")
	a.noteFaults(other, a.rows)
	return a.groups.SumProduct(a.ctx, a.rows, left, right), nil
}

// productUnit returns the currency of a product, if just one factor has one.
func productUnit(a, b string) string {
	isMoney := func(unit string) bool { return unit != "" && unit != "%" }
	switch {
	case isMoney(a) == isMoney(b):
		return ""
	case isMoney(a):
		return a
	}
	return b
}
