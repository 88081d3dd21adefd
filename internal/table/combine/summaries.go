package combine

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// This file finds the tabs that would count rows twice if they were stacked with the rest.

// The reasons for leaving a tab out. Each completes "..., which".
const (
	namedAsSummary = "is named as a summary"
	namedAsBudget  = "is named as a budget or a forecast"
	namedAsCopy    = "is named as a copy or a template"
	spansOthers    = "is named for a period that other tabs are part of"
	sumsOthers     = "sums other tabs"
	repeatsOthers  = "repeats rows of other tabs"
)

// findSummaries returns the reason for each tab that must stay out of a group's stack.
//
// If the group has a calendar, the first tab for each of its periods always
// stays in: two months may well have the same rows, or add up to a third.
func findSummaries(group []*tab, calendar scalar.Calendar) map[*tab]string {
	leftOut := map[*tab]string{}
	leaveOut := func(reason string, isNamed func(*tab) bool) {
		// A word that most of the tabs have, as in "Jan totals", singles none out.
		if named := slices.DeleteFunc(slices.Clone(group), func(t *tab) bool { return !isNamed(t) }); 2*len(named) <= len(group) {
			for _, t := range named {
				leftOut[t] = reason
			}
		}
	}
	leaveOut(namedAsCopy, isNamedAsCopy)
	if calendar != 0 { // Beside "Walmart", "Target" is a shop.
		leaveOut(namedAsBudget, isNamedAsEstimate)
	}
	leaveOut(namedAsSummary, func(t *tab) bool { return isNamedAsSummary(t, calendar) })
	for _, t := range group {
		if t.period.Calendar != calendar && slices.ContainsFunc(group, func(other *tab) bool { return other.Len > 0 && spans(t.period, other.period) }) {
			leftOut[t] = spansOthers
		}
	}
	var kept, suspects []*tab
	seen := map[string]bool{}
	for _, t := range group {
		if leftOut[t] != "" || t.Len == 0 {
			continue
		}
		// "Jan (2)" is what a spreadsheet names a copy of "Jan".
		name := columnar.Unrepeated(t.sheet())
		if kept = append(kept, t); calendar == 0 || t.period.Calendar != calendar || seen[name] || isExtra(t, group) {
			suspects = append(suspects, t)
		}
		seen[name] = true
	}
	if len(suspects) == 0 {
		return leftOut
	}
	c := newComparison(kept)
	// The largest tabs are tested first. Otherwise the parts of a master list would
	// be left out as repeats of it.
	slices.Reverse(suspects)
	slices.SortStableFunc(suspects, func(a, b *tab) int { return cmp.Compare(b.Len, a.Len) })
	for _, t := range suspects {
		if c.isRepeat(t) {
			leftOut[t] = repeatsOthers
			c.drop(t)
		}
	}
	for _, t := range suspects {
		if leftOut[t] == "" && c.isSum(t) {
			leftOut[t] = sumsOthers
			c.drop(t)
		}
	}
	return leftOut
}
