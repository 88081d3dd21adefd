package eval

import (
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Place is where in a cell a part must stand.
type Place uint8

// The places.
const (
	Anywhere Place = iota
	AtStart
	AtEnd
	AsItem // as a whole item of a list; see [index.HasItem]
)

// Matches reports whether a folded text has a folded part at this place.
func (p Place) Matches(text, part string) bool {
	switch p {
	case AtStart:
		return strings.HasPrefix(text, part)
	case AtEnd:
		return strings.HasSuffix(text, part)
	case AsItem:
		return index.HasItem(text, part)
	}
	return strings.Contains(text, part)
}

// Holding passes the cells whose spelling has a part, which is not empty.
func (c *Column) Holding(ctx context.Context, part string, place Place) Filter {
	if c.spell != nil {
		return c.Spelled().Holding(ctx, part, place)
	}
	x := c.Index().AsText()
	part = x.Fold(part)
	f := Filter{slow: true, test: x.Search(part, place.matcher(x, part), c.Lasting)}
	if n := x.Cells.Strings.Len(); x.Cells.IsDictionary() {
		f = inCodes(&x.Cells.Codes, n, slices.Collect(AllRows(n).Where(ctx, f).All()))
	}
	return c.through(f)
}

// matcher returns the test for a folded part at this place in a column's texts.
func (p Place) matcher(x *index.Index, part string) index.Matcher {
	needle := x.Needle(part)
	switch p {
	case AtStart:
		return textByText(needle.Starts)
	case AtEnd:
		return textByText(needle.Ends)
	case AsItem:
		hasItem := textByText(needle.IsItem)
		return func(texts columnar.Strings, live uint64) uint64 { return hasItem(texts, needle.Among(texts, live)) }
	}
	return needle.Among
}

// textByText makes a matcher of a test of one text.
func textByText(passes func(text string) bool) index.Matcher {
	return func(texts columnar.Strings, live uint64) uint64 {
		for w := live; w != 0; w &= w - 1 {
			if i := bits.TrailingZeros64(w); !passes(texts.At(i)) {
				live &^= 1 << i
			}
		}
		return live
	}
}

// SpellingsAmong is [Column.TwoSpellings] for those of rows that are in found,
// which lists the rows of each of some texts.
func (c *Column) SpellingsAmong(rows *Rows, found [][]int32) []string {
	for _, equal := range found {
		first := ""
		for _, row := range equal {
			if text := c.x.Cells.Text(int(row)); rows.Has(int(row)) && text != first {
				if first != "" {
					return []string{first, text}
				}
				first = text
			}
		}
	}
	return nil
}

// TwoSpellings returns two ways in which rows spell one text of a table's
// column, or nil.
func (c *Column) TwoSpellings(rows *Rows) []string {
	if rows.Len < 2 {
		return nil
	}
	cells, classes := c.x.Cells, c.x.Classes()
	if classes.Respelled == nil {
		return nil
	}
	checked := map[int]bool{}
	for row := range rows.Marked(classes.Respelled) {
		class := classes.Codes.At(row)
		if checked[class] {
			continue
		}
		checked[class] = true
		if usual := int(classes.First()[class]); rows.Has(usual) {
			return []string{cells.Text(usual), cells.Text(row)}
		}
		for _, other := range classes.Rows(class) {
			if rows.Has(int(other)) && cells.Text(int(other)) != cells.Text(row) {
				return []string{cells.Text(min(row, int(other))), cells.Text(max(row, int(other)))}
			}
		}
	}
	return nil
}
