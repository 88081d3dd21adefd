package query

import "github.com/rowcall/rowcall/tabular"

// Step computes a new column, in a query's Derive or Then. Build one with
// [Multiply], [Share] or another of the functions that return a Step. A step may
// use the columns of earlier ones, and a query may have 16 in all.
//
// A row has no value where an operand is empty or invalid, or where the step
// would divide by zero. The result's notes count such rows.
type Step struct {
	// As names the new column. No other column may have that name.
	As string
	Fn StepFn
	Of []Operand

	// Within and Along are for the steps that read other rows, which work only in
	// Then. Such a step reads the rows that agree on Within, which is all of them
	// if that is empty.
	Within []string
	// Along is the order for [RunningTotal], [Previous] and [Rank]. The default
	// is the order that the result has with no OrderBy.
	Along Order
}

// StepFn is what a [Step] computes.
type StepFn string

// The steps that work on one row at a time.
const (
	StepAdd           StepFn = "add"
	StepSubtract      StepFn = "subtract"
	StepMultiply      StepFn = "multiply"
	StepDivide        StepFn = "divide"
	StepPercentChange StepFn = "percent_change"
	StepAbs           StepFn = "abs"
	StepBin           StepFn = "bin"
	StepDaysBetween   StepFn = "days_between"
	StepHoursBetween  StepFn = "hours_between"
	StepYearsBetween  StepFn = "years_between"
	StepNumberIn      StepFn = "number_in"
)

// The steps that read other rows of the result.
const (
	StepTotal        StepFn = "total"
	StepAverage      StepFn = "average"
	StepShare        StepFn = "share"
	StepRunningTotal StepFn = "running_total"
	StepPrevious     StepFn = "previous"
	StepRank         StepFn = "rank"
)

// Operand is a column or a constant. Build one with [Col] or [Val].
type Operand struct {
	Column string
	Value  tabular.Value
}

// Col is the column with a name.
func Col(name string) Operand { return Operand{Column: name} }

// Val is a constant. Text is read as in a condition, so "10%" is a number and
// "today" a date.
func Val[T Literal](value T) Operand { return Operand{Value: literalValue(value)} }

// Add adds two or more numbers or durations, exactly. An empty cell counts as 0
// where another of the columns is filled.
func Add(as string, of ...Operand) Step { return newStep(as, StepAdd, of...) }

// Subtract is a minus b, with empty cells as in [Add].
func Subtract(as string, a, b Operand) Step { return newStep(as, StepSubtract, a, b) }

// Multiply multiplies two or more numbers, exactly. A duration counts as hours.
func Multiply(as string, of ...Operand) Step { return newStep(as, StepMultiply, of...) }

// Divide is a divided by b, to 15 significant digits. A duration counts as hours.
func Divide(as string, a, b Operand) Step { return newStep(as, StepDivide, a, b) }

// PercentChange is (to - from) / abs(from). Its unit is "%", so 0.25 is 25%.
func PercentChange(as string, from, to Operand) Step { return newStep(as, StepPercentChange, from, to) }

// Abs is a number or a duration without its sign.
func Abs(as string, of Operand) Step { return newStep(as, StepAbs, of) }

// Bin is the lower edge of the band that a number falls in. With a width of 10,
// 37 gives 30 and -3 gives -10.
func Bin(as string, of, width Operand) Step { return newStep(as, StepBin, of, width) }

// DaysBetween counts the calendar days from one date to another.
func DaysBetween(as string, from, to Operand) Step { return newStep(as, StepDaysBetween, from, to) }

// HoursBetween is the hours from one instant to another, with a fraction. Between
// two times of day, a to that is before from is on the next day.
func HoursBetween(as string, from, to Operand) Step { return newStep(as, StepHoursBetween, from, to) }

// YearsBetween counts the whole years from one date to another, as for an age.
func YearsBetween(as string, from, to Operand) Step { return newStep(as, StepYearsBetween, from, to) }

// NumberIn is the first number in a column's text: 1200 for "about 1,200 (est.)".
func NumberIn(as, column string) Step { return newStep(as, StepNumberIn, Col(column)) }

// Total puts the sum of a column on every row.
func Total(as, column string) Step { return newStep(as, StepTotal, Col(column)) }

// Average puts the mean of a column on every row.
func Average(as, column string) Step { return newStep(as, StepAverage, Col(column)) }

// Share is a column over its total. Its unit is "%", so 0.25 is 25%.
func Share(as, column string) Step { return newStep(as, StepShare, Col(column)) }

// RunningTotal is the sum of a column as far as each row.
func RunningTotal(as, column string) Step { return newStep(as, StepRunningTotal, Col(column)) }

// Previous is the value that a column has one row earlier.
func Previous(as, column string) Step { return newStep(as, StepPrevious, Col(column)) }

// Rank numbers the rows 1, 2, 2, 4 in an order. An empty cell has no rank.
func Rank(as string, along Order) Step { return newStep(as, StepRank).By(along) }

// Per returns s, computed separately for each set of rows that agree on columns.
func (s Step) Per(columns ...string) Step {
	s.Within = columns
	return s
}

// By returns s, going through the rows in an order.
func (s Step) By(along Order) Step {
	s.Along = along
	return s
}

func newStep(as string, fn StepFn, of ...Operand) Step { return Step{As: as, Fn: fn, Of: of} }
