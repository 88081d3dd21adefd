package lookup

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/query"
)

// preferExact replaces the row in found, the first of several that match q,
// with the first that is spelled exactly as q asks. Where no row is exact in
// every condition, an earlier condition counts for more than a later one.
func (s *sheet) preferExact(ctx context.Context, q query.Query, found *query.Result) error {
	var preferred []int32 // nil for all rows
	for _, test := range q.Where.All {
		if test.Column == "" || s.column(test.Column).Type != scalar.Text || slices.ContainsFunc(test.Values, isBlank) {
			continue
		}
		spellings := make([]string, len(test.Values))
		for i, v := range test.Values {
			spellings[i] = scalar.Trim(v.String())
		}
		rows := index.RowsSpelled(s.column(test.Column).Cells(), spellings)
		if preferred != nil {
			rows = slices.DeleteFunc(rows, func(row int32) bool {
				_, both := slices.BinarySearch(preferred, row)
				return !both
			})
		}
		// The first of these rows usually matches, so they are tried in growing batches.
		for from, size := 0, 1; from < len(rows); from, size = from+size, size*8 {
			exact, err := query.Run(ctx, s.dataset(s.table.Take(rows[from:min(from+size, len(rows))])), q)
			if err != nil {
				return err
			}
			if exact.Matched > 0 {
				preferred, found.Rows = rows, exact.Rows
				break
			}
		}
	}
	return nil
}
