package index

import (
	"fmt"
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Bucket is a span of time that rows are grouped by.
type Bucket uint8

// The buckets. The key of a year or an hour is its number, that of a weekday
// counts from Monday, and that of the others is their first day.
const (
	Year Bucket = iota
	Quarter
	Month
	Week
	Day
	Weekday
	Hour
	bucketCount
)

// KeyOf returns the key of the bucket that a day falls in.
func (b Bucket) KeyOf(day int64) int64 {
	weekday := (day%7 + 7 + 3) % 7 // day 0 was a Thursday
	switch b {
	case Year:
		return int64(midnight(day).Year())
	case Quarter:
		t := midnight(day)
		return day - int64(t.YearDay()-time.Date(t.Year(), t.Month()-(t.Month()-1)%3, 1, 0, 0, 0, 0, time.UTC).YearDay())
	case Month:
		return day - int64(midnight(day).Day()-1)
	case Week:
		return day - weekday
	case Weekday:
		return weekday
	default:
		return day
	}
}

// Labelled reports whether the bucket is shown as text in place of its key.
func (b Bucket) Labelled() bool { return b == Quarter || b == Month || b == Week || b == Weekday }

// Label returns the text that a labelled bucket is shown as.
func (b Bucket) Label(key int64) string {
	switch t := midnight(key); b {
	case Quarter:
		return fmt.Sprintf("%04d-Q%d", t.Year(), (t.Month()+2)/3)
	case Month:
		return t.Format("2006-01")
	case Week:
		year, week := t.ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	default:
		return time.Weekday((key + 1) % 7).String()
	}
}

func midnight(day int64) time.Time { return time.Unix(day*(scalar.Day/scalar.Second), 0).UTC() }
