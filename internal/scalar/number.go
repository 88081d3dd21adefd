package scalar

import (
	"math"
	"strconv"
	"strings"
)

// Numeral is a number as someone typed it.
type Numeral struct {
	// Decimal is the value. Digits after the 18th are rounded away, and
	// Rounded then says so.
	Decimal
	Unit     string // "%", a currency or, from [ParseQuantity], any other unit
	Side     Side   // a debit is negative
	Evidence Evidence
	Shape    Shape
	Rounded  bool
}

// Side is the side of an account that an amount is marked with, or zero.
type Side uint8

// The sides of an account.
const (
	Credit Side = iota + 1 // CR
	Debit                  // DR
)

// Shape is what a numeral's spelling says beyond its value.
type Shape uint8

// The shapes of a numeral.
const (
	// Quantity has a sign, a mark, a unit or a signed exponent.
	Quantity Shape = iota
	// Digits has nothing but digits, and could as well be an identifier.
	Digits
	// BareExponent is like 2E10, which could as well be a code.
	BareExponent
	// Code would lose something as a number: it has a leading zero, is a phone
	// number or a network address, or has 16 digits or more.
	Code
)

const (
	maxDigits     = 18
	minCodeDigits = 16
	minPhoneLen   = 8
	maxExponent   = 400
	maxNumberLen  = 120 // in bytes
)

// ParseNumber reads trimmed text such as 1,234.50, (45.00), 1.5E+03, $12,
// 6.40 DR or 12.5% with the given decimal mark. The other mark, spaces or apostrophes
// may group the thousands.
func ParseNumber(s string, mark Mark) (n Numeral, ok bool) {
	if !n.Parse(s, mark) {
		return Numeral{}, false
	}
	return n, true
}

// Parse is [ParseNumber] for a loop over many cells, where copying the result would double the time.
func (n *Numeral) Parse(s string, mark Mark) (ok bool) {
	if *n = (Numeral{}); s == "" || len(s) > maxNumberLen {
		return false
	}
	var a affixes
	switch endsInDigit := isDigit(s[len(s)-1]); {
	case endsInDigit && isDigit(s[0]):
		return n.scan(s, mark)
	case endsInDigit && s[0] == '-' && isDigit(s[1]):
		s, a.minus, ok = s[1:], true, true
	default:
		s, ok = a.strip(s)
	}
	if !ok || !n.scan(s, mark) || a.touching && n.Shape != Quantity { // CAD101 is a course
		return false
	}
	if a.plus && len(s) >= minPhoneLen && !strings.ContainsAny(s, ".,") {
		n.Shape = Code
	} else if a != (affixes{}) && (n.Shape != Code || a.unit != "" || a.side != 0) {
		n.Shape = Quantity
	}
	if n.Unit, n.Side = a.unit, a.side; a.unit == "%" {
		n.Scale += 2
	}
	if a.minus {
		n.Coef = -n.Coef
	}
	return true
}

// scan reads a number that has no sign or unit.
func (n *Numeral) scan(s string, mark Mark) bool {
	i := n.addDigits(s, 0)
	lead := i
	padded := lead > 1 && s[0] == '0'
	if i == len(s) {
		n.Shape = Digits
		if padded || lead >= minCodeDigits {
			n.Shape = Code
		}
		return lead > 0
	}
	if s[i] != byte(mark) && couldBeGroup(s, lead) {
		if i = n.addGroups(s, i, mark); i < 0 {
			return false
		}
	}
	if i < len(s) && s[i] == byte(mark) {
		start := i + 1
		i = n.addDigits(s, start)
		if i == start && (lead == 0 || mark != Point) {
			return false
		}
		n.Scale += i - start
		n.Evidence = Proof
		if couldBeGroup(s, lead) && start == lead+1 && i == start+3 && i == len(s) {
			n.Evidence = Ambiguous
		}
	}
	if padded {
		n.Shape = Code
	}
	return i == len(s) || (i > 0 && n.addExponent(s[i:], i == lead))
}

// couldBeGroup reports whether the first digits of s, of which there are lead,
// could stand before a separator of thousands.
func couldBeGroup(s string, lead int) bool { return lead >= 1 && lead <= 3 && s[0] != '0' }

// addDigits takes the digits from s[i:] into the coefficient, and returns
// where they end.
func (n *Numeral) addDigits(s string, i int) int {
	coef := n.Coef
	for ; i < len(s) && isDigit(s[i]); i++ {
		if coef >= 1e17 {
			n.Coef = coef
			return n.roundOff(s, i)
		}
		coef = coef*10 + int64(s[i]-'0')
	}
	n.Coef = coef
	return i
}

// roundOff passes over digits for which the coefficient has no room.
func (n *Numeral) roundOff(s string, i int) int {
	if !n.Rounded && s[i] >= '5' && n.Coef < Pow10[maxDigits]-1 {
		n.Coef++
	}
	for ; i < len(s) && isDigit(s[i]); i++ {
		n.Scale--
		n.Rounded = n.Rounded || s[i] != '0'
	}
	return i
}

// addGroups takes groups of thousands from s[lead:], and returns where they
// end, or -1 if they are malformed.
func (n *Numeral) addGroups(s string, lead int, mark Mark) int {
	i, groups, pairs, size := lead, 0, 0, 3
	separator, _ := groupSeparator(s[i:], mark)
	for {
		next, width := groupSeparator(s[i:], mark)
		if width == 0 {
			break
		}
		end := n.addDigits(s, i+width)
		i, size = end, end-i-width
		groups++
		if size == 2 && separator == ',' && lead <= 2 && pairs == groups-1 {
			pairs++ // lakhs and crores
		} else if size != 3 || next != separator || (pairs > 0 && pairs != groups-1) {
			return -1
		}
	}
	switch {
	case size != 3:
		return -1
	case separator != '.' && separator != ',':
	case groups == 1:
		n.Evidence = Ambiguous
	case groups == 3 && i == len(s) && isAddress(s):
		n.Shape = Code
	default:
		n.Evidence = Proof
	}
	return i
}

// groupSeparator returns the separator of thousands that starts s, with its
// length, which is 0 if there is none. All spaces are one separator, and so
// are all apostrophes.
func groupSeparator(s string, mark Mark) (byte, int) {
	switch {
	case s == "" || s[0] == byte(mark):
		return 0, 0
	case s[0] == ',' || s[0] == '.' || s[0] == ' ' || s[0] == '\'':
		return s[0], 1
	case strings.HasPrefix(s, "\u00a0"):
		return ' ', 2
	case strings.HasPrefix(s, "\u202f"), strings.HasPrefix(s, "\u2009"):
		return ' ', 3
	case strings.HasPrefix(s, "’"):
		return '\'', 3
	}
	return 0, 0
}

// isAddress reports whether four groups of digits are like 192.168.100.200.
func isAddress(s string) bool {
	for part := range strings.SplitSeq(s, ".") {
		if _, err := strconv.ParseUint(part, 10, 8); err != nil || part[0] == '0' {
			return false
		}
	}
	return true
}

func (n *Numeral) addExponent(s string, afterDigitsOnly bool) bool {
	if s[0]|0x20 != 'e' || len(s) > len("e+308") || n.Evidence == Ambiguous {
		return false
	}
	exponent, err := strconv.Atoi(s[1:])
	if err != nil || max(exponent, -exponent) > maxExponent {
		return false
	}
	if afterDigitsOnly && isDigit(s[1]) && n.Shape != Code {
		n.Shape = BareExponent
	}
	n.Scale -= exponent
	return !math.IsInf(n.Float(), 0)
}

func isDigit(b byte) bool { return b-'0' <= 9 }

func isLetter(b byte) bool { return b|0x20-'a' <= 'z'-'a' }
