// Package operand reads a query's value as the type of the column that it is
// compared with. It never guesses: a value with two readings is refused.
package operand

import (
	"fmt"
	"strings"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Operand is a value as a column reads it.
type Operand struct {
	// Keys are the column's keys that equal the value, or lie in the period that
	// it names. If there are none, Low is the first above it and High the last below.
	Keys index.Range
	// Words spells the value as it was read.
	Words string
	// Caveat, if not empty, says how the reading may differ from what was meant.
	Caveat string
}

// Read returns v as a value of a column. If it is not one, problem says why, in
// sentences that tell a model what to send.
func Read(v scalar.Value, spec *columnar.Spec, column *eval.Column) (o Operand, problem string) {
	text := scalar.Normalize(v.String())
	switch column.Type {
	case scalar.Text:
		return Operand{Keys: column.Index().RanksOf(text), Words: suggest.Quote(text)}, ""
	case scalar.Number:
		return readNumber(text, v.Type() == scalar.Number, spec, column)
	case scalar.Boolean:
		return readBool(text, spec)
	case scalar.Date, scalar.DateTime:
		return readPeriod(text, spec, column.Type)
	default:
		return readClock(text, spec, column)
	}
}

// Plural names the values of a type, as in "cells that are not numbers".
func Plural(t scalar.Type) string {
	return [...]string{"text", "numbers", "true or false", "dates", "dates with times", "times of day", "durations"}[t]
}

// Singular names one value of a type, as in "a cell that is not a number".
func Singular(t scalar.Type) string {
	return [...]string{"text", "a number", "true or false", "a date", "a date", "a time of day", "a duration"}[t]
}

// notOne is the problem with text that is no value of the column's type.
func notOne(text string, spec *columnar.Spec, t scalar.Type, advice string) string {
	if scalar.IsMissing(text) {
		advice = "Such marks were read as empty cells, which is_empty finds."
	}
	return fmt.Sprintf("%s holds %s, and %s is not %s. %s", suggest.Name(spec.Name), Plural(t), suggest.Quote(text), Singular(t), advice)
}

func readBool(text string, spec *columnar.Spec) (Operand, string) {
	value, ok := scalar.ParseBool(text)
	switch letter := strings.ToLower(text); {
	case ok && value, letter == "1", letter == "y":
		return Operand{Keys: index.Range{Low: 1, High: 1}, Words: "true"}, ""
	case ok, letter == "0", letter == "n":
		return Operand{Words: "false"}, ""
	}
	return Operand{}, notOne(text, spec, scalar.Boolean, `Write "true" or "false".`)
}
