package query

// Query asks one question of one table. The zero Query returns every row of a
// source that has one table.
//
// Names of tables and columns may differ from the source's in letter case.
type Query struct {
	// Table may be left empty where the source has only one.
	Table string
	// Where keeps the rows that pass it.
	Where Condition

	// Select names the columns of a query with no GroupBy or Aggregates, and is
	// all of them if empty. Distinct keeps the first of each set of equal rows.
	Select   []string
	Distinct bool

	// GroupBy and Aggregates give a row for each group: its group columns, then
	// its aggregates. Having keeps some of those rows, and names their columns.
	GroupBy    []Group
	Aggregates []Aggregate
	Having     Condition

	// OrderBy names columns of the output or, in a query for rows, of the
	// table. Empty cells sort last, and ties keep the sheet's order.
	OrderBy []Order
	// Limit is the most rows to return, after skipping Offset. Zero is no limit.
	Limit, Offset int
}

// Group is one column to group by.
type Group struct {
	Column string
	// By, if set, groups dates or times into buckets.
	By Bucket
	// As names the output column, which otherwise keeps the name of Column.
	As string
}

// Bucket is a span of time to group by.
type Bucket string

// The buckets.
const (
	Year    Bucket = "year"    // the number 2026
	Quarter Bucket = "quarter" // "2026-Q1"
	Month   Bucket = "month"   // "2026-01"
	Week    Bucket = "week"    // "2026-W05", as in ISO 8601
	Day     Bucket = "day"     // the date 2026-01-31
	Weekday Bucket = "weekday" // "Monday" to "Sunday"
	Hour    Bucket = "hour"    // the hour of the day, a number from 0 to 23
)

var allBuckets = []Bucket{Year, Quarter, Month, Week, Day, Weekday, Hour}

// By groups by the values of columns.
func By(columns ...string) []Group {
	groups := make([]Group, len(columns))
	for i, column := range columns {
		groups[i].Column = column
	}
	return groups
}

// Order is one column to sort by.
type Order struct {
	Column string
	Desc   bool
}

// Asc sorts by a column, lowest first.
func Asc(column string) Order { return Order{Column: column} }

// Desc sorts by a column, highest first.
func Desc(column string) Order { return Order{Column: column, Desc: true} }
