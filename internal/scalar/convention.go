package scalar

// Convention settles the spellings that can be read two ways. A zero field
// leaves that question open.
type Convention struct {
	Mark  Mark
	Order Order
	// Notation is how a column writes its dates or times. Its zero value is Common.
	Notation Notation
}

// Mark is the character that stands before a number's fraction.
type Mark byte

// The decimal marks.
const (
	Point Mark = '.'
	Comma Mark = ','
)

// Order is the order of day and month in a date such as 03/04/2026.
type Order uint8

// The date orders.
const (
	DayFirst Order = iota + 1
	MonthFirst
)

// Evidence is what one spelling says of the convention that it was read under.
type Evidence uint8

// The kinds of evidence.
const (
	Neutral   Evidence = iota // it reads the same under the other convention
	Proof                     // it cannot be read under the other
	Ambiguous                 // it is another value under the other
)
