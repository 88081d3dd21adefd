package infer

import (
	"math"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// reading is a column read as one family of types under one convention, with
// all that its cells said for and against that.
type reading struct {
	sheet      *grid.Sheet
	family     scalar.Type
	convention scalar.Convention
	inUTC      bool

	builder *columnar.Builder
	strays  []columnar.InvalidCell
	faults  []columnar.ErrorCell

	typed          int
	otherwiseTyped int // strays that are of the type under the other convention
	// proofs and counterProofs count the cells that only this or only the other
	// convention reads, and ambiguous those that each reads differently.
	proofs, counterProofs, ambiguous int
	firstAmbiguous                   int // its row

	numerals numberTally
	moments  momentTally
	// notCountries is set by a boolean that is not NO, which is also Norway.
	notCountries bool
}

func (c *column) newReading(family scalar.Type, convention scalar.Convention, inUTC bool) *reading {
	r := &reading{sheet: c.table.Sheet, family: family, convention: convention, inUTC: inUTC, builder: columnar.NewBuilder(family, c.table.Len)}
	r.moments.lowest, r.moments.highest = math.MaxInt32, math.MinInt32
	return r
}

func (c *column) read(family scalar.Type, convention scalar.Convention, inUTC bool) (*reading, error) {
	r := c.newReading(family, convention, inUTC)
	return r, feed([]*column{c}, r)
}

func (r *reading) fault(f columnar.ErrorCell) { r.faults = append(r.faults, f) }

func (r *reading) texts(row int, texts []string) {
	switch r.family {
	case scalar.Number:
		r.numberTexts(row, texts)
	case scalar.Boolean:
		r.boolTexts(row, texts)
	default:
		r.momentTexts(row, texts)
	}
}

func (r *reading) boolean(row int, c grid.Cell) {
	if r.family == scalar.Boolean {
		r.setBool(row, c.Number != 0, true)
	} else {
		r.other(row, r.sheet.Spell(c))
	}
}

func (r *reading) numbers(row, format int, numbers []float64) {
	c := grid.Cell{Kind: grid.Number, Format: format}
	if f := r.sheet.Format(c); r.family == scalar.Number && (f.Class == grid.Plain || f.Class == grid.Code) {
		r.numberValues(row, f, numbers)
		return
	}
	for i, number := range numbers {
		c.Number = number
		switch m, isMoment := r.sheet.Moment(c); {
		case number == 0 && r.sheet.IsMissing(c):
		case isMoment && m.Type.Family() == r.family:
			r.setMoment(row+i, &m)
		case !isMoment && r.family == scalar.Number:
			r.numberValues(row+i, r.sheet.Format(c), numbers[i:i+1])
		default:
			r.other(row+i, r.sheet.Spell(c))
		}
	}
}

func (r *reading) boolTexts(row int, texts []string) {
	for i, text := range texts {
		if value, ok := scalar.ParseBool(text); ok {
			r.setBool(row+i, value, text != "NO")
		} else {
			r.other(row+i, text)
		}
	}
}

func (r *reading) setBool(row int, value, notCountry bool) {
	r.builder.SetBool(row, value)
	r.typed++
	r.notCountries = r.notCountries || notCountry
}

// other takes a cell that is not of the type.
func (r *reading) other(row int, text string) {
	switch {
	case text == "" || scalar.IsMissing(text):
	case scalar.IsErrorValue(text):
		r.fault(columnar.ErrorCell{Row: int32(row)})
	default:
		r.strays = append(r.strays, columnar.InvalidCell{Row: int32(row), Text: strings.Clone(text)})
	}
}

func (r *reading) weigh(row int, evidence scalar.Evidence) {
	r.typed++
	switch evidence {
	case scalar.Proof:
		r.proofs++
	case scalar.Ambiguous:
		if r.ambiguous++; r.ambiguous == 1 {
			r.firstAmbiguous = row
		}
	}
}

func (r *reading) filled() int { return r.typed + len(r.strays) }

// question returns the part of a convention that bears on this reading.
func (r *reading) question(c scalar.Convention) scalar.Convention {
	switch r.family {
	case scalar.Number:
		return scalar.Convention{Mark: c.Mark}
	case scalar.Date:
		return scalar.Convention{Order: c.Order}
	}
	return scalar.Convention{}
}

func (r *reading) opposite() scalar.Convention {
	opposite := scalar.Convention{Mark: scalar.Point, Order: scalar.DayFirst}
	if r.convention.Mark == scalar.Point {
		opposite.Mark = scalar.Comma
	}
	if r.convention.Order == scalar.DayFirst {
		opposite.Order = scalar.MonthFirst
	}
	return opposite
}
