// Package synth makes up tables for benchmarks, and writes them as CSV, XLSX,
// XLS and ODS files. The same arguments always give the same cells.
package synth

import (
	"hash/fnv"
	"iter"
	"math/rand/v2"
	"time"
)

// Kind is what a column holds.
type Kind uint8

// The kinds of column, each with the field of [Cell] that it uses.
const (
	Text    Kind = iota // Text, where "" is an empty cell
	Whole               // Number
	Money               // Number, in cents
	Date                // Number, in days since 1970
	Boolean             // Number, 0 or 1
)

// Cell is one value, which its column's [Kind] gives a meaning.
type Cell struct {
	Text   string
	Number int64
}

const secondsPerDay = 24 * 60 * 60

func (c Cell) date() time.Time { return time.Unix(c.Number*secondsPerDay, 0).UTC() }

func (c Cell) money() float64 { return float64(c.Number) / 100 }

// Column is a column of a [Table].
type Column struct {
	Name string
	Kind Kind
	cell func(r *rand.Rand, row int) Cell
}

// Table is a recipe for rows, which are made as they are asked for.
type Table struct {
	// Name names the worksheet, and seeds the cells.
	Name    string
	Len     int
	Columns []Column
}

// Rows yields each row with its index. The slice is reused.
func (t Table) Rows() iter.Seq2[int, []Cell] {
	return func(yield func(int, []Cell) bool) {
		seed := fnv.New64a()
		_, _ = seed.Write([]byte(t.Name))
		r := rand.New(rand.NewPCG(seed.Sum64(), 1))
		cells := make([]Cell, len(t.Columns))
		for row := range t.Len {
			for i, column := range t.Columns {
				cells[i] = column.cell(r, row)
			}
			if !yield(row, cells) {
				return
			}
		}
	}
}
