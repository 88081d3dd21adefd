package scalar

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

//go:generate go test -run TestNamesFollowCLDR -update

// month reads the name of a month, and returns 0 if that is not what follows.
func (c *cursor) month() int {
	var buf [usualWord]byte
	word := string(c.appendLowerWord(buf[:0]))
	if word == "" {
		return 0
	}
	// Croatian stands apart because it uses some Polish and Czech names for
	// other months: listopad is its October, and their November.
	usual, croatian := monthNumber(word), croatianMonthNumber(word)
	switch {
	case usual == 0 && croatian != 0:
		c.traits |= CroatianMonth
		return croatian
	case croatian == 0:
		c.traits |= OtherMonth
	case croatian != usual:
		if c.traits |= SharedMonth; c.notation == Croatian {
			return croatian
		}
	}
	return usual
}

// weekday reads the name of a weekday, and returns 0 if that is not what follows.
func (c *cursor) weekday() int {
	var buf [usualWord]byte
	return weekdayNumber(string(c.appendLowerWord(buf[:0])))
}

// usualWord is the length in bytes up to which a word is looked up with no allocation.
const usualWord = 32

// appendLowerWord reads a run of letters, and appends it in lower case. A Thai
// word may have points inside it, as its abbreviations do.
func (c *cursor) appendLowerWord(word []byte) []byte {
	rest, thai := c.s[c.i:], false
	end := strings.IndexFunc(rest, func(r rune) bool {
		thai = thai || r >= '\u0e00' && r <= '\u0e7f'
		return !unicode.IsLetter(r) && (!thai || r != '.' && !unicode.IsMark(r))
	})
	if end >= 0 {
		rest = strings.TrimSuffix(rest[:end], ".")
	}
	c.i += len(rest)
	for _, r := range rest {
		word = utf8.AppendRune(word, unicode.ToLower(r))
	}
	return word
}
