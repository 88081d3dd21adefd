package eval

import (
	"context"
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
	x := c.Index()
	texts := x.Texts()
	part = x.Fold(part)
	search := rowByRow(func(i int) bool { return place.Matches(texts.At(i), part) })
	if place == Anywhere {
		needle := newNeedle(part, texts)
		search.test = func(word int, live uint64) uint64 { return needle.among(texts.From(word*64), live) }
	}
	var sieves []columnar.Bitmap
	if c.Lasting {
		sieves = texts.Sieves(part)
	}
	f := Filter{slow: true, test: func(word int, live uint64) uint64 {
		for _, sieve := range sieves {
			live &= sieve[word]
		}
		return search.test(word, live)
	}}
	if x.Cells.IsDictionary() {
		f = inCodes(&x.Cells.Codes, texts.Len, slices.Collect(AllRows(texts.Len).Where(ctx, f).All()))
	}
	return c.through(f)
}

// TwoSpellings returns two ways in which rows spell one text of a table's
// column, if they do so.
func (c *Column) TwoSpellings(rows *Rows) (first, second string, found bool) {
	if rows.Len < 2 {
		return "", "", false
	}
	cells, classes := c.x.Cells, c.x.Classes()
	if classes.Respelled == nil {
		return "", "", false
	}
	checked := map[int]bool{}
	for row := range rows.Marked(classes.Respelled) {
		class := classes.Codes.At(row)
		if checked[class] {
			continue
		}
		checked[class] = true
		if usual := int(classes.First[class]); rows.Has(usual) {
			return cells.Text(usual), cells.Text(row), true
		}
		for _, other := range classes.Rows(class) {
			if rows.Has(int(other)) && cells.Text(int(other)) != cells.Text(row) {
				return cells.Text(min(row, int(other))), cells.Text(max(row, int(other))), true
			}
		}
	}
	return "", "", false
}
