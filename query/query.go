package query

// Query asks one question of one table. The zero Query returns every row of a
// source that has one table.
//
// The parts apply in the order of the fields. Names of tables and columns may
// differ from the source's in letter case, and a column may go by an alias.
type Query struct {
	// Table may be left empty where the source has only one.
	Table string
	// Totals queries the sheet's own total rows in place of its data rows.
	Totals bool
	// Unpivot lists columns, such as the months of a budget, to turn into rows.
	// Two columns take their place: Column holds the header, and Value the cell.
	// An empty cell makes no row.
	Unpivot []string
	// Derive adds columns to each row of the table.
	Derive []Step
	// Where keeps the rows that pass it.
	Where Condition

	// Select names the columns of a query with no GroupBy or Aggregates, and is
	// all of them if empty. Distinct keeps the first of each set of equal rows.
	Select   []string
	Distinct bool

	// GroupBy and Aggregates give a row for each group: its group columns, then
	// its aggregates.
	GroupBy    []Group
	Aggregates []Aggregate

	// Then adds columns to each row of the result, whether those are groups or
	// rows of the table. They follow the result's other columns.
	Then []Step
	// Having keeps some of the result's rows, and names the result's columns.
	Having Condition

	// OrderBy names columns of the output or, in a query for rows, of the
	// table. Empty cells sort last, and ties keep the sheet's order.
	OrderBy []Order
	// LimitPer keeps the first rows of each kind, such as three in each region.
	LimitPer LimitPer
	// Limit is the most rows to return, after skipping Offset. Zero is no limit.
	Limit, Offset int
}

// LimitPer keeps the first Rows of each set of rows that agree on the columns in
// Within. The zero LimitPer keeps all.
type LimitPer struct {
	Rows   int
	Within []string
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
