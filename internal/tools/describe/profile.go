package describe

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

const (
	maxRecurring = 25 // values in a small set
	maxValueSize = 80 // bytes in one of them
	maxExamples  = 3
)

// Recurring returns the values of a text column that holds a small set of them,
// at least one of which recurs. Each comes in its first spelling, in order of
// first appearance. For any other column it returns nil.
func Recurring(c *columnar.Column) []string {
	if c.Type != scalar.Text {
		return nil
	}
	fold := scalar.Fold
	if c.CaseSensitive {
		fold = scalar.Normalize
	}
	var values []string
	filled, spellings, keys := 0, map[string]bool{}, map[string]bool{}
	c.Cells().EachText(func(text string, count int) bool {
		if filled += count; spellings[text] {
			return true
		}
		spellings[text] = true
		if key := fold(text); !keys[key] {
			keys[key], values = true, append(values, text)
		}
		if len(values) > maxRecurring || len(text) > maxValueSize {
			values = nil
		}
		return values != nil
	})
	if filled == len(values) {
		return nil
	}
	return values
}

// examples returns the first few different texts of a text column.
func examples(cells *columnar.Cells) []string {
	var texts []string
	for row := 0; row < cells.Len && len(texts) < maxExamples; row++ {
		if text := cells.Text(row); text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// bounds returns the lowest and highest value of a column of numbers, dates or
// times. They are empty for any other column.
func bounds(cells *columnar.Cells) (low, high tabular.Value) {
	var lowest, highest int
	switch {
	case cells.Floats != nil:
		lowest, highest = extremeRows(cells, cells.Floats)
	case cells.Narrow != nil:
		lowest, highest = extremeRows(cells, cells.Narrow)
	default:
		lowest, highest = extremeRows(cells, cells.Ints)
	}
	if lowest < 0 {
		return low, high
	}
	return tabular.Value(cells.Value(lowest)), tabular.Value(cells.Value(highest))
}

func extremeRows[T cmp.Ordered](cells *columnar.Cells, values []T) (lowest, highest int) {
	lowest, highest = -1, -1
	var low, high T
	for row, v := range values {
		if !cells.IsValid(row) {
			continue
		}
		if lowest < 0 || v < low {
			lowest, low = row, v
		}
		if highest < 0 || v > high {
			highest, high = row, v
		}
	}
	return lowest, highest
}
