package eval

import (
	"context"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// maxLeading is the most rows that are found quicker by a scan than by ranking every text.
const maxLeading = 2000

// ForFirst returns some of rows that include the first n and those that tie with
// the last of them, and a column that sorts those as by does. The first time that
// a long text column is sorted, it finds them by a scan, and ranks no other text.
func ForFirst(ctx context.Context, rows *Rows, n int, by SortBy) (*Rows, *Column) {
	c := by.Column
	if c.Type != scalar.Text || c.via != nil || c.places != nil || c.x.Cells.IsDictionary() || n > maxLeading || !c.x.IsFirstSorted() {
		return rows, c
	}
	boards := make([]textBoard, parallel.Workers(rows.Len/max(rowsPerPart, 24*n)))
	rows.scan(ctx, len(boards), func(part int, b *batch) { boards[part].offer(c.x, b, n, by.Desc) })
	var all textBoard
	for _, board := range boards {
		all.entries = append(all.entries, board.entries...)
	}
	all.trim(n, by.Desc)

	ranks := &columnar.Cells{Type: scalar.Number, Len: c.len, Narrow: make([]int32, c.len), Valid: columnar.NewBitmap(c.len)}
	rank := int32(0)
	for i, e := range all.entries {
		rank += int32(scalar.OneIf(i > 0 && e.key != all.entries[i-1].key))
		ranks.Narrow[e.row] = rank ^ -int32(scalar.OneIf(by.Desc))
		ranks.Valid.Set(int(e.row))
	}
	if len(all.entries) >= n { // otherwise some empty cells are among the first
		rows = rows.listing(slices.Collect(ranks.Valid.Rows()))
	}
	return rows, NewColumn(index.New(ranks))
}

// textBoard keeps the first rows by text that it is offered, with their ties.
type textBoard struct {
	entries []textEntry
	// Once it has been trimmed to n rows, worst is the key of the last, and
	// trimAt the size at which to trim it again.
	worst  string
	trimAt int
}

type textEntry struct {
	key string
	row int32
}

func (t *textBoard) offer(x *index.Index, b *batch, n int, desc bool) {
	if b.list == nil {
		t.offerRun(x, b.first, b.first+b.len, n, desc)
	}
	for _, row := range b.list {
		t.offerRun(x, int(row), int(row)+1, n, desc)
	}
}

func (t *textBoard) offerRun(x *index.Index, from, to, n int, desc bool) {
	for row := from; ; row++ {
		if t.worst != "" {
			row = x.NextUpTo(t.worst, desc, row, to)
		}
		if row >= to {
			return
		}
		key := x.SortKey(row)
		if key == "" || (t.worst != "" && key != t.worst && (key > t.worst) != desc) {
			continue
		}
		if t.entries = append(t.entries, textEntry{key, int32(row)}); len(t.entries) > max(2*n, t.trimAt) {
			t.trim(n, desc)
		}
	}
}

// trim sorts the entries, and drops those after the nth that do not tie with it.
func (t *textBoard) trim(n int, desc bool) {
	slices.SortFunc(t.entries, func(a, b textEntry) int { return strings.Compare(a.key, b.key) * (1 - 2*scalar.OneIf(desc)) })
	if len(t.entries) < n {
		return
	}
	for t.worst = t.entries[n-1].key; n < len(t.entries) && t.entries[n].key == t.worst; {
		n++
	}
	t.entries, t.trimAt = t.entries[:n], 2*n
}
