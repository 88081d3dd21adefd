package combine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

const (
	// AllTabs is the name of the table that stacks a workbook's similar tabs.
	AllTabs = "All tabs"
	// TabColumn is the name of its first column.
	TabColumn = "Tab"
	// IncompleteCaveat is among its caveats if a tab that may belong in it has
	// other columns. It names no tab, so a view may show it.
	IncompleteCaveat = "Some tabs that may belong in this table are not in it, because their columns differ. Counts and sums may be too low, so tell the user."
)

// A tab is a table of a workbook, and what its name and header say of it.
type tab struct {
	*columnar.Table
	headers []string      // the keys of its headed columns' names, sorted
	block   int           // how many earlier tables of its sheet have the same headers
	words   []string      // of its sheet's name, in lower case
	period  scalar.Period // zero unless it is named for one
}

func (t *tab) sheet() string { return cmp.Or(t.Tab, t.Name) }

// SimilarTabs returns a stack for each set of tabs that belong together: three or
// more with the same columns, or two that are named for periods. A tab that sums
// or repeats the others is left out, and a caveat says so.
//
// A workbook's only such table is named [AllTabs]. If it has several, each is
// named for its first tab, so that no name moves from one set to another.
func SimilarTabs(tables []*columnar.Table) (stacks []*columnar.Table) {
	if len(tables) < 2 {
		return nil
	}
	tabs := readTabs(tables)
	groups := groupByHeaders(tabs)
	taken := map[*tab]bool{}
	for _, group := range groups {
		if taken[group[0]] {
			continue
		}
		group = withOtherPeriods(group, tabs, taken)
		if t := stackGroup(group, tabs); t != nil {
			stacks = append(stacks, t)
			for _, member := range group {
				taken[member] = true
			}
		}
	}
	names := make([]string, len(tables))
	for i, t := range tables {
		names[i] = t.Name
	}
	for _, t := range stacks {
		if t.Name = AllTabs; len(stacks) > 1 || suggest.Find(AllTabs, names) >= 0 {
			t.Name = AllTabs + " like " + t.Parts[0]
		}
	}
	return stacks
}

func readTabs(tables []*columnar.Table) (tabs []*tab) {
	blocks := map[string]int{}
	for _, table := range tables {
		if table.Scoped || table.IsPrepared() {
			continue
		}
		t := &tab{Table: table}
		for _, c := range table.Columns {
			if c.IsHeaded() {
				t.headers = append(t.headers, nameKey(c.Name))
			}
		}
		slices.Sort(t.headers)
		key := t.sheet() + "\x00" + strings.Join(t.headers, "\x00")
		t.block, t.words, t.period = blocks[key], nameWords(t.sheet()), periodIn(t.sheet())
		blocks[key]++
		tabs = append(tabs, t)
	}
	return tabs
}

// groupByHeaders returns the sets of tabs that have the same headers, largest first.
func groupByHeaders(tabs []*tab) (groups [][]*tab) {
	places := map[string]int{}
	for _, t := range tabs {
		key := fmt.Sprint(t.block, "\x00", strings.Join(t.headers, "\x00"))
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], t)
	}
	groups = slices.DeleteFunc(groups, func(group []*tab) bool { return len(group) < 2 || len(group[0].headers) == 0 })
	slices.SortStableFunc(groups, func(a, b []*tab) int { return cmp.Compare(len(b), len(a)) })
	return groups
}

// withOtherPeriods adds to a group of periods the tabs for other periods in
// which someone has added or dropped a column, as happens over a year.
func withOtherPeriods(group, tabs []*tab, taken map[*tab]bool) []*tab {
	calendar, first := mainCalendar(group), group[0]
	if calendar == 0 {
		return group
	}
	members, periods := map[*tab]bool{}, map[scalar.Period]bool{}
	for _, t := range group {
		members[t], periods[t.period] = true, true
	}
	return slices.DeleteFunc(slices.Clone(tabs), func(t *tab) bool {
		if members[t] {
			return false
		}
		shared := sharedHeaders(t, first)
		nested := shared == min(len(t.headers), len(first.headers)) && 2*shared > max(len(t.headers), len(first.headers))
		return taken[t] || t.block != first.block || t.period.Calendar != calendar || periods[t.period] || !nested
	})
}

func sharedHeaders(a, b *tab) (n int) {
	for _, header := range a.headers {
		if _, found := slices.BinarySearch(b.headers, header); found {
			n++
		}
	}
	return n
}

// mainCalendar returns the calendar of the shortest periods that two or more tabs are named for, or 0.
func mainCalendar(group []*tab) scalar.Calendar {
	counts := map[scalar.Calendar]int{}
	for _, t := range group {
		counts[t.period.Calendar]++
	}
	for _, calendar := range []scalar.Calendar{
		scalar.Days, scalar.Weekdays, scalar.Weeks, scalar.WeekNumbers, scalar.Months, scalar.MonthNames,
		scalar.Quarters, scalar.FiscalQuarters, scalar.QuarterNames, scalar.HalfYears, scalar.Years,
	} {
		if counts[calendar] >= 2 {
			return calendar
		}
	}
	return 0
}

// stackGroup returns the stack of a group's tabs, or nil if they do not belong together.
func stackGroup(group, all []*tab) *columnar.Table {
	calendar := mainCalendar(group)
	if len(group) < 3 && calendar == 0 || areVersions(group) {
		return nil
	}
	leftOut := findSummaries(group, calendar)
	var (
		parts   []Part
		names   []string
		reasons []string
	)
	for _, t := range group {
		if reason := leftOut[t]; reason != "" {
			reasons = append(reasons, fmt.Sprintf("%s, which %s", suggest.Quote(t.Name), reason))
		} else {
			parts, names = append(parts, Part{Table: t.Table, Label: t.sheet()}), append(names, t.Name)
		}
	}
	if len(parts) < 2 {
		return nil
	}
	column := TabColumn
	if slices.ContainsFunc(group, func(t *tab) bool { return slices.Contains(t.headers, nameKey(TabColumn)) }) {
		column = "From tab"
	}
	stack, err := Stack(column, parts)
	if err != nil { // their scales differ, so no sum over them would be right
		return nil
	}
	stack.Parts, stack.Description = names, "The rows of the tabs that have these columns, in one table."
	for _, t := range nearMisses(group, all, calendar) {
		stack.Caveats = appendNew(stack.Caveats, IncompleteCaveat)
		reasons = append(reasons, suggest.Quote(t.Name)+", which has other columns")
	}
	if reasons != nil {
		stack.Caveats = append(stack.Caveats, "This table leaves out "+listFirst(reasons)+".")
	}
	if odd := oddTabs(group, leftOut, calendar); odd != nil {
		stack.Caveats = append(stack.Caveats, "This table includes "+suggest.List(odd)+
			", named unlike its other tabs. If those rows do not belong in the answer, filter them out by "+suggest.Quote(column)+"; if unsure, tell the user.")
	}
	return stack
}

// oddTabs names the tabs that are in a stack although their names suggest another
// kind of tab: a second one for a period, one for no period, or a budget.
func oddTabs(group []*tab, leftOut map[*tab]string, calendar scalar.Calendar) (names []string) {
	kept := slices.DeleteFunc(slices.Clone(group), func(t *tab) bool { return leftOut[t] != "" || t.Len == 0 })
	for _, t := range kept {
		if calendar == 0 && isNamedAsEstimate(t) || calendar != 0 && (t.period.Calendar == 0 || isExtra(t, kept)) {
			names = append(names, t.sheet())
		}
	}
	if 2*len(names) > len(kept) {
		return nil
	}
	return names
}

// nearMisses returns the tabs that look as if they belong to a group, but have other columns.
func nearMisses(group, all []*tab, calendar scalar.Calendar) []*tab {
	sheets, periods := map[string]bool{}, map[scalar.Period]bool{}
	for _, t := range group {
		sheets[t.sheet()], periods[t.period] = true, true
	}
	return slices.DeleteFunc(slices.Clone(all), func(t *tab) bool {
		if sheets[t.sheet()] || t.Len == 0 || isNamedAsSummary(t, calendar) {
			return true
		}
		shared, most := sharedHeaders(t, group[0]), max(len(t.headers), len(group[0].headers))
		anotherPeriod := calendar != 0 && t.period.Calendar == calendar && !periods[t.period]
		// With all its headers reworded or missing, only its width shows that it may belong.
		alike := shared > 0 || len(t.Columns) == len(group[0].Columns) && !slices.ContainsFunc(all, func(other *tab) bool {
			return other != t && periods[other.period] && len(t.headers) > 0 && slices.Equal(other.headers, t.headers)
		})
		return (!anotherPeriod || !alike) && 3*shared < 2*most
	})
}

// listFirst joins the first few texts, and counts the rest.
func listFirst(texts []string) string {
	const most = 8
	if len(texts) > most {
		texts = append(texts[:most:most], fmt.Sprintf("and %d more", len(texts)-most))
	}
	return strings.Join(texts, "; ")
}
