package plan

import (
	"errors"
	"strings"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular/tool"
)

// These sentences end a note or an error, and recommend a part of a query that
// a basic tool and a lookup do not take.
const (
	totalsAdvice       = ` "totals": true queries those.`
	hasAdvice          = ` The op has finds an item in such lists.`
	compareAdvice      = ` To compare by size, use a "derive" step with number_in.`
	numbersAdvice      = ` If its cells have numbers in them, a "derive" step with number_in gets those.`
	hoursBetweenAdvice = ` For times of day that run past midnight, use hours_between.`
)

var basicAdvice = strings.NewReplacer(
	totalsAdvice, "", compareAdvice, "", numbersAdvice, "", hoursBetweenAdvice, "", columnar.NumberInAdvice, "",
	hasAdvice, " The op contains finds those too.",
)

// KeepBasicAdvice rewrites some notes, and the message of an error that may be
// nil, so that they recommend only what every tool takes.
func KeepBasicAdvice(notes []string, err error) {
	for i, note := range notes {
		notes[i] = basicAdvice.Replace(note)
	}
	if coded, ok := errors.AsType[*tool.Error](err); ok {
		coded.Message = basicAdvice.Replace(coded.Message)
	}
}
