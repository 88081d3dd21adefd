package scalar

import (
	"strings"
	"sync"
	"unicode"
)

//go:generate go test -run TestNamesFollowCLDR -update

// calendarNames maps names in lower case to their numbers.
type calendarNames struct {
	// Croatian stands apart because it uses some Polish and Czech names for
	// other months: listopad is its October, and their November.
	months, croatianMonths numberByName
	weekdays               numberByName // Monday is 1
}

type numberByName map[string]int

var names = sync.OnceValue(func() *calendarNames {
	return &calendarNames{numbered(monthNames[:]), numbered(croatianMonthNames[:]), numbered(weekdayNames[:])}
})

// numbered numbers lists of names from 1. Spaces separate the names of a list.
func numbered(lists []string) numberByName {
	m := make(numberByName, len(lists)*(1+strings.Count(lists[0], " ")))
	for i, list := range lists {
		for name := range strings.SplitSeq(list, " ") {
			m[name] = i + 1
		}
	}
	return m
}

// month reads the name of a month, and returns 0 if that is not what follows.
func (c *cursor) month() int {
	word := c.lowerWord()
	if word == "" {
		return 0
	}
	usual, croatian := names().months[word], names().croatianMonths[word]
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

// lowerWord reads a run of letters, in lower case. A Thai word may have points
// inside it, as its abbreviations do.
func (c *cursor) lowerWord() string {
	rest, thai := c.s[c.i:], false
	end := strings.IndexFunc(rest, func(r rune) bool {
		thai = thai || r >= '\u0e00' && r <= '\u0e7f'
		return !unicode.IsLetter(r) && (!thai || r != '.' && !unicode.IsMark(r))
	})
	if end >= 0 {
		rest = strings.TrimSuffix(rest[:end], ".")
	}
	c.i += len(rest)
	return strings.ToLower(rest)
}
