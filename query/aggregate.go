package query

// Aggregate computes one value for each group, or for all rows where there is
// no grouping. It skips empty cells. Where there are no others, it is empty,
// and a count is 0.
type Aggregate struct {
	Fn     Fn
	Column string
	// OtherColumn is the second column of [FnSumProduct] and [FnCorrelation].
	OtherColumn string
	// P is the percentile that [FnPercentile] gives, from 0 to 100.
	P *float64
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
	FnStddev        Fn = "stddev"
	FnPercentile    Fn = "percentile"
	FnCorrelation   Fn = "correlation"
)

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

// Stddev is the standard deviation of a column as a sample, like Excel's STDEV.S.
func Stddev(column string) Aggregate { return Aggregate{Fn: FnStddev, Column: column} }

// Percentile is the value that stands p percent of the way through a column, like
// Excel's PERCENTILE.INC, but with p from 0 to 100.
func Percentile(column string, p float64) Aggregate {
	return Aggregate{Fn: FnPercentile, Column: column, P: &p}
}

// Correlation is Pearson's coefficient of two columns, like Excel's CORREL.
func Correlation(column, other string) Aggregate {
	return Aggregate{Fn: FnCorrelation, Column: column, OtherColumn: other}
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
