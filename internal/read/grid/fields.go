package grid

import (
	"cmp"
	"slices"
)

// FieldRun is a run of rows of a text file that have the same number of
// fields, filled or not. It lasts until the next run starts.
type FieldRun struct{ Row, Count int32 }

// FieldRuns counts the fields of a text file's rows. A row with no filled cell
// has the count of the row before it.
type FieldRuns []FieldRun

// Add records a row's count. Rows must come in order.
func (f *FieldRuns) Add(row, count int) {
	if runs := *f; len(runs) == 0 || int(runs[len(runs)-1].Count) != count {
		*f = append(*f, FieldRun{int32(row), int32(count)})
	}
}

// Count returns how many fields a row has, or 0 in a workbook.
func (f FieldRuns) Count(row int) int {
	after, _ := slices.BinarySearchFunc(f, row+1, func(run FieldRun, row int) int { return cmp.Compare(int(run.Row), row) })
	if after == 0 {
		return 0
	}
	return int(f[after-1].Count)
}
