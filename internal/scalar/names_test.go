package scalar

import (
	"slices"
	"strings"
	"testing"
)

// A name keeps the first number that it is given, so a language that used it
// for another month or weekday would be misread.
func TestLanguagesAgreeOnNames(t *testing.T) {
	agree := func(all numberByName, lists ...[]string) {
		own := numberByName{}
		own.addAll(lists...)
		for name, number := range own {
			if all[name] != number {
				t.Errorf("%s is number %d in %v, and %d in another language", name, number, lists[0], all[name])
			}
		}
	}
	for i, newLanguage := range slices.Concat(westernLanguages, otherLanguages) {
		language := newLanguage()
		agree(names().months, language.MonthsWide(), language.MonthsAbbreviated())
		agree(names().weekdays, mondayFirst(language.WeekdaysWide()))
		if i < len(westernLanguages) {
			agree(names().weekdays, mondayFirst(language.WeekdaysAbbreviated()))
		}
	}
	for _, list := range moreMonths {
		agree(names().months, strings.Fields(list))
	}
}

func BenchmarkNames(b *testing.B) {
	for b.Loop() {
		newCalendarNames()
	}
}
