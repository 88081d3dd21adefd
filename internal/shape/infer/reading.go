package infer

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/scalar/packed"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// reading is a column read in one style, with the evidence of its cells for and
// against that style.
type reading struct {
	raw
	style

	builder *columnar.Builder
	byForm  *formReader // made for the first run of texts
	byCell  bool        // each cell is to be parsed by itself
	invalid []columnar.InvalidCell
	errors  []columnar.ErrorCell
	missing []columnar.MissingMark
	rounded columnar.Bitmap // see [columnar.Typed]
	// copies holds the long invalid texts by their address, so that a workbook's
	// shared string is copied once however many cells show it.
	copies map[*byte]string

	typed          int // the cells that are of the type
	otherwiseTyped int // the invalid cells that are of the type under the opposite convention
	// proofs counts the cells that only this convention reads, counterProofs those
	// that only the opposite one reads, and ambiguous those that they read differently.
	proofs, counterProofs, ambiguous int
	firstAmbiguous                   int // its row

	numbers numberTally
	moments momentTally
	// notCountries is set by a boolean other than NO, which is also Norway.
	notCountries bool
}

func (r raw) newReading(s style) *reading {
	return &reading{
		raw: r, style: s, builder: columnar.NewBuilder(s.family, r.table.Len), numbers: numberTally{fewestPlaces: scalar.MaxScale},
		byCell: s.anyUnit, // a unit such as m2 has digits that are not the number's
	}
}

// read reads the whole column in a style.
func (r raw) read(s style) (*reading, error) {
	result := r.newReading(s)
	return result, r.feed(result)
}

// withProvenConvention returns the style with the convention that more cells prove.
func (r *reading) withProvenConvention() style {
	if r.counterProofs > r.proofs {
		return r.opposite()
	}
	return r.style
}

// widen makes dates datetimes, or times durations, if t is that wider type.
func (r *reading) widen(t scalar.Type) { r.builder.Widen(max(t, r.builder.Type())) }

func (r *reading) finish() *columnar.Cells {
	cells := r.builder.Finish()
	cells.Invalid, cells.Errors = r.invalid, r.errors
	cells.Typed.Missing, cells.Typed.Rounded = r.missing, r.rounded
	return cells
}

func (r *reading) errorCell(e columnar.ErrorCell) { r.errors = append(r.errors, e) }

func (r *reading) texts(row int, run packed.Run) {
	if r.byCell {
		eachText(r, row, run)
		return
	}
	if r.byForm == nil {
		r.byForm = r.newFormReader()
	}
	r.byForm.read(row, run)
	if r.byForm.isWasteful() {
		r.end()
	}
}

// end stops reading by forms, so that the evidence is complete.
func (r *reading) end() {
	if r.byForm != nil {
		r.byForm.countRepeats()
	}
	r.byForm, r.byCell = nil, true
}

func (r *reading) text(row int, text string) { r.take(row, text) }

// take reads one cell into the column. If the cell is of the type, it returns its
// value, which for a boolean is 0 or 1, and for a date or a time is in microseconds.
func (r *reading) take(row int, text string) (value scalar.Decimal, typed bool) {
	if r.markIndex(text) < 0 { // a mark such as N/A need not be parsed again
		value, typed = r.weighCells(row, text, 1)
	}
	switch {
	case !typed:
		r.other(row, text)
	case r.family == scalar.Number:
		r.builder.SetNumber(row, value)
	case r.family == scalar.Boolean:
		r.builder.SetBool(row, value.Coef != 0)
	default:
		r.builder.SetMicros(row, value.Coef)
	}
	return value, typed
}

// weighCells parses a text, and adds the evidence of n cells like it, of which
// the first is in the given row. It returns what [reading.take] does.
func (r *reading) weighCells(row int, text string, n int) (value scalar.Decimal, typed bool) {
	switch {
	case text == "":
		return value, false
	case r.family == scalar.Number:
		return r.weighNumbers(row, text, n)
	case r.family != scalar.Boolean:
		value.Coef, typed = r.weighMomentTexts(row, text, n)
		return value, typed
	}
	isTrue, typed := scalar.ParseBool(text)
	if typed {
		r.typed, r.notCountries = r.typed+n, r.notCountries || text != "NO"
	}
	if isTrue {
		value.Coef = 1
	}
	return value, typed
}

func (r *reading) boolean(row int, c grid.Cell) {
	if r.family == scalar.Boolean {
		r.builder.SetBool(row, c.Number != 0)
		r.typed, r.notCountries = r.typed+1, true
	} else {
		r.other(row, r.table.Sheet.Spell(c))
	}
}

func (r *reading) values(row, format int, numbers []float64) {
	sheet, c := r.table.Sheet, grid.Cell{Kind: grid.Number, Format: format}
	if f := sheet.Format(c); r.family == scalar.Number && (f.Class == grid.Plain || f.Class == grid.Code) {
		r.numberValues(row, format, numbers)
		return
	}
	for i, number := range numbers {
		c.Number = number
		switch m, isMoment := sheet.Moment(c); {
		case number == 0 && sheet.IsMissing(c):
		case r.family == scalar.Date && r.Notation != scalar.Common: // such as 20260128, or a date in the year 2569
			r.text(row+i, sheet.Spell(c))
		case isMoment && m.Type.Family() == r.family:
			r.weighMoments(row+i, &m, 1)
			r.builder.SetMicros(row+i, m.Micros)
			if r.Notation == scalar.MinutesSeconds {
				r.widen(scalar.Duration)
			}
		case !isMoment && r.family == scalar.Number:
			r.numberValues(row+i, format, numbers[i:i+1])
		default:
			r.other(row+i, sheet.Spell(c))
		}
	}
}

// other takes a cell that is not of the type.
func (r *reading) other(row int, text string) {
	switch {
	case text == "":
	case r.markIndex(text) >= 0, scalar.IsMissing(text), r.family == scalar.Date && r.isZeroDate(text):
		r.noteMissing(row, text)
	case scalar.IsErrorValue(text):
		r.errorCell(columnar.ErrorCell{Row: int32(row)})
	default:
		r.invalid = append(r.invalid, columnar.InvalidCell{Row: int32(row), Text: r.copyOf(text)})
	}
}

// copyOf returns a copy of a cell's text that does not keep the sheet in memory.
func (r *reading) copyOf(text string) string {
	if len(text) <= columnar.LongText {
		return strings.Clone(text)
	}
	if r.copies == nil {
		r.copies = map[*byte]string{}
	}
	address := unsafe.StringData(text)
	if len(r.copies[address]) != len(text) {
		r.copies[address] = strings.Clone(text)
	}
	return r.copies[address]
}

// noteMissing records a mark such as N/A, which reads as an empty cell.
func (r *reading) noteMissing(row int, text string) {
	at := r.markIndex(text)
	if at < 0 {
		at, r.missing = len(r.missing), append(r.missing, columnar.MissingMark{Text: strings.Clone(text)})
	}
	r.mark(&r.missing[at].Rows, row)
}

// markIndex returns the index of a text in r.missing, or -1.
func (r *reading) markIndex(text string) int {
	return slices.IndexFunc(r.missing, func(m columnar.MissingMark) bool { return m.Text == text })
}

// weigh counts n cells of the type, of which the first is in the given row, and what they say of the convention.
func (r *reading) weigh(row, n int, evidence scalar.Evidence) {
	r.typed += n
	switch evidence {
	case scalar.Proof:
		r.proofs += n
	case scalar.Ambiguous:
		if r.ambiguous == 0 {
			r.firstAmbiguous = row
		}
		r.ambiguous += n
	}
}

func (r *reading) filled() int { return r.typed + len(r.invalid) }

// fitsEnough reports whether enough of the filled cells are of the type for the column to take it.
func (r *reading) fitsEnough() bool { return isNearlyAll(r.typed, r.filled()) }

// isNearlyAll reports whether a part is at least four fifths of a whole.
func isNearlyAll(part, whole int) bool { return part*5 >= whole*4 }
