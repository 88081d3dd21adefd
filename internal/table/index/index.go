// Package index builds what makes a column quick to query: its values as
// ordered integers, its classes of equal cells, its folded text and its date
// buckets. Each is built when first asked for, in about linear time, and lives
// as long as the column's cells. All are safe for concurrent use, and nothing
// that they return may be changed.
package index

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Block is the number of rows that are summarized, or worked on, together.
const Block = 1024

// Index is the indexes of one column.
type Index struct {
	Cells         *columnar.Cells
	caseSensitive bool

	filled   lazy[columnar.Bitmap]
	order    lazy[*Order]
	ordered  atomic.Bool // set once AwaitOrder has seen order built
	texts    lazy[*Texts]
	classes  lazy[*Classes]
	decimals lazy[Decimals]
	buckets  [bucketCount]lazy[*Index]
}

// Of returns the indexes of cells, whose text compares with or without regard
// to letter case.
func Of(cells *columnar.Cells, caseSensitive bool) *Index {
	for {
		held := cells.Indexes.Load()
		// A copy of other cells brings their indexes along.
		if both, ok := held.(*[2]Index); ok && both[0].Cells == cells {
			if caseSensitive && cells.Type == scalar.Text {
				return &both[1]
			}
			return &both[0]
		}
		cells.Indexes.CompareAndSwap(held, &[2]Index{{Cells: cells}, {Cells: cells, caseSensitive: true}})
	}
}

// CaseSensitive reports whether letter case tells the column's texts apart.
func (x *Index) CaseSensitive() bool { return x.caseSensitive }

// Fold returns text as the column compares it.
func (x *Index) Fold(text string) string {
	if x.caseSensitive {
		return scalar.Normalize(text)
	}
	return scalar.Fold(text)
}

// Filled marks the rows that hold a value or a stray. It is nil where all do.
func (x *Index) Filled() columnar.Bitmap {
	if len(x.Cells.Invalid) == 0 {
		return x.Cells.Valid
	}
	return x.filled.get(func() columnar.Bitmap {
		filled := slices.Clone(x.Cells.Valid)
		for _, stray := range x.Cells.Invalid {
			filled.Set(int(stray.Row))
		}
		return filled
	})
}

type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(build func() T) T {
	l.once.Do(func() { l.value = build() })
	return l.value
}

// Blocks returns the number of blocks that n rows take.
func Blocks(n int) int { return (n + Block - 1) / Block }

// eachBlock calls build with the bounds of each block of n rows, on several
// cores where there are many. An index serves every later caller, so no one
// caller's context stops it.
func eachBlock(n int, build func(from, to int)) {
	const rowsPerTask = 16 * Block
	parallel.Each((n+rowsPerTask-1)/rowsPerTask, func(task int) {
		for from := task * rowsPerTask; from < min(n, (task+1)*rowsPerTask); from += Block {
			build(from, min(n, from+Block))
		}
	})
}
