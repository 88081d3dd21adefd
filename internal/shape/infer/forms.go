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
	// One of these gives each cell the id of its form.
	patterns *packed.Patterns   // for numbers
	known    *packed.Dictionary // for the other types

	forms []form // by id
	// cells counts the cells so far, and parsed those among them that went through a parser.
	cells, parsed int
	// Numbers are given to the builder at this scale, and have at most so many digits before the point.
	scale, wholeDigits int
}

// form is what the first cell of a form has shown about all of them.
type form struct {
	// factor turns a cell's digits into its value. Any cell but a number has 1 for its digits.
	factor  int64
	first   int32 // the row of its first cell
	repeats int32 // the cells after that, whose evidence has not been counted yet
	isTyped bool  // its first cell has been read, and is of the column's type
}

var emptyForm = form{first: -1, isTyped: true}

func (r *reading) newFormReader() *formReader {
	if r.family == scalar.Number {
		f := &formReader{reading: r, patterns: packed.NewPatterns(), forms: make([]form, packed.EmptyForm+1)}
		f.forms[packed.EmptyForm] = emptyForm
		return f
	}
	return &formReader{reading: r, known: packed.NewDictionary(0, r.table.Len), forms: []form{emptyForm}}
}

// read reads a run of cells. It gives the builder each stretch whose forms are typed
// in one go, and parses the cell that ends the stretch.
func (f *formReader) read(row int, run packed.Run) {
	var ids [packed.MaxRun]uint32
	var values [packed.MaxRun]int64
	f.classify(run, &ids, &values)
	f.cells += run.Len()
	for first := 0; first < run.Len(); {
		end := first + repeat(f.forms, ids[first:run.Len()], values[first:])
		if end > first {
			f.builder.SetRun(row+first, run.Slice(first, end), values[first:end], f.scale)
		}
		if f.numbers.units.percents != nil {
			f.markPercents(row+first, run.Slice(first, end))
		}
		if end < run.Len() {
			f.learn(row+end, run.At(end), ids[end], values[end])
		}
		first = end + 1
	}
}

// classify sets the id of each cell's form, and its digits. It adds any new forms, untyped.
func (f *formReader) classify(run packed.Run, ids *[packed.MaxRun]uint32, digits *[packed.MaxRun]int64) {
	var forms int
	if f.patterns != nil {
		f.patterns.Match(run, ids, digits)
		forms = f.patterns.Forms()
	} else {
		f.known.Encode(run, ids[:])
		for i := range run.Len() {
			digits[i] = 1
		}
		forms = f.known.Len()
	}
	f.forms = append(f.forms, make([]form, forms-len(f.forms))...)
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
	f.parsed++
	value, typed := f.take(row, text)
	switch {
	case !typed:
	case f.patterns == nil:
		f.forms[id] = form{factor: value.Coef, first: int32(row), isTyped: true}
	case !packed.HasPattern(id):
		f.patterns.Add(text) // the cells of later runs will have a form
	default:
		if factor, ok := f.factorOf(text, value, digits); ok {
			f.forms[id] = form{factor: factor, first: int32(row), isTyped: true}
		}
	}
}

// factorOf returns what the digits of a number's form are to be multiplied by.
// It reports false if the form's cells must be parsed one by one.
func (f *formReader) factorOf(text string, value scalar.Decimal, digits int64) (factor int64, ok bool) {
	digitsAreNumber := digits == max(value.Coef, -value.Coef) && value.Scale >= 0 // unlike those of 2E5
	mayBeAddress := strings.Count(text, ".") > 2                                  // with other digits, as in 192.168.100.200
	if !digitsAreNumber || mayBeAddress || !f.makeRoom(countDigits(text)-value.Scale, value.Scale) {
		return 0, false
	}
	factor = scalar.Pow10[f.scale-value.Scale]
	if value.Coef < 0 {
		factor = -factor
	}
	return factor, true
}

// makeRoom lets the values have so many digits before and after the point.
// It reports false, and changes nothing, if some value might then overflow.
func (f *formReader) makeRoom(wholeDigits, scale int) bool {
	wholeDigits, scale = max(f.wholeDigits, wholeDigits), max(f.scale, scale)
	if wholeDigits+scale > scalar.MaxScale {
		return false
	}
	if scale > f.scale {
		for i := range f.forms {
			f.forms[i].factor *= scalar.Pow10[scale-f.scale]
		}
	}
	f.wholeDigits, f.scale = wholeDigits, scale
	return true
}

func countDigits(text string) (n int) {
	for _, b := range []byte(text) {
		if b >= '0' && b <= '9' {
			n++
		}
	}
	return n
}

// isWasteful reports whether the cells repeat too seldom for their forms to be worth keeping.
func (f *formReader) isWasteful() bool {
	const trialCells, mostTexts = 2000, 1 << 15 // the days of 90 years
	switch {
	case f.known != nil && f.known.Len() > mostTexts:
		return true
	case f.builder.Type() == scalar.Date: // dates start to repeat only once most days have been met
		return f.known.Len() > max(trialCells, f.table.Len/8)
	}
	return f.parsed > trialCells && f.parsed*3 > f.cells*2
}

// countRepeats adds the evidence of the cells that were not parsed.
func (f *formReader) countRepeats() {
	for _, form := range f.forms {
		if row := int(form.first); form.repeats > 0 && row >= 0 {
			f.weighCells(row, f.cell(row).Text, int(form.repeats))
		}
	}
}
