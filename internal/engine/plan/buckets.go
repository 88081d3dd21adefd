package plan

import (
	"strconv"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// bucket is a span of time to group by.
type bucket struct {
	Word
	index index.Bucket
	takes typeSet
	// calendars lists the periods, written as text, that each lie within one bucket.
	// If one of them is the bucket itself, it comes first.
	calendars []scalar.Calendar
	// keys is the type of the keys that the buckets sort by.
	keys scalar.Type
	// length, added to a bucket's key, gives a key within the next bucket. It is 0
	// for buckets that repeat, such as weekdays.
	length int64
	// namesDays is set for labels that can only be matched by their spelling.
	namesDays bool
}

var buckets = []bucket{
	{Word: Word{Name: "year"}, index: index.Year, takes: dates, keys: scalar.Number, length: 1,
		calendars: []scalar.Calendar{scalar.Months, scalar.Quarters, scalar.HalfYears, scalar.Years}},
	{Word: Word{Name: "quarter"}, index: index.Quarter, takes: dates, keys: scalar.Date, length: 92, calendars: []scalar.Calendar{scalar.Quarters, scalar.Months}},
	{Word: Word{Name: "month"}, index: index.Month, takes: dates, keys: scalar.Date, length: 31, calendars: []scalar.Calendar{scalar.Months}},
	{Word: Word{Name: "week"}, index: index.Week, takes: dates, keys: scalar.Date, length: 7, calendars: []scalar.Calendar{scalar.Weeks}},
	{Word: Word{Name: "day"}, index: index.Day, takes: dates, keys: scalar.Date, length: 1},
	{Word: Word{Name: "weekday"}, index: index.Weekday, takes: dates, keys: scalar.Number, namesDays: true},
	{Word: Word{Name: "hour"}, index: index.Hour, takes: clocks, keys: scalar.Number},
}

// periodOf returns the bucket whose periods the cells of f are, or nil.
func periodOf(f *field) *bucket {
	if f.bucket != nil && f.bucket.length > 0 {
		return f.bucket
	}
	for i := 0; i < len(buckets) && f.Calendar != 0; i++ {
		if b := &buckets[i]; b.keys == scalar.Date && len(b.calendars) > 0 && b.calendars[0] == f.Calendar {
			return b
		}
	}
	return nil
}

// shownType returns the type that a result shows the buckets as.
func (b *bucket) shownType() scalar.Type {
	if b.index.Labelled() {
		return scalar.Text
	}
	return b.keys
}

// after returns the key of the bucket that follows the one with a key.
func (b *bucket) after(key int64) int64 {
	if b.keys == scalar.Date {
		return b.index.KeyOf(key + b.length)
	}
	return key + b.length
}

// label spells the bucket with a key.
func (b *bucket) label(key int64) string {
	switch b.shownType() {
	case scalar.Text:
		return b.index.Label(key)
	case scalar.Date:
		return string(scalar.AppendTemporal(nil, scalar.Date, key))
	}
	return strconv.FormatInt(key, 10)
}
