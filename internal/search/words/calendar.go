package words

import (
	"strings"
	"time"
)

// calendar maps the English names of months and weekdays, and their short forms, to the full names.
var calendar = func() map[string]string {
	names := map[string]string{"sept": "september", "tues": "tuesday", "thur": "thursday", "thurs": "thursday"}
	add := func(name string) {
		name = strings.ToLower(name)
		names[name], names[name[:3]] = name, name
	}
	for month := time.January; month <= time.December; month++ {
		add(month.String())
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		add(day.String())
	}
	return names
}()

// IsCalendarName reports whether a word names a month or a weekday.
func IsCalendarName(word string) bool { return calendar[word] != "" }

// Canonical returns one form for the ways of writing a word in a tab's name:
// "march" for "mar", "5" for "05", and otherwise the word's stem.
func Canonical(word string) string {
	if name, ok := calendar[word]; ok {
		return name
	}
	if number := strings.TrimLeft(word, "0"); number != "" && number != word {
		return number
	}
	return Stem(word)
}

// Quarter returns "q1" for "first", and so on up to "fourth". For any other word it returns "".
func Quarter(ordinal string) string { return quarters[ordinal] }

var quarters = map[string]string{"first": "q1", "second": "q2", "third": "q3", "fourth": "q4"}
