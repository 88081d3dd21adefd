package scalar

import (
	"math"
	"strings"
)

// Most cells are a short number, an ISO date or one word. The functions in this
// file read such a cell as one 64-bit integer, with no branch on its digits, in a
// third of the time. They leave any other cell to the general parsers.

const zeros = '0' * eachByte

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

// pack returns a text of one to eight bytes as a word, the first byte lowest.
func pack(s string) uint64 {
	n := uint(len(s))
	if n >= 4 {
		return load32(s) | load32(s[n-4:])<<((n-4)*8&63)
	}
	return load3(s)
}

// load3 is pack for one to three bytes.
func load3(s string) uint64 {
	n := uint(len(s))
	return uint64(s[0]) | uint64(s[n/2])<<(n/2*8&63) | uint64(s[n-1])<<((n-1)*8&63)
}

// nonDigits returns a word that is not zero if any byte is above nine.
func nonDigits(digits uint64) uint64 { return (digits | (digits + 0x76*eachByte)) & (0x80 * eachByte) }

// ShortNumbers describes a run of numbers that [ParseShortNumbers] has read.
type ShortNumbers struct {
	Len, Scale, Negatives int
	Evidence              Evidence // of each
	Padded                bool     // some number ends in a zero
}

// ParseShortNumbers is [ParseNumber] for the short numbers that texts starts with, for
// as long as they have the same scale and evidence. It stores their coefficients.
// After an optional minus, a short number has up to eight bytes: digits with no
// leading zero, and at most a decimal mark between them.
func ParseShortNumbers(texts []string, mark Mark, coefs []int32) (run ShortNumbers) {
	first := strings.TrimPrefix(texts[0], "-")
	shortest := uint(1)
	// The digits of a number lie in a word with the last one highest. These
	// select the mark and the digits before it.
	var markByte, whole uint64
	if at := strings.IndexByte(first, byte(mark)); at >= 0 {
		if run.Scale, run.Evidence = len(first)-at-1, Proof; run.Scale < 1 || run.Scale > 6 {
			return ShortNumbers{}
		}
		markByte, shortest = 0xff<<(56-8*run.Scale), uint(run.Scale)+2
		whole = 1<<(56-8*run.Scale) - 1
	}
	if run.Scale == 3 && couldBeGroup(first, len(first)-4) {
		run.Evidence = Ambiguous
	}
	expected := zeros&^markByte | uint64(mark)*eachByte&markByte
	coefs = coefs[:len(texts)]
	lowestLast := uint64(math.MaxUint64)
	for ; run.Len < len(texts) && texts[run.Len] != ""; run.Len++ {
		s := texts[run.Len]
		negative := 0
		if s[0] == '-' {
			negative = 1
		}
		n := uint(len(s) - negative)
		if n < shortest || n > 8 {
			break
		}
		var word uint64
		if s = s[negative:]; n >= 4 {
			word = load32(s) | load32(s[n-4:])<<((n-4)*8&63)
		} else {
			word = load3(s)
		}
		unused := (8 - n) * 8 & 63
		digits := (word ^ expected>>unused) << unused
		if nonDigits(digits)|digits&markByte != 0 || word&0xf0ff == 0x3030 || digits == 0 && negative != 0 { // like 007 and -0
			break
		}
		if run.Scale == 3 && couldBeGroup(s, int(n)-4) != (run.Evidence == Ambiguous) {
			break
		}
		lowestLast = min(lowestLast, digits)
		digits += digits & whole * 0xff // moves the whole part up by a byte, over the mark
		digits = (digits*10 + digits>>8) & 0x00ff00ff00ff00ff
		digits = (digits*100 + digits>>16) & 0x0000ffff0000ffff
		coefs[run.Len] = int32(digits*10000+digits>>32) * int32(1-2*negative)
		run.Negatives += negative
	}
	run.Padded = lowestLast>>56 == 0
	return run
}

// ParseISODates is [ParseMoment] for the dates like 2026-01-31 that texts starts
// with. It stores each in days, and returns how many there are.
func ParseISODates(texts []string, days []int32) int {
	days = days[:len(texts)]
	for i, s := range texts {
		if len(s) != len("2026-01-31") {
			return i
		}
		day, ok := isoDate(s)
		if !ok {
			return i
		}
		days[i] = day
	}
	return len(texts)
}

// isoDate returns the day of a text that starts like 2026-01-31.
func isoDate(s string) (day int32, ok bool) {
	if len(s) < len("2026-01-31") || s[4] != '-' || s[7] != '-' || len(s) > 10 && isDigit(s[10]) {
		return 0, false
	}
	digits := (load32(s) | load32(s[5:])&0xffff<<32 | load32(s[6:])>>16<<48) ^ zeros
	pairs := (digits*10 + digits>>8) & 0x00ff00ff00ff00ff
	day, ok = dayNumber(int(pairs&0xff*100+pairs>>16&0xff), int(pairs>>32&0xff), int(pairs>>48))
	return day, ok && nonDigits(digits) == 0
}

// boolWords holds the booleans by their length, as pack gives them in lower case.
var boolWords = [6]uint64{2: pack("no"), 3: pack("yes"), 4: pack("true"), 5: pack("false")}

// ParseBool reads true, false, yes or no, in any letter case.
func ParseBool(s string) (value, ok bool) {
	n := uint(len(s))
	if n-2 >= 4 || pack(s)|0x20*eachByte>>((8-n)*8&63) != boolWords[n] {
		return false, false
	}
	return n-3 < 2, true
}
