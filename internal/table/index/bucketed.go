package index

import (
	"math"
	"sort"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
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
