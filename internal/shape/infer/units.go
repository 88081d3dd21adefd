package infer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// unitTally is what stands beside a column's numbers: their units, CR and DR.
type unitTally struct {
	unit     string // the first unit met
	withUnit int    // how many numbers have any unit
	other    int    // the row of the first number in another unit, plus one
	// percents marks the rows whose unit is %.
	percents columnar.Bitmap

	sides     [scalar.Debit + 1]int // how many numbers are marked with each side of an account
	firstSide int                   // the row of the first of those, plus one
	// sideWithoutCents is set by a marked amount like 5 CR or 1.2 Cr, and
	// signed by a negative number with no mark.
	sideWithoutCents, signed bool
}

func (t *unitTally) add(row int, n *scalar.Numeral, cells int) {
	if n.Side != 0 {
		if t.sides[n.Side] += cells; t.firstSide == 0 {
			t.firstSide = row + 1
		}
		t.sideWithoutCents = t.sideWithoutCents || n.Scale != 2
	} else if n.Coef < 0 {
		t.signed = true
	}
	if n.Unit == "" {
		return
	}
	switch t.withUnit += cells; {
	case t.unit == "":
		t.unit = strings.Clone(n.Unit)
	case t.other == 0 && !scalar.SameUnit(t.unit, n.Unit):
		t.other = row + 1
	}
}

// unitOf returns the unit of a column of numbers. That is the only unit among
// them, if most have it. A column of money may also show its currency on just a
// few rows, as accounts do on the first.
func (c *column) unitOf(r *reading) string {
	t := &r.numbers
	unit, count := t.units.unit, t.units.withUnit
	switch {
	case r.countsCrores():
		return strings.TrimSpace(unit + " Cr")
	case t.units.other > 0:
		return ""
	case count == 0, scalar.SameUnit(unit, c.field().Unit):
		return c.field().Unit
	case count*2 > r.typed, count*2 == r.typed && unit == "%":
		return unit
	case scalar.IsCurrency(unit) && !namesOtherCurrency(c.spec.Name, unit) && (t.fewestPlaces == 2 && t.mostPlaces == 2 || moneyWords.isIn(c.spec.Name)):
		return unit
	}
	return ""
}

// countsCrores reports whether every number ends in Cr and none is written CR, as
// in ₹5 Cr. Whether that means crores or credits, it is the column's unit.
func (r *reading) countsCrores() bool {
	t := &r.numbers.units
	return t.firstSide > 0 && t.sides[scalar.Credit] == r.typed && !strings.Contains(r.cell(t.firstSide-1).Text, "CR")
}

// withCreditSign returns the style in which CR is negative, if the column marks
// only its credits. A card's statement does so, and its unmarked charges are positive.
func (r *reading) withCreditSign() style {
	s, t := r.style, &r.numbers.units
	s.negativeCredit = t.sides[scalar.Credit] > 0 && t.sides[scalar.Credit] < r.typed && t.sides[scalar.Debit] == 0 && !t.signed
	return s
}

// hasAmbiguousSides reports whether CR or DR may mean something other than credit or debit, as in
// 4 DR for a car's doors, or 1.2 Cr among amounts in rupees.
func (r *reading) hasAmbiguousSides() bool {
	t := &r.numbers.units
	credits, debits := t.sides[scalar.Credit], t.sides[scalar.Debit]
	if !t.sideWithoutCents || credits > 0 && debits > 0 {
		return false
	}
	text := r.cell(t.firstSide - 1).Text
	return len(text) <= len("4 DR") && !r.countsCrores() || r.negativeCredit && !strings.Contains(text, "CR")
}

// withUnits returns the style that reads any unit, if the host wants numbers
// from a column of cells like 9 kg.
func (c *column) withUnits(r *reading) style {
	s := r.style
	if s.family != scalar.Number || c.hints.Type == nil || len(r.invalid) <= r.typed {
		return s
	}
	if _, unit := scalar.CutUnit(r.invalid[0].Text); unit != "" {
		s.anyUnit, s.onlyUnit = true, unit
	}
	return s
}

// holdsQuantities reports whether most of a text column is numbers with a unit,
// as opposed to codes like 12B.
func (c *column) holdsQuantities(cells *columnar.Cells) bool {
	endsInWord := func(text string) bool {
		_, ok := scalar.ParseQuantity(text, scalar.Point)
		if !ok {
			_, ok = scalar.ParseQuantity(text, scalar.Comma)
		}
		return ok
	}
	if !cells.Mostly(endsInWord) {
		return false
	}
	if codeWords.isIn(c.spec.Name) {
		return cells.Mostly(func(text string) bool { return unitEvidence(text) == knownUnit })
	}
	// A fraction vouches for the whole numbers that have its unit: 0.025ETH for 100ETH.
	vouched := false
	cells.EachText(func(text string, _ int) bool {
		vouched = endsInWord(text) && vouchesForUnit(text)
		return !vouched
	})
	return vouched || cells.Mostly(func(text string) bool { return unitEvidence(text) != noUnit })
}

// vouchesForUnit reports whether text is like 1.2K, 3.3V or 0.025ETH, and not
// like the names 2.0T, 2.0 TDI or 1.2b.
func vouchesForUnit(text string) bool {
	number, unit := scalar.CutUnit(text)
	mark := strings.LastIndexAny(number, ".,")
	if unit == "" || mark < 0 {
		return false
	}
	isTicker := len(unit) >= 3 && unit == strings.ToUpper(unit) && len(number)-mark > 2
	return isTicker || slices.Contains([]string{"k", "K", "M", "B", "bn", "mn", "V", "W", "A", "L"}, unit)
}

// hasUnscaledNumbers reports whether a bare number other than zero stands among
// numbers whose unit may be a multiple, as 900 does among 1.2K and 3.4K.
func (c *column) hasUnscaledNumbers(r *reading) (found bool) {
	t := &r.numbers.units
	if !r.anyUnit || t.withUnit == r.typed || scalar.IsMeasure(t.unit) && !strings.HasSuffix(t.unit, "B") {
		return false
	}
	c.cells.EachText(func(text string, _ int) bool {
		n, ok := scalar.ParseNumber(text, r.Mark)
		found = ok && n.Coef != 0
		return !found
	})
	return found
}

// How surely the end of a text is a unit.
const (
	noUnit     = iota
	likelyUnit // a word in lower case apart from the digits, as in 3 boxes, or a letter of another script
	knownUnit
)

func unitEvidence(text string) int {
	number, unit := scalar.CutUnit(text)
	apart := len(number)+len(unit) < len(text)
	first, _ := utf8.DecodeRuneInString(unit)
	switch {
	case unit == "", unit == "s" && !apart && len(number) == len("1990"):
		return noUnit
	case scalar.IsMeasure(unit):
		return knownUnit
	case first > unicode.MaxLatin1, apart && len(unit) > 1 && unicode.IsLower(first):
		return likelyUnit
	}
	return noUnit
}
