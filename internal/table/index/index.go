// Package index builds what makes a column quick to query: its values as
// ordered integers, its classes of equal cells, the n-grams of its text and its date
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
	used          atomic.Bool // see IsFirstUse

	filled   lazy[columnar.Bitmap]
	order    lazy[*Order]
	texts    lazy[*searchTexts]
	grams    lazy[*grams]
	classes  lazy[*Classes]
	decimals lazy[Decimals]
	counts   lazy[*[256]int32]
	keys     lazy[*keyTable]
	periods  lazy[*Index]
	sample   lazy[*sample]
	buckets  [bucketCount]lazy[*Buckets]
	days     lazy[*Index]
}

// indexes holds the two ways to index one column's cells.
type indexes struct{ folded, caseSensitive Index }

func indexesOf(cells *columnar.Cells) *indexes {
	return columnar.Memo(cells, func(cells *columnar.Cells) *indexes {
		return &indexes{Index{Cells: cells}, Index{Cells: cells, caseSensitive: true}}
	})
}

// Of returns the indexes of cells, whose text compares with or without regard
// to letter case.
func Of(cells *columnar.Cells, caseSensitive bool) *Index {
	if caseSensitive && cells.Type == scalar.Text {
		return &indexesOf(cells).caseSensitive
	}
	return &indexesOf(cells).folded
}

// CaseSensitive reports whether letter case tells the column's texts apart.
func (x *Index) CaseSensitive() bool { return x.caseSensitive }

// Filled marks the rows that hold a value or an invalid cell. It is nil where all do.
func (x *Index) Filled() columnar.Bitmap {
	if len(x.Cells.Invalid) == 0 {
		return x.Cells.Valid
	}
	return x.filled.get(func() columnar.Bitmap {
		filled := slices.Clone(x.Cells.Valid)
		for _, cell := range x.Cells.Invalid {
			filled.Set(int(cell.Row))
		}
		return filled
	})
}

// lazy is a value that is built on first use. If building it panics, the next
// caller tries again.
type lazy[T any] struct {
	mu    sync.Mutex
	built atomic.Bool
	value T
}

func (l *lazy[T]) get(build func() T) T {
	if l.built.Load() {
		return l.value
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.built.Load() {
		l.value = build()
		l.built.Store(true)
	}
	return l.value
}

// peek returns the value if it has been built, and otherwise the zero value.
func (l *lazy[T]) peek() (value T) {
	if l.built.Load() {
		return l.value
	}
	return value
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
