package index

import (
	"fmt"
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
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

// Bucketed returns the column that holds the key of each row's bucket, as a
// number or a date. Invalid cells stay as they are. Hours need a column with a time of
// day, and the other buckets one with a date.
func (x *Index) Bucketed(b Bucket) *Index {
	if b == Day && x.Cells.Type == scalar.Date {
		return x
	}
	return x.buckets[b].get(func() *Index {
		c := &columnar.Cells{Type: scalar.Date, Len: x.Cells.Len, Valid: x.Cells.Valid, Invalid: x.Cells.Invalid}
		if b == Year || b == Weekday || b == Hour {
			c.Type = scalar.Number
		}
		c.Narrow = bucketKeys(x, b)
		return Of(c, false)
	})
}

func bucketKeys(x *Index, b Bucket) []int32 {
	order, keys := x.Order(), make([]int32, x.Cells.Len)
	dayOf := func(key int64) int64 { return key }
	if x.Cells.Type != scalar.Date {
		dayOf = scalar.DayOf
	}
	// Working out a month is slow, so it is done once for each day if there are few.
	var byDay []int32
	firstDay := dayOf(order.Range.Low)
	if days := dayOf(order.Range.High) - firstDay + 1; b != Hour && order.Range.Low <= order.Range.High && days < int64(len(keys)) {
		byDay = make([]int32, days)
		for i := range byDay {
			byDay[i] = int32(b.KeyOf(firstDay + int64(i)))
		}
	}
	eachBlock(len(keys), func(from, to int) {
		for row := from; row < to; row++ {
			switch value := order.Key(row); {
			case !x.Cells.IsValid(row):
			case b == Hour:
				keys[row] = int32((value - scalar.DayOf(value)*scalar.Day) / scalar.Hour)
			case byDay != nil:
				keys[row] = byDay[dayOf(value)-firstDay]
			default:
				keys[row] = int32(b.KeyOf(dayOf(value)))
			}
		}
	})
	return keys
}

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
