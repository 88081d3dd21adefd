package eval

import (
	"context"
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
)

// DaysBetween counts the calendar days from one date or datetime to another.
func DaysBetween(ctx context.Context, rows *Rows, of []*Column) *Column {
	days := []*Column{of[0].days(ctx, rows), of[1].days(ctx, rows)}
	return signedSum(ctx, scalar.Number, rows, days, []int64{-1, 1}, allValid(days)).merged(sharedMerges(of))
}

// HoursBetween gives the hours from one date or datetime to another, or from one
// time of day to the next time that the clock shows another.
func HoursBetween(ctx context.Context, rows *Rows, of []*Column) *Column {
	return rowWise(ctx, scalar.Number, rows, of, func(values []decimal) (decimal, bool) {
		micros := of[1].micros(values[1]) - of[0].micros(values[0])
		if micros < 0 && of[0].Type == scalar.Time {
			micros += scalar.Day
		}
		return whole(micros).over(whole(scalar.Hour)), true
	})
}

// Earlier passes the rows in which a and b, either of which may be a constant,
// both have a time, and a's is the earlier.
func Earlier(a, b *Column) Filter {
	first, second := a.terms(), b.terms()
	return And(a.Valid(), b.Valid(), rowByRow(func(row int) bool { return first.at(row).compare(second.at(row)) < 0 }))
}

// YearsBetween counts the whole years from one date or datetime to another, as
// for an age. It is negative where the second is the earlier.
func YearsBetween(ctx context.Context, rows *Rows, of []*Column) *Column {
	// As the number yyyymmdd, a date is 10,000 greater on its anniversary.
	digits := func(micros int64) int {
		year, month, day := time.UnixMicro(micros).UTC().Date()
		return year*10_000 + int(month)*100 + day
	}
	return rowWise(ctx, scalar.Number, rows, of, func(values []decimal) (decimal, bool) {
		return whole((digits(of[1].micros(values[1])) - digits(of[0].micros(values[0]))) / 10_000), true
	})
}

// micros returns a term of a temporal column in microseconds.
func (c *Column) micros(term decimal) int64 {
	if c.Type == scalar.Date {
		return term.coef * scalar.Day
	}
	return term.coef
}

// days returns the dates of a column of dates or datetimes.
func (c *Column) days(ctx context.Context, rows *Rows) *Column {
	switch {
	case c.Type == scalar.Date:
		return c
	case c.constant != nil:
		return Constant(scalar.Date, scalar.Decimal{Coef: scalar.DayOf(c.constant.coef)})
	}
	return NewColumn(c.flat(ctx, rows).keys().Days())
}
