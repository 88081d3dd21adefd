package columnar

import (
	"math"
	"math/rand/v2"

	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// survey estimates, from 4√n random rows, how many of n texts are distinct and
// their size in bytes. Both are 0 where there are plainly few.
func survey(n int, sample func(row int) string) (distinct, size int) {
	const smallColumn, longestSurveyed, roundPicks = 256, 1024, 64
	if n <= smallColumn {
		return 0, 0
	}
	picks := 4 * int(math.Sqrt(float64(n)))
	random := rand.New(rand.NewPCG(1, 1))
	seen, counts := packed.NewDictionary(picks, 0), make([]int32, picks+1) // by code
	var times [3]int                                                       // how many texts were met at least once, twice and three times
	for first := 0; first < picks; first += roundPicks {
		if first == smallColumn && times[0] < first/4 {
			return 0, 0
		}
		// Finding a few texts before reading any lets the waits for memory overlap.
		texts := make([]string, 0, roundPicks)
		for i := first; i < min(first+roundPicks, picks); i++ {
			texts = append(texts, sample(i*n/picks+random.IntN(n/picks)))
		}
		for _, text := range texts {
			start := text[:min(len(text), longestSurveyed)]
			count := &counts[seen.Code(start)]
			if *count > 0 {
				text = start // a long text that repeats may be stored only once
			}
			if size += len(text); int(*count) < len(times) {
				times[*count]++
				*count++
			}
		}
	}
	// Chao's estimator of the number of kinds, from those met once and twice.
	once, twice := times[0]-times[1], times[1]-times[2]
	return times[0] + once*(once-1)/(2*(twice+1)), int(min(float64(size)/float64(picks)*float64(n)*1.03, math.MaxInt32))
}
