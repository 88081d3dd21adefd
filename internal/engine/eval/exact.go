package eval

import (
	"context"
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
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

// bigNumbers is a computed column of decimals of any size.
type bigNumbers struct {
	coefs []big.Int
	scale int
	valid columnar.Bitmap
	// sorted holds the different coefficients in order. A row's key is its place there.
	sorted []*big.Int
}

func (n *bigNumbers) column(t scalar.Type) *Column {
	return &Column{
		Type: t, len: len(n.coefs), exact: n, marks: &marking{valid: n.valid},
		build: func() *columnar.Cells {
			return &columnar.Cells{Type: t, Len: len(n.coefs), Ints: n.rank(), Valid: n.valid}
		},
		spell: func(row int) scalar.Value {
			switch {
			case !n.valid.Has(row):
				return scalar.Value{}
			case t == scalar.Duration:
				return scalar.NewValue(t, spellDuration(&n.coefs[row]))
			}
			return scalar.NewValue(t, string(scalar.AppendScaled(nil, n.coefs[row].Append(nil, 10), n.scale)))
		},
	}
}

func spellDuration(micros *big.Int) string {
	if micros.BitLen() < 63 {
		return string(scalar.AppendTemporal(nil, scalar.Duration, micros.Int64()))
	}
	hours, rest := new(big.Int).QuoRem(micros, big.NewInt(scalar.Hour), new(big.Int))
	return hours.String() + string(scalar.AppendTemporal(nil, scalar.Duration, rest.Abs(rest).Int64())[len("00"):])
}

// rank fills in sorted, and returns each row's key.
func (n *bigNumbers) rank() []int64 {
	shift := 0
	for i := range n.coefs {
		shift = max(shift, n.coefs[i].BitLen()-62)
	}
	var items []index.Keyed
	var leading big.Int
	for row := range AllRows(len(n.coefs)).Marked(n.valid) {
		items = append(items, index.Keyed{Key: leading.Rsh(&n.coefs[row], uint(shift)).Int64(), Item: int32(row)})
	}
	index.Sort(items, make([]index.Keyed, len(items)))
	index.EachTie(items, func(tie []index.Keyed) {
		slices.SortFunc(tie, func(a, b index.Keyed) int { return n.coefs[a.Item].Cmp(&n.coefs[b.Item]) })
	})
	ranks := make([]int64, len(n.coefs))
	for i, item := range items {
		if coef := &n.coefs[item.Item]; i == 0 || coef.Cmp(n.sorted[len(n.sorted)-1]) != 0 {
			n.sorted = append(n.sorted, coef)
		}
		ranks[item.Item] = int64(len(n.sorted) - 1)
	}
	return ranks
}

// ranksOf returns the keys of the coefficients from low to high.
func (n *bigNumbers) ranksOf(low, high *big.Int) index.Range {
	first, _ := slices.BinarySearchFunc(n.sorted, low, (*big.Int).Cmp)
	after, found := slices.BinarySearchFunc(n.sorted, high, (*big.Int).Cmp)
	return index.Range{Low: int64(first), High: int64(after - 1 + oneIf(found))}
}
