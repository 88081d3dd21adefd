package eval

import (
	"context"
	"encoding/binary"
	"math/big"
	"math/bits"
)

// addExactly sums a times b by group, with every digit, and gives the sums' scale.
func (g *Groups) addExactly(ctx context.Context, rows *Rows, a, b terms) ([]big.Int, int) {
	sums, scale := make([]big.Int, g.len), a.scale+b.scale
	rowsOf := func(b *batch) []int64 {
		rows := b.keyRoom[:b.len]
		for i := range rows {
			rows[i] = int64(b.row(i))
		}
		return rows
	}
	g.eachGroup(ctx, rows, rowsOf, func() func(int, []int64) {
		var sum adder
		return func(group int, rows []int64) {
			for _, row := range rows {
				if x, y := a.at(int(row)), b.at(int(row)); x.long == nil && y.long == nil {
					sum.add(x.coef, y.coef, scale-x.scale-y.scale)
				} else {
					sums[group].Add(&sums[group], x.times(y).at(scale))
				}
			}
			sum.drain(&sums[group])
		}
	})
	return sums, scale
}

// adder sums terms of any size. It keeps a sum of 192 bits for each power of
// ten, which no table has the rows to overflow, and joins them only at the end.
type adder struct {
	powers []powerSum
	used   []int
	term   big.Int
	scaled big.Int
}

type powerSum struct {
	low, middle, high uint64 // in two's complement
	used              bool
	factor            *big.Int
}

// add adds x × y × 10^power.
func (a *adder) add(x, y int64, power int) {
	if power >= len(a.powers) {
		a.powers = append(a.powers, make([]powerSum, power+1-len(a.powers))...)
	}
	s := &a.powers[power]
	if !s.used {
		s.used, a.used = true, append(a.used, power)
	}
	high, low := bits.Mul64(uint64(x), uint64(y))
	high -= uint64(x>>63&y) + uint64(y>>63&x) // makes the product a signed one
	var carry uint64
	s.low, carry = bits.Add64(s.low, low, 0)
	s.middle, carry = bits.Add64(s.middle, high, carry)
	s.high += uint64(int64(high)>>63) + carry
}

// drain adds the sum to total, and starts anew.
func (a *adder) drain(total *big.Int) {
	for _, power := range a.used {
		s := &a.powers[power]
		if s.factor == nil {
			s.factor = pow10(power)
		}
		sign := uint64(int64(s.high) >> 63)
		var size [24]byte
		for i, word := range [...]uint64{s.high, s.middle, s.low} {
			binary.BigEndian.PutUint64(size[8*i:], word^sign)
		}
		if a.term.SetBytes(size[:]); sign != 0 {
			a.term.Not(&a.term)
		}
		total.Add(total, a.scaled.Mul(&a.term, s.factor))
		*s = powerSum{factor: s.factor}
	}
	a.used = a.used[:0]
}
