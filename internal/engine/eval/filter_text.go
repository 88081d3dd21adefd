package eval

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/table/index"
)

// bytesPerKey is about how many bytes of text are searched in the time that it takes to test a key.
const bytesPerKey = 4

// Holding passes the cells whose spelling has a part, which is not empty.
func (c *Column) Holding(ctx context.Context, part string, place index.Place) Filter {
	if c.spell != nil {
		return c.Spelled().Holding(ctx, part, place)
	}
	x := c.Index().AsText()
	test, bytesPerText := x.Search(x.Fold(part), place, c.Lasting)
	f := Filter{test: test, cost: 1 + bytesPerText/bytesPerKey}
	if n := x.Cells.Strings.Len(); x.Cells.IsDictionary() {
		f = inCodes(&x.Cells.Codes, n, slices.Collect(AllRows(n).Where(ctx, f).All()))
	}
	return c.through(f)
}
