package columnar

import (
	"math/rand/v2"

	"github.com/rowcall/rowcall/internal/scalar"
)

// HoldsOpaqueIDs reports whether most filled cells are identifiers in which
// letter case matters, such as 0015g00000XyZaB.
func (c *Cells) HoldsOpaqueIDs() bool { return c.Type == scalar.Text && c.Mostly(isOpaqueID) }

// Mostly reports whether more than half of a text column's cells pass a test.
// Empty cells and marks such as N/A do not count.
func (c *Cells) Mostly(test func(text string) bool) bool {
	if c.plainlyFails(test) {
		return false
	}
	passed, failed := 0, 0
	c.EachText(func(text string, count int) bool {
		switch {
		case scalar.IsMissing(text):
		case test(text):
			passed += count
		default:
			failed += count
		}
		return max(passed, failed) <= c.Len/2
	})
	return passed > failed
}

// plainlyFails reports whether hardly any cell passes a test. It tests a random
// sample, so its cost does not grow with the column. If half of the cells pass,
// the chance that it wrongly reports true is below 1e-12.
func (c *Cells) plainlyFails(test func(text string) bool) bool {
	const sample, tries, mostPassing = 48, 1024, 1
	if c.IsDictionary() && c.Strings.Len() <= sample {
		for code := 1; code < c.Strings.Len(); code++ {
			if test(c.Strings.At(code)) {
				return false
			}
		}
		return true
	}
	random := rand.NewPCG(1, 1)
	seen, passed := 0, 0
	for i := 0; i < tries && seen < sample && c.Len > sample; i++ {
		if text := c.Text(int(random.Uint64() % uint64(c.Len))); text != "" && !scalar.IsMissing(text) {
			if seen++; test(text) {
				passed++
			}
		}
	}
	return seen == sample && passed <= mostPassing
}

// EachText calls visit with the filled cells of a text column until it returns
// false. With a dictionary, it visits each text once, with the count of its cells.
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
	if len(s) < 12 || len(s) > 4096 {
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
