package columnar

import (
	"math"
	"math/rand/v2"

	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// survey estimates, from 4√n random rows, how many of n texts are distinct and
// their size in bytes. Both are 0 where there are plainly few.
func survey(n int, sample func(row int) string) (distinct, size int) {
	const smallColumn, trialPicks, roundPicks, longestSurveyed = 256, 256, 64, 1024
	if n <= smallColumn {
		return 0, 0
	}
	picks := 4 * int(math.Sqrt(float64(n)))
	random := rand.New(rand.NewPCG(1, 1))
	// Each pick comes from its own stretch of rows. The product would overflow 32 bits.
	pick := func(i int) string { return sample(int(int64(i)*int64(n)/int64(picks)) + random.IntN(n/picks)) }

	seen, counts := packed.NewDictionary(picks, 0), make([]int32, picks+1) // by code
	var atLeast [3]int                                                     // how many texts were met at least once, twice and three times
	var pickedBytes float64
	for first := 0; first < picks; first += roundPicks {
		if first == trialPicks && atLeast[0] < trialPicks/4 {
			return 0, 0
		}
		// Finding a few texts before reading any lets the waits for memory overlap.
		texts := make([]string, 0, roundPicks)
		for i := first; i < min(first+roundPicks, picks); i++ {
			texts = append(texts, pick(i))
		}
		for _, text := range texts {
			start := text[:min(len(text), longestSurveyed)]
			count := &counts[seen.Code(start)]
			if *count > 0 {
				text = start // a long text that repeats may be stored only once
			}
			pickedBytes += float64(len(text))
			if int(*count) < len(atLeast) {
				atLeast[*count]++
				*count++
			}
		}
	}
	// This is Chao's estimator of the number of kinds, from those met just once and just twice.
	once, twice := atLeast[0]-atLeast[1], atLeast[1]-atLeast[2]
	distinct = atLeast[0] + once*(once-1)/(2*(twice+1))
	const margin = 1.03
	return distinct, int(min(pickedBytes/float64(picks)*float64(n)*margin, math.MaxInt32-packed.Padding))
}
