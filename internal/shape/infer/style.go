package infer

import "github.com/rowcall/rowcall/internal/scalar"

// style is one way of reading a column.
type style struct {
	family scalar.Type
	scalar.Convention
	inUTC          bool   // timestamps are converted from their zones
	anyUnit        bool   // a number may end in any unit, and not only in a currency or %
	onlyUnit       string // if not empty, a number in another unit is invalid
	negativeCredit bool   // an amount marked CR is negative
	percents       percentRule
}

// opposite returns the style with the other decimal mark and the other date order.
func (s style) opposite() style {
	s.Mark, s.Order = scalar.Point+scalar.Comma-s.Mark, scalar.DayFirst+scalar.MonthFirst-s.Order
	return s
}

// relevant returns the part of a convention that matters to the style's family.
func (s style) relevant(c scalar.Convention) scalar.Convention {
	switch s.family {
	case scalar.Number:
		return scalar.Convention{Mark: c.Mark}
	case scalar.Date:
		return scalar.Convention{Order: c.Order}
	}
	return scalar.Convention{}
}
