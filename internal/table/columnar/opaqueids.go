package columnar

import "github.com/rowcall/rowcall/internal/scalar"

// HoldsOpaqueIDs reports whether most filled cells are identifiers in which
// letter case matters, such as 0015g00000XyZaB.
func (c *Cells) HoldsOpaqueIDs() bool {
	if c.Type != scalar.Text || !c.MayHold(isOpaqueID) {
		return false
	}
	opaque, other := 0, 0
	c.EachText(func(text string, count int) bool {
		if isOpaqueID(text) {
			opaque += count
		} else {
			other += count
		}
		return max(opaque, other) <= c.Len/2
	})
	return opaque > other
}

// MayHold reports false if a text column's dictionary shows, at little cost,
// that no cell passes a test.
func (c *Cells) MayHold(test func(text string) bool) bool {
	for i := 1; c.IsDictionary() && i < c.Strings.Len(); i++ {
		if test(c.Strings.At(i)) {
			return true
		}
	}
	return !c.IsDictionary()
}

// EachText calls visit with the filled cells of a text column until it returns
// false. A text comes once for several cells where the column has a dictionary.
func (c *Cells) EachText(visit func(text string, count int) bool) {
	var counts []int32
	if c.IsDictionary() {
		counts = make([]int32, c.Strings.Len())
		tally(counts, c.Codes.U8)
		tally(counts, c.Codes.U16)
		tally(counts, c.Codes.U32)
	}
	for i := range c.Strings.Len() {
		count := 1
		if counts != nil {
			count = int(counts[i])
		}
		if text := c.Strings.At(i); text != "" && !visit(text, count) {
			return
		}
	}
}

func tally[Code uint8 | uint16 | uint32](counts []int32, codes []Code) {
	for _, code := range codes {
		counts[code]++
	}
}

// isOpaqueID reports whether s is one word of 12 or more characters that mixes
// digits and both letter cases.
func isOpaqueID(s string) bool {
	if len(s) < 12 {
		return false
	}
	var digit, upper, lower bool
	for i := range len(s) {
		switch b := s[i]; {
		case b >= 'a' && b <= 'z':
			lower = true
		case b >= 'A' && b <= 'Z':
			upper = true
		case b >= '0' && b <= '9':
			digit = true
		case b != '_' && b != '-' && b != '+' && b != '/' && b != '=':
			return false
		}
	}
	return digit && upper && lower
}
