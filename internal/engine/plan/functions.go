package plan

import (
	"context"

	"github.com/rowcall/rowcall/internal/engine/eval"
)

// function is what a step of derive or then computes.
type function struct {
	Word
	// words is its phrase in "ran", with a %s for each operand. A function that
	// takes any number of operands, in any order, has a joiner instead.
	words, joiner string

	// least and most bound the number of its operands.
	least, most int
	// takes is the types of its operands, and is empty for all.
	takes typeSet
	// alike is set if its operands must be of one kind and unit. It is the verb
	// for the error, as in "they cannot be added".
	alike string
	// advice ends the message that refuses an operand's type.
	advice string
	// result returns the output field, with no name yet.
	result func(of []*field) *field

	// adds is set if it adds up its operands, or the rows of one.
	adds bool
	// countsRows is set if its result depends on how many rows there are, so that
	// a period with no rows needs a note.
	countsRows bool
	// scales is set if it multiplies its first operand by what the others give.
	scales bool
	// undefined is set if it can give no value although every operand has one. It says why.
	undefined string
	// note, if not nil, adds the notes that are particular to it.
	note func(r *run, f *field, rows *eval.Rows)

	// A function has one of these. A window function reads other rows too.
	kernel eval.Step
	window func(*eval.Window, context.Context) *eval.Column
	along  alongRule
}

// alongRule says whether a window function goes along a column.
type alongRule uint8

const (
	noAlong alongRule = iota
	optionalAlong
	requiredAlong
)

const (
	dividesByZero = "it would divide by zero"
	datesAdvice   = " For the time from one date to another, use days_between."
)

var functions = []function{{
	Word: Word{Name: "add"}, joiner: " + ", least: 2, most: maxOperands,
	takes: amounts, alike: "added", advice: datesAdvice, result: sumOfAll, adds: true, kernel: eval.Add,
}, {
	Word: Word{Name: "subtract"}, words: "%s − %s", least: 2, most: 2,
	takes: amounts, alike: "subtracted", advice: datesAdvice, result: sumOfAll, adds: true, kernel: eval.Subtract, note: noteNegativeTimes,
}, {
	Word: Word{Name: "multiply"}, joiner: " × ", least: 2, most: maxOperands,
	takes: amounts, result: product, scales: true, kernel: eval.Multiply,
}, {
	Word: Word{Name: "divide"}, words: "%s ÷ %s", least: 2, most: 2,
	takes: amounts, result: quotient, scales: true, undefined: dividesByZero, kernel: eval.Divide,
}, {
	Word: Word{Name: "percent_change", Hint: "old, new; 0.2 is 20%"}, words: "percent change from %s to %s", least: 2, most: 2,
	takes: amounts, alike: "compared", result: percentage, undefined: "it would be a change from zero", kernel: eval.PercentChange,
}, {
	Word: Word{Name: "abs"}, words: "absolute value of %s", least: 1, most: 1,
	takes: amounts, result: sumOfFirst, kernel: eval.Abs,
}, {
	Word: Word{Name: "bin", Hint: "number, width; gives lower edge"}, words: "%s in bands of %s", least: 2, most: 2,
	takes: amounts, alike: "banded", result: sumOfFirst, undefined: "the width is not above zero", kernel: eval.Bin,
}, {
	Word: Word{Name: "days_between"}, words: "days from %s to %s", least: 2, most: 2,
	takes: dates, alike: "compared", result: plainNumber, kernel: eval.DaysBetween,
}, {
	Word: Word{Name: "hours_between", Hint: "handles overnight"}, words: "hours from %s to %s", least: 2, most: 2,
	takes: moments, alike: "compared", result: plainNumber, kernel: eval.HoursBetween, note: noteNextDay,
}, {
	Word: Word{Name: "years_between", Hint: "whole"}, words: "whole years from %s to %s", least: 2, most: 2,
	takes: dates, alike: "compared", result: plainNumber, kernel: eval.YearsBetween,
}, {
	Word: Word{Name: "number_in", Hint: "from text"}, words: "first number in %s", least: 1, most: 1,
	takes: texts, result: numberInText, undefined: "the text has no number", kernel: eval.NumberIn, note: noteLeftovers,
}, {
	Word: Word{Name: "total", Hint: "of all rows, like average"}, words: "total of %s", least: 1, most: 1, takes: amounts, result: sumOfFirst, adds: true,
	window: (*eval.Window).Total,
}, {
	Word: Word{Name: "average"}, words: "average of %s", least: 1, most: 1, takes: scales, result: likeFirst, adds: true, countsRows: true,
	window: (*eval.Window).Average,
}, {
	Word: Word{Name: "share"}, words: "share of %s in its total", least: 1, most: 1, takes: amounts, result: percentage, adds: true, undefined: "the total is zero",
	window: (*eval.Window).Share,
}, {
	Word: Word{Name: "running_total"}, words: "running total of %s", least: 1, most: 1, takes: amounts, result: sumOfFirst, adds: true, along: optionalAlong,
	window: (*eval.Window).RunningTotal,
}, {
	Word: Word{Name: "previous"}, words: "previous %s", least: 1, most: 1, result: cellOfFirst, along: optionalAlong,
	window: (*eval.Window).Previous,
}, {
	Word: Word{Name: "rank", Hint: "along, not of"}, words: "rank", result: plainNumber, along: requiredAlong,
	window: (*eval.Window).Rank,
}}
