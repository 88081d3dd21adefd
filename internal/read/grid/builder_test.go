package grid_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

func build(t *testing.T, fill func(b *grid.Builder)) *grid.Sheet {
	t.Helper()
	sheet := &grid.Sheet{Shared: []string{"", "shared"}}
	b := grid.NewBuilder(sheet, gridtest.Meter())
	fill(b)
	if err := b.Finish(); err != nil {
		t.Fatal(err)
	}
	return sheet
}

func TestBuilderKinds(t *testing.T) {
	sheet := build(t, func(b *grid.Builder) {
		b.Text(1, 0, " \u00a0", 0)
		b.Shared(1, 1, 0, 0)
		b.TextBytes(2, 0, []byte(" a b\n"), 0)
		b.Shared(2, 1, 1, grid.Formula)
		b.Number(2, 2, 1.5, 0, grid.Formula|grid.Sum)
		b.Boolean(3, 0, false, 0)
		b.Error(3, 1, "#N/A", 0)
		b.Unsaved(3, 2, grid.Formula)
		b.Number(3, 3, math.NaN(), 0, 0)
	})
	want := `A2="a b" B2=formula:"shared" C2=sum:1.5 A3=FALSE B3=#N/A C3=formula:? D3=#NUM!`
	if got := gridtest.Spell(t, sheet); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestBuilderKeepsTheLastCellOfEachPlace(t *testing.T) {
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 1))
		rows, columns, sorted := 1+rng.IntN(1<<rng.IntN(13)), 1+rng.IntN(1<<rng.IntN(12)), seed%2 == 0
		places := make([]int, 4000)
		for i := range places {
			places[i] = rng.IntN(rows * columns)
		}
		if sorted {
			slices.Sort(places)
		}
		last := map[int]string{}
		sheet := build(t, func(b *grid.Builder) {
			for i, place := range places {
				row, column := 1+place/columns, place%columns
				switch text := strings.Repeat("x", 1+rng.IntN(1200)); rng.IntN(3) {
				case 0:
					b.Text(row, column, text, 0)
					last[place] = `"` + text + `"`
				case 1:
					b.Shared(row, column, 1, 0)
					last[place] = `"shared"`
				default:
					b.Number(row, column, float64(i), 0, 0)
					last[place] = fmt.Sprint(i)
				}
			}
		})
		var want []string
		for _, place := range slices.Sorted(maps.Keys(last)) {
			want = append(want, scalar.CellRef(place%columns, 1+place/columns)+"="+last[place])
		}
		if gridtest.Spell(t, sheet) != strings.Join(want, " ") {
			t.Errorf("seed %d: the cells differ", seed)
		}
	}
}

func TestBuilderMemoryFollowsFilledCells(t *testing.T) {
	for name, width := range map[string]func(row int) (first, count int){
		"diagonal":      func(row int) (int, int) { return row, 1 },
		"far and near":  func(row int) (int, int) { return row % 2 * 16383, 1 },
		"one wide row":  func(row int) (int, int) { return 0, 1 + 16000*(row%1000/999) },
		"a dense table": func(int) (int, int) { return 0, 10 },
	} {
		filled, held := 0, 0
		sheet := build(t, func(b *grid.Builder) {
			for row := 1; row <= 3000; row++ {
				first, count := width(row)
				for column := range count {
					b.Number(row, first+column, 1, 0, 0)
				}
				filled += count
			}
		})
		for _, batch := range sheet.Batches {
			held += len(batch.Rows) * len(batch.Columns)
		}
		if held > 32*filled {
			t.Errorf("%s: %d filled cells take the room of %d", name, filled, held)
		}
	}
}

func TestBuilderAllocatesByBatch(t *testing.T) {
	text := []byte("a text that is too long for a buffer on the stack")
	allocs := testing.AllocsPerRun(1, func() {
		build(t, func(b *grid.Builder) {
			for row := 1; row <= 20_000; row++ {
				b.TextBytes(row, 0, text, 0)
				b.Number(row, 1, 1, 0, 0)
			}
		})
	})
	if allocs > 400 {
		t.Errorf("%v allocations for 40,000 cells", allocs)
	}
}

func TestBuilderRefuses(t *testing.T) {
	for name, tc := range map[string]struct {
		fill func(b *grid.Builder)
		want error
	}{
		"columns":      {func(b *grid.Builder) { b.Boolean(1, 3, true, 0) }, grid.ErrLimit},
		"cell bytes":   {func(b *grid.Builder) { b.Text(1, 0, "123456", 0) }, grid.ErrLimit},
		"cells":        {func(b *grid.Builder) { b.Text(1, 0, "a", 0); b.Text(2, 0, "b", 0); b.Text(3, 0, "c", 0) }, grid.ErrLimit},
		"row zero":     {func(b *grid.Builder) { b.Text(0, 0, "a", 0) }, grid.ErrDamaged},
		"missing text": {func(b *grid.Builder) { b.Shared(1, 0, 0, 0) }, grid.ErrDamaged},
	} {
		b := grid.NewBuilder(&grid.Sheet{}, &grid.Meter{Limits: grid.Limits{Columns: 3, Cells: 2, CellBytes: 5}})
		tc.fill(b)
		if err := b.Finish(); !errors.Is(err, tc.want) {
			t.Errorf("%s: got %v, want %v", name, err, tc.want)
		}
	}
}
