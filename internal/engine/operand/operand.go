// Package operand reads a value in a query as the type of the column that it is
// compared or computed with. It never guesses: a value that could be read in two
// ways is refused.
//
// Its errors are whole sentences that tell a model what to send instead.
package operand

import (
	"fmt"
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Operand is a value as it was read.
type Operand struct {
	Type scalar.Type
	// Unit is the one that a number was written with, if any.
	Unit string
	// Words spells the value as it was read.
	Words string
	// Caveat, if not empty, says how the reading may differ from what was meant.
	Caveat string

	// The value is in one of these.
	number eval.Number // a number, or the microseconds of a time or a duration
	span   index.Range // the microseconds of a period, or else keys
	text   string
}

// problem returns an error that tells a model why a value cannot be read.
func problem(format string, args ...any) error { return fmt.Errorf(format, args...) }

// Reader reads values for one column.
type Reader struct {
	Spec *columnar.Spec
	// Now gives the time that "today" and other relative dates count from.
	Now func() time.Time
}

// Read returns v as a value of type t.
func (r Reader) Read(v scalar.Value, t scalar.Type) (Operand, error) {
	text := scalar.Normalize(v.String())
	switch {
	case t == scalar.Text && r.Spec.Calendar != 0:
		return r.readPlace(text)
	case t == scalar.Text:
		return Operand{Type: t, text: text, Words: suggest.Quote(text)}, nil
	case t == scalar.Number:
		return r.readNumber(text, v.Type() == scalar.Number)
	case t == scalar.Boolean:
		return r.readBool(text)
	case t.Family() == scalar.Date:
		return r.readPeriod(text, t)
	}
	return r.readClock(text, t)
}

// Place returns the operand that stands at a place in the order of a text column.
func Place(place int, text string) Operand {
	return Operand{Type: scalar.Text, span: index.Range{Low: int64(place), High: int64(place)}, Words: suggest.Quote(text)}
}

// Keys returns the keys of a column that equal the value, or lie in the period
// that it names. If there are none, Low is the first above it and High the last below.
func (o *Operand) Keys(column *eval.Column) index.Range {
	switch {
	case o.Type == scalar.Number || o.Type.Family() == scalar.Time:
		return column.KeysOf(o.number)
	case o.text != "":
		return column.Index().RanksOf(o.text)
	case column.Type == scalar.Date:
		return o.days()
	}
	return o.span
}

// days returns the dates in a period, each of which stands at its midnight.
func (o *Operand) days() index.Range {
	return index.Range{Low: scalar.DayOf(o.span.Low-1) + 1, High: scalar.DayOf(o.span.High)}
}

// HasTimeOfDay reports whether the value is an instant that no date equals.
func (o *Operand) HasTimeOfDay() bool {
	return o.Type == scalar.DateTime && o.days().Low > o.days().High
}

// Constant returns the value as the operand of a step.
func (o *Operand) Constant() (*eval.Column, error) {
	switch {
	case o.number.Long != nil:
		return nil, problem("%s has more than 18 significant digits, which is more than a step takes.", o.Words)
	case o.Type == scalar.DateTime:
		return eval.Constant(o.Type, scalar.Decimal{Coef: o.span.Low}), nil
	case o.Type == scalar.Date && o.days().Low == o.days().High:
		return eval.Constant(o.Type, scalar.Decimal{Coef: o.days().Low}), nil
	case o.Type == scalar.Date:
		return nil, problem("%s is more than one day. Send one day, like 2026-01-31 or today.", o.Words)
	}
	return eval.Constant(o.Type, o.number.Decimal), nil
}

// Plural names the values of a type, as in "cells that are not numbers".
func Plural(t scalar.Type) string {
	return [...]string{"text", "numbers", "true or false", "dates", "dates with times", "times of day", "durations"}[t]
}

// Singular names one value of a type, as in "a cell that is not a number".
func Singular(t scalar.Type) string {
	return [...]string{"text", "a number", "true or false", "a date", "a date", "a time of day", "a duration"}[t]
}

// notOne returns the error for text that is not a value of type t.
func (r Reader) notOne(text string, t scalar.Type, advice string) error {
	if r.Spec.Name == "" {
		return problem("%s is not %s. %s", suggest.Quote(text), Singular(t), advice)
	}
	if scalar.IsMissing(text) {
		advice = "Such marks were read as empty cells, which is_empty finds."
	}
	return problem("%s holds %s, and %s is not %s. %s", suggest.Name(r.Spec.Name), Plural(t), suggest.Quote(text), Singular(t), advice)
}

func (r Reader) readBool(text string) (Operand, error) {
	value, ok := scalar.ParseBool(text)
	switch letter := strings.ToLower(text); {
	case ok && value, letter == "1", letter == "y":
		return Operand{Type: scalar.Boolean, span: index.Range{Low: 1, High: 1}, Words: "true"}, nil
	case ok, letter == "0", letter == "n":
		return Operand{Type: scalar.Boolean, Words: "false"}, nil
	}
	return Operand{}, r.notOne(text, scalar.Boolean, `Write "true" or "false".`)
}
