package rank

import (
	"math"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// sparsestSeries bounds the gaps in a series: a column holds at least one in
// this many of the numbers from its first to its last.
const sparsestSeries = 4

// Series stands for a column of serial numbers, such as SO-25001 to SO-29000,
// in place of a key for each of them.
type Series struct {
	Prefix hash  `json:"prefix,string"` // of the words before the number
	First  int64 `json:"first"`
	Last   int64 `json:"last"`
}

type ownedSeries struct {
	first, last int64
	id          ID
}

// A code is a text that ends in a number.
type code struct {
	prefix hash
	number int64
}

// splitCode reads a text as a code, given its last word and the hash of the words before that.
func splitCode(before hash, word string) (code, bool) {
	letters := strings.TrimRight(word, "0123456789")
	if len(letters) == len(word) {
		return code{}, false
	}
	number, err := strconv.ParseInt(word[len(letters):], 10, 64)
	c := code{extend(before, letters), number}
	return c, err == nil && (c.prefix != emptyHash || number >= smallestID)
}

// addSeries records a column as a series, and reports whether it is one.
func (v *Values) addSeries(c *columnar.Cells) bool {
	s := Series{Prefix: emptyHash, First: math.MaxInt64}
	var numbers []int64
	for row := 0; holdsWholeNumbers(c) && row < c.Len; row++ {
		if n := c.Int(row); n >= smallestID {
			numbers = append(numbers, n)
		}
	}
	for i := 0; c.Type == scalar.Text && i < c.Strings.Len(); i++ {
		if c.Strings.At(i) == "" {
			continue
		}
		found, ok := v.readCode(c.Strings.At(i))
		if !ok || numbers != nil && found.prefix != s.Prefix {
			return false
		}
		s.Prefix, numbers = found.prefix, append(numbers, found.number)
	}
	for _, n := range numbers {
		s.First, s.Last = min(s.First, n), max(s.Last, n)
	}
	if (v.quota-v.len)/keysPerCell >= len(numbers) || !s.isFilledBy(numbers) {
		return false
	}
	v.series = append(v.series, s)
	return true
}

func (v *Values) readCode(text string) (code, bool) {
	before, word := emptyHash, ""
	for v.scanner.Reset(text); v.scanner.Next(); {
		before, word = extend(before, word), string(v.scanner.Bytes)
	}
	return splitCode(before, word)
}

// isFilledBy reports whether numbers, which lie in the series, leave few enough gaps in it.
func (s Series) isFilledBy(numbers []int64) bool {
	needed := (s.Last-s.First)/sparsestSeries + 1
	if len(numbers) == 0 || needed > int64(len(numbers)) {
		return false
	}
	seen := columnar.NewBitmap(int(s.Last - s.First + 1))
	for _, n := range numbers {
		if at := int(n - s.First); !seen.Has(at) {
			seen.Set(at)
			needed--
		}
	}
	return needed <= 0
}
