package query

// Aggregate computes one value for each group, or for all rows where there is
// no grouping. It skips empty cells, and over none is empty; a count is then 0.
type Aggregate struct {
	Fn     Fn
	Column string
	// OtherColumn is what [FnSumProduct] multiplies Column by.
	OtherColumn string
	// As names the output column. The default is like "count" or "sum_Amount".
	As string
	// Where keeps some of the query's rows for this aggregate alone.
	Where Condition
}

// Fn is what an [Aggregate] computes.
type Fn string

// The aggregate functions.
const (
	FnCount         Fn = "count"
	FnCountDistinct Fn = "count_distinct"
	FnSum           Fn = "sum"
	FnAvg           Fn = "avg"
	FnMin           Fn = "min"
	FnMax           Fn = "max"
	FnMedian        Fn = "median"
	FnSumProduct    Fn = "sum_product"
)

var allFns = []Fn{FnCount, FnCountDistinct, FnSum, FnAvg, FnMin, FnMax, FnMedian, FnSumProduct}

// Count counts rows.
func Count() Aggregate { return Aggregate{Fn: FnCount} }

// CountFilled counts the cells of a column that are not empty.
func CountFilled(column string) Aggregate { return Aggregate{Fn: FnCount, Column: column} }

// CountDistinct counts the different values in a column.
func CountDistinct(column string) Aggregate { return Aggregate{Fn: FnCountDistinct, Column: column} }

// Sum adds up a column of numbers or durations, exactly.
func Sum(column string) Aggregate { return Aggregate{Fn: FnSum, Column: column} }

// Avg is the mean of a column, right to 15 significant digits.
func Avg(column string) Aggregate { return Aggregate{Fn: FnAvg, Column: column} }

// Min is the lowest value in a column.
func Min(column string) Aggregate { return Aggregate{Fn: FnMin, Column: column} }

// Max is the highest value in a column.
func Max(column string) Aggregate { return Aggregate{Fn: FnMax, Column: column} }

// Median is the middle value of a column, or the mean of the middle two.
func Median(column string) Aggregate { return Aggregate{Fn: FnMedian, Column: column} }

// SumProduct adds up one column times another, such as quantity by price.
func SumProduct(column, other string) Aggregate {
	return Aggregate{Fn: FnSumProduct, Column: column, OtherColumn: other}
}

// Named returns a with its output column named name.
func (a Aggregate) Named(name string) Aggregate {
	a.As = name
	return a
}

// If returns a, computed over only the rows that pass where.
func (a Aggregate) If(where Condition) Aggregate {
	a.Where = where
	return a
}
