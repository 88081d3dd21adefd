package infer

import (
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// numberTally is what a column's numbers look like.
type numberTally struct {
	shapes [scalar.Code + 1]int
	// unit is the first unit met, which withUnit cells have. otherUnit is the
	// row of the first cell that has another, plus one.
	unit      string
	withUnit  int
	otherUnit int
	// tenths is set by a number like 1.1, and paddedTenths by one like 1.10.
	tenths, paddedTenths bool
	long                 []longNumber
}

// longNumber is a number with more digits than every float keeps.
type longNumber struct {
	row     int
	rounded bool
	scalar.Decimal
}

const floatSafeDigits = 1e15

// roundedRows lists the rows whose value in cells is not the one typed.
func (t *numberTally) roundedRows(cells *columnar.Cells) (rows []int) {
	for _, n := range t.long {
		if n.rounded || cells.Floats != nil && !n.Equal(scalar.FloatDecimal(cells.Floats[n.row])) {
			rows = append(rows, n.row)
		}
	}
	return rows
}

func (r *reading) numberTexts(row int, texts []string) {
	t := &r.numerals
	for i, text := range texts {
		d, evidence, short := scalar.ParseShortNumber(text, r.convention.Mark)
		shape := scalar.Quantity
		if !short {
			n, ok := scalar.ParseNumber(text, r.convention.Mark)
			if !ok {
				r.notNumber(row+i, text)
				continue
			}
			if d, evidence, shape = n.Decimal, n.Evidence, n.Shape; n.Unit != "" {
				t.addUnit(row+i, n.Unit)
			}
			if max(d.Coef, -d.Coef) >= floatSafeDigits {
				t.long = append(t.long, longNumber{row + i, n.Rounded, d})
			}
		} else if d.Scale == 0 {
			shape = scalar.Digits
		}
		r.builder.SetNumber(row+i, d)
		r.weigh(row+i, evidence)
		t.shapes[shape]++
		t.tenths = t.tenths || d.Scale == 1
		t.paddedTenths = t.paddedTenths || d.Scale > 1 && text[len(text)-1] == '0'
	}
}

func (r *reading) notNumber(row int, text string) {
	if n, ok := scalar.ParseNumber(text, r.opposite().Mark); ok && n.Shape != scalar.Code {
		r.counterProofs++
		r.otherwiseTyped++
	}
	r.other(row, text)
}

func (r *reading) numberValues(row int, format *grid.Format, numbers []float64) {
	t := &r.numerals
	for i, number := range numbers {
		d, shape := scalar.Round15(number), scalar.Quantity
		if format.Class == grid.Code {
			shape = scalar.Code
		} else if d.Scale == 0 && d.Coef >= 0 && format.Unit == "" {
			shape = scalar.Digits
		}
		r.builder.SetNumber(row+i, d)
		t.shapes[shape]++
		if format.Unit != "" {
			t.addUnit(row+i, format.Unit)
		}
	}
	r.typed += len(numbers)
}

func (t *numberTally) addUnit(row int, unit string) {
	switch t.withUnit++; {
	case t.unit == "":
		t.unit = strings.Clone(unit)
	case t.otherUnit == 0 && !scalar.SameUnit(t.unit, unit):
		t.otherUnit = row + 1
	}
}

// columnUnit is the one currency of a column's numbers, or the percent sign
// that most have.
func (r *reading) columnUnit() string {
	if t := r.numerals; t.otherUnit == 0 && (t.unit != "%" || t.withUnit*2 >= r.typed) {
		return t.unit
	}
	return ""
}

// holdsCodes reports whether a column of what could be numbers holds identifiers.
func (c *column) holdsCodes(r *reading) bool {
	shapes := r.numerals.shapes
	if shapes[scalar.Code] > 0 || shapes[scalar.BareExponent]*2 > r.typed || shapes[scalar.BareExponent] > 0 && shapes[scalar.Quantity] == 0 {
		return true
	}
	if shapes[scalar.Quantity] > 0 {
		return r.numerals.tenths && r.numerals.paddedTenths && r.numerals.unit == "" && r.convention.Mark == scalar.Point && c.holdsSectionNumbers()
	}
	for _, stray := range r.strays {
		if isCode(stray.Text) {
			return true
		}
	}
	return false
}

// isCode reports whether text is like A-17, 12B or 12345-6789, and not like
// TBD, 12kg or 3-5.
func isCode(text string) bool {
	digits, letters := 0, 0
	for _, b := range []byte(text) {
		switch {
		case b >= '0' && b <= '9':
			digits++
		case b|0x20 >= 'a' && b|0x20 <= 'z':
			letters++
		case !strings.ContainsRune("-_/.#", rune(b)):
			return false
		}
	}
	if letters == 0 {
		return digits > len("100-200")-1 && scalar.TypeOf(text) == scalar.Text
	}
	suffix := strings.TrimLeft(text, "0123456789.")
	isMeasure := len(suffix) == letters && !strings.ContainsFunc(suffix, unicode.IsUpper) && (letters > 1 || strings.ContainsAny(suffix, "gklmx"))
	return digits > 0 && !isMeasure
}

// holdsSectionNumbers reports whether a column has both 1.1 and 1.10, and no
// spelling twice.
func (c *column) holdsSectionNumbers() bool {
	spellings, values := map[string]bool{}, map[string]bool{}
	twins := false
	for row := range c.table.Len {
		cell := c.cell(row)
		if cell.Kind.Base() != grid.Text && cell.Kind.Base() != grid.Number {
			continue
		}
		text := c.table.Sheet.Spell(cell)
		if spellings[text] || strings.HasPrefix(text, "-") {
			return false
		}
		spellings[text] = true
		if value := strings.TrimRight(text, "0"); strings.Contains(text, ".") && !strings.HasSuffix(value, ".") {
			twins, values[value] = twins || values[value], true
		}
	}
	return twins
}
