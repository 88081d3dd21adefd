// Package index builds what makes a column quick to query: its values as
// ordered integers ([Order]), its classes of equal cells ([Classes]), its date
// buckets ([Buckets]), a hash table of its keys ([Index.Find]), and the words and
// n-grams of its text ([Index.Search]).
//
// Each is built when it is needed, in about linear time, and lives as long as the
// column's cells. Where a scan can answer, the first query scans, and the second
// builds the index. All are safe for concurrent use, and nothing that they return
// may be changed.
package index

import (
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Index holds the indexes of one column.
type Index struct {
	Cells         *columnar.Cells
	caseSensitive bool
	folding       *scalar.Mapping

	filled   lazy[columnar.Bitmap]
	order    lazy[*Order]
	classes  lazy[*Classes]
	keys     lazy[*keyTable]
	decimals lazy[Decimals]
	buckets  [bucketCount]lazy[*Buckets]

	// These are for text.
	text       lazy[*textIndex]
	byteSample lazy[*[256]int32]
	copies     lazy[*foldedCopies]
	lists      lazy[*sample]
	accented   lazy[*sample]

	// These are columns made from this one.
	periods, days, asText lazy[*Index]
	// sensitive is the same column with regard to letter case.
	sensitive lazy[*Index]
}

// New returns the indexes of cells that one query or one index has computed. Their
// text compares without regard to letter case.
func New(cells *columnar.Cells) *Index { return &Index{Cells: cells, folding: scalar.Folding(false)} }

// Of returns the indexes that are kept with a table's cells, whose text compares
// with or without regard to letter case.
func Of(cells *columnar.Cells, caseSensitive bool) *Index {
	x := columnar.Memo(cells, New)
	if !caseSensitive || cells.Type != scalar.Text {
		return x
	}
	return x.sensitive.get(func() *Index { return &Index{Cells: cells, folding: scalar.Folding(true), caseSensitive: true} })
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
