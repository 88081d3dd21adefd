package grid

// Format is what a number format says of a number's meaning. The zero Format
// is a plain number.
type Format struct {
	Class Class
	// Unit is "%" or a currency, for a Plain number.
	Unit string
	// Pattern spells a Code: each '0' takes one digit, filled from the right
	// and padded with zeros, and any other character stands for itself.
	Pattern string
}

// Class is the kind of thing that a number format shows.
type Class uint8

// The classes of number format.
const (
	Plain Class = iota
	Date
	DateTime
	Time
	Duration
	Code // a zero-padded code such as 00000, which is text
)

// IsTemporal reports whether the class shows a date, a time or a duration.
func (c Class) IsTemporal() bool { return c >= Date && c <= Duration }
