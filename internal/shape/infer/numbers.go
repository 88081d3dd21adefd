package infer

import (
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// numberTally is what a column's numbers look like.
type numberTally struct {
	shapes [scalar.Code + 1]int
	units  unitTally
	// These count decimal places: the fewest and the most of any number, and the
	// most of a number that ends in a zero, such as 1.10.
	fewestPlaces, mostPlaces, mostPadded int
	tenths                               bool // some number is like 1.1
	// decorated counts the numbers that were typed with more than a minus, digits and a decimal mark.
	decorated int
	// tooLong marks the numbers that have more digits than an integer keeps, and
	// noFloat those and the others that no float stands for.
	tooLong, noFloat columnar.Bitmap
}

// floatSafeDigits bounds the coefficients that every float keeps.
const floatSafeDigits = 1e15

// rounded marks the rows whose value in cells is not the one typed. It is nil if there are none.
func (t *numberTally) rounded(cells *columnar.Cells) columnar.Bitmap {
	if cells.Floats != nil {
		return t.noFloat
	}
	return t.tooLong
}

func (t *numberTally) addPlaces(places int, padded bool) {
	t.fewestPlaces, t.mostPlaces = min(t.fewestPlaces, places), max(t.mostPlaces, places)
	t.tenths = t.tenths || places == 1
	if padded {
		t.mostPadded = max(t.mostPadded, places)
	}
}

// weighNumbers is [reading.weighCells] for a column of numbers.
func (r *reading) weighNumbers(row int, text string, cells int) (scalar.Decimal, bool) {
	var n scalar.Numeral
	if !r.parseNumber(text, r.Mark, &n) {
		if r.parseNumber(text, r.opposite().Mark, &n) && n.Shape != scalar.Code {
			r.counterProofs += cells
			r.otherwiseTyped += cells
		}
		return scalar.Decimal{}, false
	}
	if !r.admit(row, &n, cells) {
		return scalar.Decimal{}, false
	}
	t := &r.numbers
	if n.Side == scalar.Credit && r.negativeCredit {
		n.Coef = -n.Coef
	}
	if n.Rounded {
		r.mark(&t.tooLong, row)
	}
	if n.Rounded || max(n.Coef, -n.Coef) >= floatSafeDigits && !n.SurvivesFloat() {
		r.mark(&t.noFloat, row)
	}
	if !isPlain(text, &n, r.Mark) {
		t.decorated += cells
	}
	r.weigh(row, cells, n.Evidence)
	t.shapes[n.Shape] += cells
	t.addPlaces(max(n.Scale, 0), n.Coef%10 == 0)
	return n.Decimal, true
}

func (r *reading) parseNumber(text string, mark scalar.Mark, n *scalar.Numeral) (ok bool) {
	if r.anyUnit {
		*n, ok = scalar.ParseQuantity(text, mark)
	} else {
		ok = n.Parse(text, mark)
	}
	return ok && r.allowsUnit(n.Unit)
}

func (s *style) allowsUnit(unit string) bool {
	return s.onlyUnit == "" || unit == "" || scalar.SameUnit(unit, s.onlyUnit)
}

// numberValues takes a workbook's numbers of one format.
func (r *reading) numberValues(row, formatIndex int, numbers []float64) {
	t, format := &r.numbers, r.table.Sheet.Format(grid.Cell{Format: formatIndex})
	for i, number := range numbers {
		n := scalar.Numeral{Decimal: scalar.Round15(number), Unit: format.Unit}
		if !r.allowsUnit(format.Unit) || !r.admit(row+i, &n, 1) {
			r.other(row+i, r.table.Sheet.Spell(grid.Cell{Kind: grid.Number, Number: number, Format: formatIndex}))
			continue
		}
		if format.Class == grid.Code {
			n.Shape = scalar.Code
		} else if n.Scale == 0 && n.Coef >= 0 && format.Unit == "" {
			n.Shape = scalar.Digits
		}
		if hasLostDigits(number) {
			r.mark(&r.rounded, row+i)
		}
		r.builder.SetNumber(row+i, n.Decimal)
		r.typed++
		t.shapes[n.Shape]++
		t.fewestPlaces, t.mostPlaces = min(t.fewestPlaces, max(n.Scale, 0)), max(t.mostPlaces, n.Scale)
	}
}

// hasLostDigits reports whether a workbook's number is too long for a spreadsheet to have kept it whole.
func hasLostDigits(number float64) bool {
	return number >= floatSafeDigits || number <= -floatSafeDigits
}
