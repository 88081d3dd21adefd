package layout

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// cutter cuts the areas of a sheet into blocks.
type cutter struct {
	ctx     context.Context
	limits  grid.Limits
	found   *atomic.Int64 // how many blocks all the sheets have so far
	blocks  []*block
	inRange bool // the first block is the range that its options give
}

// add adds a block. It returns an error if there are too many, which stops the cutting.
func (c *cutter) add(b *block) error {
	c.blocks = append(c.blocks, b)
	return c.limits.CheckTables(int(c.found.Add(1)))
}

// cut cuts a sheet into blocks, in reading order. The options of its first table
// take precedence over what the file declares.
func (c *cutter) cut(whole *area, opts TableOptions) error {
	if whole.len == 0 {
		return nil
	}
	b, err := c.readRange(whole, opts)
	if err != nil {
		return err
	}
	if c.inRange = b != nil; c.inRange {
		return c.add(b)
	}
	if opts.Range = ""; opts != (TableOptions{}) {
		if b, err = c.readWithOptions(whole, opts, declaration{}); err != nil {
			return err
		}
		return cmp.Or(c.add(b), c.cutStack(whole, b.end, nil))
	}
	rest, err := c.cutDeclared(whole)
	if err == nil {
		err = c.cutStack(rest, 0, nil)
	}
	sortBlocks(c.blocks)
	return err
}

// maxCuts limits the depth to which an area is cut into tables that stand side by
// side, since each of them may hold further ones.
const maxCuts = 3

// cutStack cuts an area, from a row on, into the blocks that stand one under another.
// If the area was cut from the side of another block, whole is that block.
func (c *cutter) cutStack(a *area, start int, whole *block) error {
	for start < a.len {
		h := a.findHead(start)
		if whole != nil && len(h.header) == 0 && whole.sharesHeaderWith(a.row(h.body)) {
			h = a.headOf(start, h.body, h.body+1)
		}
		b, err := a.findBlock(c.ctx, h, declaration{})
		if err != nil {
			return err
		}
		if start = b.end; whole != nil {
			b.cuts = whole.cuts + 1
		}
		parts := b.sideBySide()
		if len(parts) < 2 || b.cuts == maxCuts {
			if err := c.add(b); err != nil {
				return err
			}
			continue
		}
		for _, columns := range parts {
			if err := c.cutStack(a.crop(grid.Range{Rows: b.rows(), Columns: columns}), 0, b); err != nil {
				return err
			}
		}
	}
	return nil
}

// sharesHeaderWith reports whether a row of one side is a part of the block's header, and
// reads as one. Alone, a side may have too little to show that, as with "Assets, 2026".
func (b *block) sharesHeaderWith(r *row) bool {
	return len(b.header) > 0 && r.number == b.lastHeaderRow().number && !r.lone && r.all(mayBeHeading)
}

// findBlock finds the body under a head, and the roles of its rows.
func (a *area) findBlock(ctx context.Context, h head, declared declaration) (*block, error) {
	b, err := a.findBody(ctx, h, declared)
	if err != nil {
		return nil, err
	}
	b.assignRoles()
	b.findColumns()
	return b, nil
}

// rows returns the numbers of the block's first and last rows.
func (b *block) rows() grid.Span {
	return grid.Span{First: b.number(b.start), Last: b.number(b.end - 1)}
}

// extent returns the rectangle of the block's header and body.
func (b *block) extent() grid.Range {
	rows := grid.Span{First: b.number(min(b.titlesEnd(), b.end-1)), Last: b.number(b.end - 1)}
	if len(b.columns) == 0 {
		return grid.Range{Rows: rows}
	}
	return grid.Range{Rows: rows, Columns: grid.Span{First: b.columns[0], Last: b.columns[len(b.columns)-1]}}
}

// sortBlocks puts blocks in reading order: down the sheet, and from left to
// right among those that stand side by side.
func sortBlocks(blocks []*block) {
	byRow := func(a, b *block) int { return cmp.Compare(a.extent().Rows.First, b.extent().Rows.First) }
	slices.SortStableFunc(blocks, byRow)
	for len(blocks) > 0 {
		n, bottom := 1, blocks[0].extent().Rows.Last
		for ; n < len(blocks) && blocks[n].extent().Rows.First <= bottom; n++ {
			bottom = max(bottom, blocks[n].extent().Rows.Last)
		}
		// Blocks that share rows go from left to right, and those that also share columns go down.
		abreast := blocks[:n]
		slices.SortStableFunc(abreast, func(a, b *block) int { return cmp.Compare(a.extent().Columns.First, b.extent().Columns.First) })
		for len(abreast) > 0 {
			m := 1
			for right := abreast[0].extent().Columns.Last; m < len(abreast) && abreast[m].extent().Columns.First <= right; {
				m++
			}
			slices.SortStableFunc(abreast[:m], byRow)
			abreast = abreast[m:]
		}
		blocks = blocks[n:]
	}
}
