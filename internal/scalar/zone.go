package scalar

import (
	"strings"
	"time"
)

// zone reads Z, UTC, an offset such as +05:30 or the name of a zone into m, if one follows.
func (c *cursor) zone(m *Moment) {
	if c.done() {
		return
	}
	c.spaces()
	if name := c.s[c.i:]; c.s[c.i-1] == ' ' && isZoneName(name) {
		c.i, m.Traits = len(c.s), m.Traits|NamedZone
		if z, ok := abbreviatedZones[name]; ok {
			m.Zoned, m.Offset = true, z.offset()
		}
		return
	}
	m.Zoned = c.anyWord("z", "utc", "gmt")
	if !c.offset(m) {
		return
	}
	// A name after the offset adds nothing: +0000 UTC, -0500 (Eastern Standard Time), +01:00[Europe/Paris].
	c.spaces()
	rest := c.s[c.i:]
	if rest == "UTC" || isZoneName(rest) || len(rest) > 2 && (rest[0] == '(' && rest[len(rest)-1] == ')' || rest[0] == '[' && rest[len(rest)-1] == ']') {
		c.i = len(c.s)
	}
}

// offset reads +05:30, -0500 or +1 into m, and reports whether it was there.
func (c *cursor) offset(m *Moment) bool {
	start, west := c.i, c.peek() == '-'
	if !c.skip('+') && !c.skip('-') {
		return false
	}
	hours, digits := c.number()
	minutes := 0
	if digits == 4 {
		hours, minutes = hours/100, hours%100
	} else if c.skip(':') {
		minutes = c.pair()
	}
	if digits == 0 || hours > 14 || uint(minutes) >= 60 {
		c.i = start
		return false
	}
	m.Zoned, m.Offset = true, int32(hours*3600+minutes*60)
	if west {
		m.Offset = -m.Offset
	}
	return true
}

// abbreviatedZone is what an abbreviation such as EDT stands for.
type abbreviatedZone struct {
	hours  float32 // east of UTC, in standard time
	summer bool
}

func (z abbreviatedZone) offset() int32 {
	if z.summer {
		z.hours++
	}
	return int32(z.hours * 3600)
}

// abbreviatedZones takes CST and PST as North American, and BST as British.
var abbreviatedZones = map[string]abbreviatedZone{
	"HST": {-10, false}, "AKST": {-9, false}, "AKDT": {-9, true}, "PST": {-8, false}, "PDT": {-8, true},
	"MST": {-7, false}, "MDT": {-7, true}, "CST": {-6, false}, "CDT": {-6, true}, "EST": {-5, false}, "EDT": {-5, true},
	"NST": {-3.5, false}, "NDT": {-3.5, true}, "BRT": {-3, false}, "BST": {0, true}, "WET": {0, false}, "WEST": {0, true},
	"CET": {1, false}, "CEST": {1, true}, "MEZ": {1, false}, "MESZ": {1, true}, "WAT": {1, false},
	"EET": {2, false}, "EEST": {2, true}, "SAST": {2, false}, "EAT": {3, false}, "MSK": {3, false}, "PKT": {5, false},
	"ICT": {7, false}, "WIB": {7, false}, "SGT": {8, false}, "HKT": {8, false}, "PHT": {8, false}, "AWST": {8, false},
	"JST": {9, false}, "KST": {9, false}, "ACST": {9.5, false}, "ACDT": {9.5, true},
	"AEST": {10, false}, "AEDT": {10, true}, "NZST": {12, false}, "NZDT": {12, true},
}

// zoneAliases maps abbreviations that leave summer time open to the names of
// their zones. An abbreviation that several zones use widely maps to "".
var zoneAliases = map[string]string{
	"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles",
	"IST": "", "AST": "", "ADT": "", "GST": "",
}

var zoneAreas = wordSet("Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific Etc US Canada Brazil Mexico")

func isZoneName(s string) bool {
	if area, place, ok := strings.Cut(s, "/"); ok {
		return zoneAreas[area] && place != "" && !strings.ContainsAny(place, " .")
	}
	_, abbreviated := abbreviatedZones[s]
	_, aliased := zoneAliases[s]
	return abbreviated || aliased
}

// ZoneName returns the name of the zone in a timestamp that has the trait [NamedZone].
func ZoneName(timestamp string) string { return timestamp[strings.LastIndexByte(timestamp, ' ')+1:] }

// SameZone reports whether two names are of one zone, in summer time or not.
func SameZone(a, b string) bool {
	if a == b {
		return true
	}
	x, xKnown := abbreviatedZones[a]
	y, yKnown := abbreviatedZones[b]
	return xKnown && yKnown && x.hours == y.hours
}

// LoadZone returns the zone with a name such as Europe/Paris or ET, from the
// machine's time zone database. It returns nil if the name is unknown or ambiguous.
func LoadZone(name string) *time.Location {
	if full, ok := zoneAliases[name]; ok {
		name = full
	}
	if zone, err := time.LoadLocation(name); name != "" && err == nil {
		return zone
	}
	return nil
}
