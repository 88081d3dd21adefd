package infer

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/shape/layout"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// CheckCopies refuses tables that would hold too many copies of long texts,
// before any is made. A workbook stores a shared string once, but each column
// that uses it holds a copy, so a small file can stand for gigabytes.
func CheckCopies(ctx context.Context, tables []*layout.Table, limits grid.Limits) error {
	counter := copyCounter{lastUsers: map[*string][]int{}}
	for _, t := range tables {
		for _, part := range []*layout.Table{t, t.Totals} {
			if part != nil && ctx.Err() == nil {
				counter.count(part)
			}
		}
		if err := limits.CheckCopiedText(counter.copied); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// copyCounter adds up the bytes of each long shared string in every column
// that uses it but the first.
type copyCounter struct {
	// lastUsers holds, for a list of shared strings, the number of the last
	// column that used each. It is nil for a list with no long text. The key is
	// the list's first entry, since the sheets of a workbook may share one list.
	lastUsers map[*string][]int
	column    int // counts the columns of all tables, from 1
	copied    int64
}

func (c *copyCounter) count(t *layout.Table) {
	shared := t.Sheet.Shared
	lastUser := c.lastUsersOf(shared)
	if lastUser == nil {
		return
	}
	for _, column := range t.Columns {
		c.column++
		for _, segment := range t.Segments {
			cells := segment.Batch.Column(column.Index)
			if cells == nil {
				continue
			}
			for _, ref := range cells.Refs[segment.From:segment.To] {
				i, ok := ref.SharedIndex()
				if !ok || !isLong(shared[i]) || lastUser[i] == c.column {
					continue
				}
				if lastUser[i] != 0 {
					c.copied += int64(len(shared[i]))
				}
				lastUser[i] = c.column
			}
		}
	}
}

func (c *copyCounter) lastUsersOf(shared []string) []int {
	if len(shared) == 0 {
		return nil
	}
	users, known := c.lastUsers[&shared[0]]
	if !known && slices.ContainsFunc(shared, isLong) {
		users = make([]int, len(shared))
	}
	c.lastUsers[&shared[0]] = users
	return users
}

func isLong(text string) bool { return len(text) > columnar.LongText }
