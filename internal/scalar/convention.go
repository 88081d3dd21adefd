package scalar

// Convention says how to read ambiguous spellings, such as 1.234 and 03/04/2026.
// A zero Mark or Order means that it is not known.
type Convention struct {
	Mark  Mark
	Order Order
	// GuessedMark is set if the source's format only suggested Mark, and nothing proved it.
	GuessedMark bool
	// Notation is how a column writes its dates or times. Its zero value is Common.
	Notation Notation
	// InUTC is set for a column whose timestamps were converted from their several zones.
	InUTC bool
	// Zone is the first zone, as an offset or a name, of timestamps that were kept on their own clock.
	Zone string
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
	Neutral   Evidence = iota // the spelling reads the same under the other convention
	Proof                     // the other convention cannot read it
	Ambiguous                 // the other convention reads it as another value
)
