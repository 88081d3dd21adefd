package infer

import (
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// formReader reads a long column quickly, by parsing only the first cell of each form.
// Numbers have one form if they differ only in their digits; see [packed.Patterns].
// Dates, times and booleans, which repeat, have one form if they are the same text.
//
// The parsers in package scalar thus remain the only ones, and $1,250.00 or
// 31 Jan 2026 is read as quickly as 1250 or 2026-01-31.
type formReader struct {
	*reading
	patterns *packed.Patterns   // for numbers
	known    *packed.Dictionary // for the other types

	forms []form
	// cells counts the cells so far, and parsed those that had no typed form.
	cells, parsed int
	// Numbers are given to the builder at this scale, and have at most so many digits before the point.
	scale, wholeDigits int

	// The form and the value of each cell of the present run.
	ids    [packed.MaxRun]uint32
	values [packed.MaxRun]int64
}

type form struct {
	// factor turns a number's digits into its value. For another type it is the value itself.
	factor  int64
	first   int32 // the row of its first cell
	repeats int32 // the cells after that, which have not been counted yet
	isTyped bool  // its first cell has been read, and is of the column's type
}

var emptyForm = form{first: -1, isTyped: true}

func (r *reading) newFormReader() *formReader {
	if r.family == scalar.Number {
		f := &formReader{reading: r, patterns: packed.NewPatterns(), forms: make([]form, packed.MaxForms)}
		f.forms[packed.EmptyForm] = emptyForm
		return f
	}
	return &formReader{reading: r, known: packed.NewDictionary(0, r.table.Len), forms: []form{emptyForm}}
}

// read reads a run of cells.
func (f *formReader) read(row int, run packed.Run) {
	if f.cells += run.Len(); f.patterns != nil {
		f.patterns.Match(run, &f.ids, &f.values)
	} else {
		f.known.Encode(run, f.ids[:])
		f.forms = append(f.forms, make([]form, f.known.Len()-len(f.forms))...)
		for i := range run.Len() {
			f.values[i] = 1
		}
	}
	for first := 0; first < run.Len(); {
		end := first + repeat(f.forms, f.ids[first:run.Len()], f.values[first:])
		if end > first {
			f.builder.SetRun(row+first, run.Slice(first, end), f.values[first:end], f.scale)
		}
		if f.numbers.units.percents != nil {
			f.markPercents(row+first, run.Slice(first, end))
		}
		if end < run.Len() {
			f.learn(row+end, run.At(end), f.ids[end], f.values[end])
		}
		first = end + 1
	}
}

// repeat turns digits into values for as long as the forms are typed. It returns how many are.
func repeat(forms []form, ids []uint32, values []int64) int {
	values = values[:len(ids)]
	for i, id := range ids {
		f := &forms[id]
		if !f.isTyped {
			return i
		}
		f.repeats++
		values[i] *= f.factor
	}
	return len(ids)
}

func (f *formReader) markPercents(row int, run packed.Run) {
	for i := range run.Len() {
		if strings.IndexByte(run.At(i), '%') >= 0 {
			f.numbers.units.percents.Set(row + i)
		}
	}
}

// learn reads a cell by itself, and lets it stand for its form if it is of the column's type.
func (f *formReader) learn(row int, text string, id uint32, digits int64) {
	value, ok := f.take(row, text)
	f.parsed++
	factor := value.Coef
	switch {
	case !ok || f.patterns == nil:
	case !packed.HasPattern(id):
		f.patterns.Add(text)
		return
	default:
		factor, ok = f.factorOf(text, value, digits)
	}
	if ok {
		f.forms[id] = form{factor: factor, first: int32(row), isTyped: true}
	}
}

// factorOf returns what the digits of a number's form are to be multiplied by. It reports false
// if they are not simply the number, as in 2E5, or if other digits could make the text a
// network address, or if the product might not fit.
func (f *formReader) factorOf(text string, value scalar.Decimal, digits int64) (factor int64, ok bool) {
	if digits != max(value.Coef, -value.Coef) || value.Scale < 0 || strings.Count(text, ".") > 2 {
		return 0, false
	}
	length := 0
	for _, b := range []byte(text) {
		if b >= '0' && b <= '9' {
			length++
		}
	}
	scale, wholeDigits := max(f.scale, value.Scale), max(f.wholeDigits, length-value.Scale)
	if scale+wholeDigits > scalar.MaxScale {
		return 0, false
	}
	for i := 0; i < len(f.forms) && scale > f.scale; i++ {
		f.forms[i].factor *= scalar.Pow10[scale-f.scale]
	}
	f.scale, f.wholeDigits = scale, wholeDigits
	if factor = scalar.Pow10[scale-value.Scale]; value.Coef < 0 {
		factor = -factor
	}
	return factor, true
}

// isWasteful reports whether the cells repeat too seldom for their forms to be worth keeping.
func (f *formReader) isWasteful() bool {
	const trial, daysOfDecades = 2000, 1 << 15
	if f.builder.Type() == scalar.Date { // dates start to repeat once most days have been met
		return f.known.Len() > min(max(trial, f.table.Len/8), daysOfDecades)
	}
	return f.parsed > trial && f.parsed*3 > f.cells*2 || f.known != nil && f.known.Len() > daysOfDecades
}

// countRepeats adds the evidence of the cells that were not parsed.
func (f *formReader) countRepeats() {
	for _, form := range f.forms {
		if row := int(form.first); form.repeats > 0 && row >= 0 {
			f.weighCells(row, f.cell(row).Text, int(form.repeats))
		}
	}
}
