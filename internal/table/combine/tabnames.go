package combine

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/scalar"
)

// This file reads what a tab's name says of it.

var (
	summaryWords = strings.Fields(`total totals summary overview consolidated combined overall ytd recap rollup
		gesamt summe übersicht totaal totale resumen resumo résumé synthèse итого 合計 合计 总计 總計 汇总 集計`)
	// These name a summary only among periods. Beside "Sick", "Annual" is a kind of leave.
	summaryOfPeriodsWords = strings.Fields(`all annual year master average averages avg top`)
	copyWords             = strings.Fields(`copy backup template example old draft duplicate`)
	// estimateWords name tabs whose figures are not what happened.
	estimateWords = strings.Fields(`budget budgeted forecast plan planned target targets variance estimate projected scenario`)
	// versionWords name tabs that give other figures for the same things, which must never be added up.
	versionWords = slices.Concat(estimateWords, strings.Fields(`actual actuals case option baseline optimistic pessimistic upside downside
		draft revised corrected updated final before after v1 v2 v3 v4 v5 version`))
)

// nameWords returns the words of a tab's name, in lower case.
func nameWords(name string) []string {
	return strings.FieldsFunc(scalar.Fold(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// periodIn returns the period that the most words of a name spell, as in "Sales
// Jan 2026" or "FY2026". It is zero if there is none.
func periodIn(name string) scalar.Period {
	if p, ok := scalar.ParsePeriod(scalar.Trim(name)); ok {
		return scalar.Period{Calendar: p.Calendar, First: p.First, Last: p.Last}
	}
	const mostWords = 3
	words := nameWords(name)
	for n := min(len(words), mostWords); n > 0; n-- {
		for from := 0; from+n <= len(words); from++ {
			for _, separator := range []string{" ", "-"} {
				if p, ok := scalar.ParsePeriod(strings.TrimPrefix(strings.Join(words[from:from+n], separator), "fy")); ok {
					return scalar.Period{Calendar: p.Calendar, First: p.First, Last: p.Last}
				}
			}
		}
	}
	return scalar.Period{}
}

// isNamedAsSummary reports whether t is named as a summary of a group that has this calendar, or none.
func isNamedAsSummary(t *tab, calendar scalar.Calendar) bool {
	return slices.ContainsFunc(t.words, func(word string) bool {
		return slices.Contains(summaryWords, word) || calendar != 0 && t.period.Calendar != calendar && slices.Contains(summaryOfPeriodsWords, word)
	})
}

func isNamedAsCopy(t *tab) bool {
	words := t.words
	return len(words) > 0 && (slices.Contains(copyWords, words[len(words)-1]) || words[0] == "copy" || words[0] == "template")
}

func isNamedAsEstimate(t *tab) bool {
	return slices.ContainsFunc(t.words, func(word string) bool { return slices.Contains(estimateWords, word) })
}

// isExtra reports whether t is a second tab for its period, as "Jan unpaid" or a
// later "January" is beside "Jan". "South Jan" beside "North Jan" is not.
func isExtra(t *tab, group []*tab) bool {
	words, earlier := len(t.words), true
	for _, other := range group {
		if other == t {
			earlier = false
		} else if other.period == t.period && (len(other.words) < words || len(other.words) == 1 && earlier) {
			return true
		}
	}
	return false
}

// spans reports whether one period is of a longer kind than another, and takes it in.
func spans(long, short scalar.Period) bool {
	if long.Calendar == scalar.QuarterNames && short.Calendar == scalar.MonthNames {
		return long.First == (short.First+2)/3
	}
	return long.Calendar.IsDated() && short.Calendar.IsDated() && long != short && long.First <= short.First && short.Last <= long.Last
}

// areVersions reports whether two tabs of a group are named as different
// versions of one table, as "Budget" and "Actual", "Plan A" and "Plan B", or
// "Mar" and "Mar revised" are. "Budget Jan" and "Budget Feb" are not.
func areVersions(group []*tab) bool {
	isVersion := func(word string) bool { return slices.Contains(versionWords, word) }
	versions := map[string]bool{}
	for _, t := range group {
		words := t.words
		version := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !isVersion(word) })
		if len(version) == 0 {
			continue
		}
		original := slices.DeleteFunc(slices.Clone(words), isVersion)
		if !isNamedAsCopy(t) && slices.ContainsFunc(group, func(other *tab) bool { return slices.Equal(other.words, original) }) {
			return true
		}
		if t.period.Calendar == 0 && len(words[len(words)-1]) == 1 { // it is lettered or numbered
			version = words
		}
		versions[strings.Join(version, " ")] = true
	}
	return len(versions) > 1
}
