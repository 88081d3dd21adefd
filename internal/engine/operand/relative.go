package operand

import (
	"strconv"
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/index"
)

var (
	relativeDays  = map[string]int64{"yesterday": -1, "today": 0, "tomorrow": 1}
	relativeSteps = map[string]int{"last": -1, "this": 0, "next": 1}
	monthsIn      = map[string]struct {
		calendar scalar.Calendar
		months   int
	}{"month": {scalar.Months, 1}, "quarter": {scalar.Quarters, 3}, "year": {scalar.Years, 12}}
)

// maxRelativeDays is a century.
const maxRelativeDays = 36_525

// relativePeriod reads a period that is named from today, such as "last month".
// Its words give both the days and the name.
func (r Reader) relativePeriod(text string) (p scalar.Period, words string, ok bool) {
	if text == "" || scalar.HasDigit(text[:1]) {
		return p, "", false
	}
	parts := strings.Fields(strings.ReplaceAll(strings.ToLower(text), "_", " "))
	year, month, day := r.Now().Date()
	if p, ok = relativeTo(time.Date(year, month, day, 0, 0, 0, 0, time.UTC), parts); !ok {
		return p, "", false
	}
	return p, periodWords(p) + " (" + strings.Join(parts, " ") + ")", true
}

func relativeTo(midnight time.Time, parts []string) (scalar.Period, bool) {
	dayOf := func(t time.Time) int64 { return scalar.DayOf(t.UnixMicro()) }
	today := dayOf(midnight)
	if len(parts) == 1 {
		offset, ok := relativeDays[parts[0]]
		return scalar.Period{Calendar: scalar.Days, First: today + offset, Last: today + offset}, ok
	}
	if len(parts) == 0 {
		return scalar.Period{}, false
	}
	step, ok := relativeSteps[parts[0]]
	unit, isMonths := monthsIn[parts[1]]
	switch {
	case len(parts) == 2 && parts[1] == "week":
		monday := index.Week.KeyOf(today) + 7*int64(step)
		return scalar.Period{Calendar: scalar.Weeks, First: monday, Last: monday + 6}, ok
	case len(parts) == 2 && isMonths:
		start := midnight.AddDate(0, step*unit.months-(int(midnight.Month())-1)%unit.months, 1-midnight.Day())
		return scalar.Period{Calendar: unit.calendar, First: dayOf(start), Last: dayOf(start.AddDate(0, unit.months, -1))}, ok
	case len(parts) == 3 && step != 0 && (parts[2] == "days" || parts[2] == "day"):
		n, err := strconv.Atoi(parts[1])
		far := today + int64(step*(n-1))
		return scalar.Period{Calendar: scalar.Days, First: min(today, far), Last: max(today, far)}, err == nil && n >= 1 && n <= maxRelativeDays
	}
	return scalar.Period{}, false
}
