package index

import (
	"fmt"
	"math"
	"sort"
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

// Buckets is the rows of a temporal column, sorted into classes by their bucket.
// Invalid cells have classes of their own, as they do in the column.
type Buckets struct {
	Classes *Classes
	// Keys has a row for the empty cells, one for each bucket with its key as a
	// number or a date, and then one for each invalid cell.
	Keys *Index

	invalid []columnar.InvalidCell // of the column
}

// KeyRow returns the row of Keys that shows a row of the column.
func (b *Buckets) KeyRow(row int) int {
	if class := b.Classes.Codes.At(row); class < b.Classes.FirstText() {
		return class
	}
	return b.Classes.FirstText() + sort.Search(len(b.invalid), func(i int) bool { return int(b.invalid[i].Row) >= row })
}

// Buckets returns the column's rows by bucket. Hours need a column with a time
// of day, and the other buckets one with a date.
func (x *Index) Buckets(b Bucket) *Buckets {
	return x.buckets[b].get(func() *Buckets {
		c := x.classifyBuckets(b)
		n := c.FirstText() + len(x.Cells.Invalid)
		keys := &columnar.Cells{Type: scalar.Date, Len: n, Narrow: make([]int32, n), Valid: columnar.NewBitmap(n)}
		if b == Year || b == Weekday || b == Hour {
			keys.Type = scalar.Number
		}
		for class := 1; class < c.FirstText(); class++ {
			keys.Narrow[class] = int32(c.keys.keys[class])
			keys.Valid.Set(class)
		}
		for i, cell := range x.Cells.Invalid {
			keys.Invalid = append(keys.Invalid, columnar.InvalidCell{Row: int32(c.FirstText() + i), Text: cell.Text})
		}
		return &Buckets{c, New(keys), x.Cells.Invalid}
	})
}

func (x *Index) classifyBuckets(b Bucket) *Classes {
	isDate, days := x.Cells.Type == scalar.Date, x.Order().Range()
	if !isDate && days.Low <= days.High {
		days = Range{scalar.DayOf(days.Low), scalar.DayOf(days.High)}
	}
	if b == Hour {
		hours := NewNumbering(Range{0, 23}, 24)
		return x.classifyKeys(hours, func(micros int64) uint32 { return hours.Add((micros - scalar.DayOf(micros)*scalar.Day) / scalar.Hour) })
	}
	keys := NewNumbering(Range{math.MinInt32, math.MaxInt32}, 0)
	// Working out a month is slow, so each day's class is remembered if there are few days.
	var byDay []uint32
	if days.Low <= days.High && days.High-days.Low < int64(x.Cells.Len) {
		byDay = make([]uint32, days.High-days.Low+1)
	}
	return x.classifyKeys(keys, func(day int64) uint32 {
		if !isDate {
			day = scalar.DayOf(day)
		}
		if byDay == nil {
			return keys.Add(b.KeyOf(day))
		}
		class := &byDay[day-days.Low]
		if *class == 0 {
			*class = keys.Add(b.KeyOf(day))
		}
		return *class
	})
}

// Days returns the column of the dates of a column of datetimes. Invalid cells stay as they are.
func (x *Index) Days() *Index {
	return x.days.get(func() *Index {
		c := &columnar.Cells{Type: scalar.Date, Len: x.Cells.Len, Valid: x.Cells.Valid, Invalid: x.Cells.Invalid, Narrow: make([]int32, x.Cells.Len)}
		eachBlock(c.Len, func(from, to int) {
			for row := from; row < to; row++ {
				c.Narrow[row] = int32(scalar.DayOf(x.Cells.Int(row)))
			}
		})
		return New(c)
	})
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
