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
	start, half, negative := c.i, wholeDay, false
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
		if half == wholeDay && start == 0 && c.minutesAndSeconds(m, hour, negative) {
			return true
		}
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

// minutesAndSeconds reads the seconds that end a duration such as 1:32.481. With
// no fraction, that takes the notation MinutesSeconds.
func (c *cursor) minutesAndSeconds(m *Moment, minutes int, negative bool) bool {
	start := c.i
	seconds := c.seconds()
	hasFraction := c.i > start+2
	if seconds < 0 || !c.done() {
		c.i = start
		return false
	}
	if !hasFraction && c.notation != MinutesSeconds {
		c.i, c.traits = start, c.traits|TwoParts
		return false
	}
	c.traits |= NoHours
	if m.Type, m.Micros = Duration, int64(minutes)*Minute+seconds; negative {
		m.Micros = -m.Micros
	}
	return true
}

// minutes reads mm, mm:ss or mm:ss.fff as microseconds, or returns -1.
func (c *cursor) minutes() int64 {
	minute := c.pair()
	var seconds int64
	if c.skip(':') {
		seconds = c.seconds()
	}
	if uint(minute) >= 60 || seconds < 0 {
		return -1
	}
	return int64(minute)*Minute + seconds
}

// seconds reads ss or ss.fff as microseconds, or returns -1.
func (c *cursor) seconds() int64 {
	second := c.pair()
	if uint(second) >= 60 {
		return -1
	}
	if !c.skip('.') && !c.skip(',') {
		return int64(second) * Second
	}
	fraction, digits := c.number()
	if digits == 0 {
		return -1
	}
	return int64(second)*Second + int64(fraction)*Pow10[9-digits]/1000
}

// halfDay reads AM or PM, if one follows.
func (c *cursor) halfDay() (half halfDay) {
	start := c.i
	switch b := c.peek(); {
	case b|0x20 != 'a' && b|0x20 != 'p' && b < 0x80: // none of the words below starts so
	case c.anyWord("am", "a.m.", "a. m.", "上午", "午前", "오전"):
		half = morning
	case c.anyWord("pm", "p.m.", "p. m.", "下午", "午後", "오후"):
		half = afternoon
	}
	if isLetter(c.peek()) { // America/Lima
		c.i = start
		return wholeDay
	}
	return half
}
