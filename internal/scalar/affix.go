package scalar

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// affixes is what stands around a number's digits.
type affixes struct {
	unit        string
	minus, plus bool
	side        Side
	touching    bool // letters stand before the digits, with no space between
}

// strip takes signs, brackets and a unit off s, and returns what is left.
func (a *affixes) strip(s string) (string, bool) {
	if len(s) > 1 && s[0] == '\'' && (s[1] == '-' || s[1] == '+') {
		s = s[1:] // exports add the apostrophe so that no program takes the cell for a formula
	}
	s = a.cutSide(s)
	first := 0
	for first < len(s) && !isDigit(s[first]) {
		first++
	}
	if first == len(s) {
		return a.stripWithoutDigits(s)
	}
	last := len(s)
	for !isDigit(s[last-1]) {
		last--
	}
	if first > 0 && (s[first-1] == '.' || s[first-1] == ',') && !endsWithLetter(s[:first-1]) {
		first-- // .5, but not Rs.5
	}
	before, digits, after := s[:first], s[first:last], s[last:]
	if len(after) >= 2 && (after[0] == '.' || after[0] == ',') {
		if rest, ok := cutDash(after[1:]); ok {
			after = strings.TrimPrefix(rest, "-") // 45,- is a round sum, not a debt
		}
	} else if after == "." {
		digits, after = s[first:], ""
	}
	opened, ok := a.take(before, '(', true)
	if !ok {
		return "", false
	}
	closed, ok := a.take(after, ')', false)
	if !ok || opened != closed || (opened && (a.minus || a.plus)) {
		return "", false
	}
	if a.side == Credit && (opened || a.minus) || a.side == Debit && a.plus || a.side != 0 && a.unit == "%" {
		return "", false
	}
	a.minus = a.minus || opened || a.side == Debit
	return digits, true
}

// cutSide takes CR or DR off an amount. Before the digits, or touching them, those
// letters are often part of a code (CR 2032, 4DR), so the amount must then have cents.
func (a *affixes) cutSide(s string) string {
	hasCents := func(s string) bool {
		return len(s) > 3 && (s[len(s)-3] == '.' || s[len(s)-3] == ',') && isDigit(s[len(s)-1])
	}
	if len(s) < len("5 CR") {
		return s
	}
	end := strings.TrimSuffix(s, ".")
	if side := sideNamed(end[len(end)-2:]); side != 0 {
		if rest := end[:len(end)-2]; HasDigit(rest) && (Trim(rest) != rest || hasCents(rest)) {
			a.side = side
			return Trim(rest)
		}
	} else if side := sideNamed(s[:2]); side != 0 && s[2] == ' ' && hasCents(s) {
		a.side = side
		return s[3:]
	}
	return s
}

func sideNamed(letters string) Side {
	switch letters {
	case "CR", "Cr", "cr":
		return Credit
	case "DR", "Dr", "dr":
		return Debit
	}
	return 0
}

// stripWithoutDigits reads full-width digits, and "$ -", which is how an
// accounting format shows zero.
func (a *affixes) stripWithoutDigits(s string) (string, bool) {
	if strings.Contains(s, "\xef\xbc") { // the full-width forms
		if narrow := width.Narrow.String(s); HasDigit(narrow) {
			return a.strip(narrow)
		}
	}
	if s[0] != '-' && s[len(s)-1] != '-' {
		return "", false
	}
	_, ok := a.take(s, 0, true)
	return "0", ok && a.minus && a.unit != "" && a.unit != "%"
}

// take reads the signs, the unit and the bracket before or after the digits. It
// reports whether the bracket is there, and whether there is nothing else.
func (a *affixes) take(s string, bracket byte, leading bool) (bracketed, ok bool) {
	whole := s
	for s = Trim(s); s != ""; s = Trim(s) {
		signed := a.minus || a.plus
		if rest, dash := cutDash(s); dash && !signed {
			a.minus, s = true, rest
			continue
		}
		switch unit := leadingUnit(s); {
		case s[0] == '+' && leading && !signed:
			a.plus, s = true, s[1:]
		case s[0] == bracket && !bracketed:
			bracketed, s = true, s[1:]
		case unit != "" && a.unit == "":
			a.unit, s = unit, s[len(unit):]
			if leading && isLetter(unit[len(unit)-1]) {
				a.touching = !strings.ContainsAny(whole, " \u00a0")
			}
		default:
			return false, false
		}
	}
	return bracketed, true
}

func cutDash(s string) (string, bool) {
	r, size := utf8.DecodeRuneInString(s)
	return s[size:], r == '-' || r == '−' || r == '–' || r == '－'
}
