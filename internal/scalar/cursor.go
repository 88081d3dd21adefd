package scalar

import "strings"

// cursor walks over the text of a moment or a period.
type cursor struct {
	s        string
	i        int
	notation Notation
	traits   Traits // of the text so far
}

func (c *cursor) done() bool { return c.i == len(c.s) }

func (c *cursor) peek() byte {
	if c.i < len(c.s) {
		return c.s[c.i]
	}
	return 0
}

func (c *cursor) skip(b byte) bool {
	if c.peek() != b {
		return false
	}
	c.i++
	return true
}

// word skips w, in any letter case.
func (c *cursor) word(w string) bool {
	if end := c.i + len(w); end <= len(c.s) && c.s[c.i]|0x20 == w[0]|0x20 && strings.EqualFold(c.s[c.i:end], w) {
		c.i = end
		return true
	}
	return false
}

func (c *cursor) anyWord(words ...string) bool {
	for _, w := range words {
		if c.word(w) {
			return true
		}
	}
	return false
}

func (c *cursor) spaces() {
	for c.skip(' ') || (c.peek() >= 0x80 && c.anyWord("\u00a0", "\u202f", "\u3000")) {
		continue
	}
}

// number reads up to nine digits.
func (c *cursor) number() (value, digits int) {
	s, i := c.s, c.i
	for ; i < len(s) && isDigit(s[i]) && i < c.i+9; i++ {
		value = value*10 + int(s[i]-'0')
	}
	digits, c.i = i-c.i, i
	return value, digits
}

// pair reads exactly two digits, and returns -1 if they are not there.
func (c *cursor) pair() int {
	value := pairAt(c.s, c.i)
	if value >= 0 {
		c.i += 2
	}
	return value
}

// pairAt returns the value of the two digits at s[i:], or -1 if they are not there.
func pairAt(s string, i int) int {
	if i+2 > len(s) || !isDigit(s[i]) || !isDigit(s[i+1]) {
		return -1
	}
	return int(s[i]-'0')*10 + int(s[i+1]-'0')
}
