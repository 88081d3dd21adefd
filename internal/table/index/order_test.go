package index_test

import (
	"errors"
	"testing"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

func TestAPanicWhileRankingIsAnErrorForEveryCaller(t *testing.T) {
	// These cells claim texts that they do not have.
	broken := index.Of(&columnar.Cells{Type: scalar.Text, Len: 100 * index.Block, Strings: columnar.Strings{Offsets: []int32{0, 9}}}, false)
	for range 2 {
		if _, panicked := errors.AsType[*parallel.PanicError](broken.AwaitOrder(t.Context())); !panicked {
			t.Error("the panic did not come back")
		}
	}
}

func TestSizeCountsWhatWasBuilt(t *testing.T) {
	const rows = 10_000
	b := columnar.NewBuilder(scalar.Number, rows)
	for row := range rows {
		b.SetNumber(row, scalar.Decimal{Coef: int64(row)})
	}
	cells := b.Finish()
	before := index.Size(cells)
	index.Of(cells, false).Classes()
	if after := index.Size(cells); before != 0 || after < 2*rows {
		t.Errorf("the size went from %d to %d", before, after)
	}
}
