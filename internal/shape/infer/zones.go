package infer

import (
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// zoneTally is what a column's timestamps say of their time zones.
type zoneTally struct {
	first, lowest, highest int32 // of the offsets
	// daysAtFirst marks the days that have a time at the first offset, and daysAtOther
	// those that have one at any other. They are nil until a cell has an offset.
	daysAtFirst, daysAtOther columnar.Bitmap
	sharedDay                bool // some day is in both

	name     string // the first name that a cell gave its zone
	nameless bool   // some cell has an offset and no name
	other    int    // the row of the first cell that names another zone, plus one
	noOffset bool   // some cell has a name and no offset, as with Europe/Paris
	// loaded holds the zones that were looked up, and unknown the row of the
	// first cell whose zone could not be, plus one.
	loaded  map[string]*time.Location
	unknown int
}

func (z *zoneTally) addOffset(m *scalar.Moment) {
	const days = 1 << 15 // about 90 years, after which the bitmaps wrap around
	if z.daysAtFirst == nil {
		z.first, z.lowest, z.highest = m.Offset, m.Offset, m.Offset
		z.daysAtFirst, z.daysAtOther = columnar.NewBitmap(days), columnar.NewBitmap(days)
	}
	z.lowest, z.highest = min(z.lowest, m.Offset), max(z.highest, m.Offset)
	z.nameless = z.nameless || !m.Traits.Has(scalar.NamedZone)
	own, other := z.daysAtFirst, z.daysAtOther
	if m.Offset != z.first {
		own, other = other, own
	}
	if day := int((m.Micros-nightEnds)/scalar.Day) & (days - 1); !own.Has(day) && !clocksMayChange(m.Micros) {
		own.Set(day)
		z.sharedDay = z.sharedDay || other.Has(day)
	}
}

// firstZone returns the first offset, such as +05:30, or else the first name, or "".
func (z *zoneTally) firstZone() string {
	if z.daysAtFirst == nil {
		return z.name
	}
	return time.Time{}.In(time.FixedZone("", int(z.first))).Format("-07:00")
}

// Clocks change in the night, between these times. For [zoneTally], a day starts when the night ends.
const nightStarts, nightEnds = 23 * scalar.Hour, 4 * scalar.Hour

// clocksMayChange reports whether a time on the wall clock lies in a night in which summer
// time may start or end: one that ends on a Friday, Saturday or Sunday, in spring or autumn.
func clocksMayChange(wall int64) bool {
	const untilMidnight = scalar.Day - nightStarts
	t := time.UnixMicro(wall + untilMidnight).UTC()
	if int64(t.Hour())*scalar.Hour >= nightEnds+untilMidnight || t.Weekday() > time.Sunday && t.Weekday() < time.Friday {
		return false
	}
	return t.Month() >= time.February && t.Month() <= time.April || t.Month() >= time.September && t.Month() <= time.November
}

// addNamed notes the name of a timestamp's zone. If lookUp is set, it also gives m its offset.
func (z *zoneTally) addNamed(row int, name string, m *scalar.Moment, lookUp bool) {
	if z.name == "" {
		z.name, z.loaded = strings.Clone(name), map[string]*time.Location{}
	} else if z.other == 0 && !scalar.SameZone(z.name, name) {
		z.other = row + 1
	}
	if z.noOffset = z.noOffset || !m.Zoned; m.Zoned || !lookUp || z.unknown > 0 {
		return
	}
	zone, ok := z.loaded[name]
	if !ok {
		if zone = scalar.LoadZone(name); zone == nil {
			z.unknown = row + 1
			return
		}
		z.loaded[strings.Clone(name)] = zone
	}
	wall := time.UnixMicro(m.Micros).UTC()
	_, offset := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, zone).Zone()
	m.Zoned, m.Offset = true, int32(offset)
}

// withOneZone returns the style that converts timestamps to UTC, if summer time
// cannot explain how their zones differ.
func (r *reading) withOneZone() style {
	const summerTime = 3600
	s, z := r.style, &r.moments.zones
	s.inUTC = z.highest-z.lowest > summerTime || z.sharedDay || z.other > 0 || z.noOffset && z.nameless
	return s
}
