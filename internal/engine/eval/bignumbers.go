package eval

import (
	"math/big"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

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
		Type: t, len: len(n.coefs), exact: n, outline: &outline{valid: n.valid},
		build: func() *columnar.Cells {
			return &columnar.Cells{Type: t, Len: len(n.coefs), Ints: n.rank(), Valid: n.valid}
		},
		spell: func(row int) scalar.Value {
			switch {
			case !n.valid.Has(row):
				return scalar.Value{}
			case t == scalar.Duration:
				return scalar.NewValue(t, scalar.SpellLongDuration(&n.coefs[row]))
			}
			return scalar.NewValue(t, string(scalar.AppendScaled(nil, n.coefs[row].Append(nil, 10), n.scale)))
		},
	}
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
	return index.Range{Low: int64(first), High: int64(after - 1 + scalar.OneIf(found))}
}
