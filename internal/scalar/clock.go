package scalar

// halfDay is what AM or PM says of an hour.
type halfDay uint8

const (
	wholeDay halfDay = iota
	morning
	afternoon
)

// maxHourDigits keeps a duration within what a time.Duration holds.
const maxHourDigits = 6

// clock reads a time of day or a duration into m.
func (c *cursor) clock(m *Moment) bool {
	half, negative := wholeDay, false
	if !isDigit(c.peek()) {
		half = c.halfDay()
		c.spaces()
		negative = c.skip('-')
	}
	hour, digits := c.number()
	if digits == 0 || digits > maxHourDigits {
		return false
	}
	var rest int64
	hasMinutes := c.skip(':')
	if hasMinutes {
		if rest = c.minutes(); rest < 0 {
			return false
		}
	}
	if end := c.i; half == wholeDay && !c.done() {
		c.spaces()
		if half = c.halfDay(); half == wholeDay {
			c.i = end
		}
	}
	switch {
	case half == wholeDay && !hasMinutes, half != wholeDay && (hour > 12 || negative):
		return false
	case half == morning:
		hour %= 12
	case half == afternoon:
		hour = hour%12 + 12
	}
	m.Type, m.Micros = Time, int64(hour)*Hour+rest
	if hour >= 24 || negative {
		m.Type = Duration
	}
	if negative {
		m.Micros = -m.Micros
	}
	return true
}

// minutes reads mm, mm:ss or mm:ss.fff as microseconds, or returns -1.
func (c *cursor) minutes() int64 {
	minute, second := c.pair(), 0
	var micros int64
	if c.skip(':') {
		second = c.pair()
		if c.skip('.') || c.skip(',') {
			fraction, digits := c.number()
			if digits == 0 {
				return -1
			}
			micros = int64(fraction) * Pow10[9-digits] / 1000
		}
	}
	if uint(minute) >= 60 || uint(second) >= 60 {
		return -1
	}
	return int64(minute)*Minute + int64(second)*Second + micros
}

func (c *cursor) halfDay() halfDay {
	switch b := c.peek(); {
	case b|0x20 != 'a' && b|0x20 != 'p' && b < 0x80:
	case c.anyWord("am", "a.m.", "a. m.", "上午", "午前", "오전"):
		return morning
	case c.anyWord("pm", "p.m.", "p. m.", "下午", "午後", "오후"):
		return afternoon
	}
	return wholeDay
}

// zone reads Z, UTC or an offset such as +05:30 into m, if one follows.
func (c *cursor) zone(m *Moment) {
	if c.done() {
		return
	}
	c.spaces()
	m.Zoned = c.anyWord("z", "utc", "gmt")
	end, west := c.i, c.peek() == '-'
	if !c.skip('+') && !c.skip('-') {
		return
	}
	hours, digits := c.number()
	minutes := 0
	if digits == 4 {
		hours, minutes = hours/100, hours%100
	} else if c.skip(':') {
		minutes = c.pair()
	}
	if digits == 0 || hours > 14 || uint(minutes) >= 60 {
		c.i = end
		return
	}
	m.Zoned, m.Offset = true, int32(hours*3600+minutes*60)
	if west {
		m.Offset = -m.Offset
	}
	c.word(" utc")
}
