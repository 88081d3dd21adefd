package grid

import "slices"

// Set puts a cell in row i of a batch, in the given column of the sheet.
func (b *Batch) Set(column, i int, cell Cell) {
	at, found := b.search(column)
	if !found {
		b.Columns = slices.Insert(b.Columns, at, Column{Index: column, Refs: make([]Ref, len(b.Rows))})
	}
	c := &b.Columns[at]
	if c.borrowed {
		c.Refs, c.Kinds, c.Numbers, c.borrowed = slices.Clone(c.Refs), slices.Clone(c.Kinds), slices.Clone(c.Numbers), false
	}
	if c.Kinds == nil {
		c.Kinds = make([]Kind, len(b.Rows))
		for row, ref := range c.Refs {
			if ref != 0 {
				c.Kinds[row] = Text
			}
		}
	}
	c.Kinds[i] = cell.Kind
	switch cell.Kind.Base() {
	case Text, Error:
		c.Refs[i] = LongRef(len(b.Long))
		b.Long = append(b.Long, cell.Text)
	case Number, Boolean:
		if c.Numbers == nil {
			c.Numbers = make([]float64, len(b.Rows))
		}
		c.Refs[i], c.Numbers[i] = Ref(cell.Format), cell.Number
	}
}

// FillText puts one text in the rows of a batch from from up to to, in the given column of the sheet.
func (b *Batch) FillText(column, from, to int, text string) {
	b.Set(column, from, Cell{Kind: Text, Text: text})
	c := b.Column(column)
	for i := from + 1; i < to; i++ {
		c.Kinds[i], c.Refs[i] = Text, c.Refs[from]
	}
}

// IsFilled reports whether row i of the column is not Empty.
func (c *Column) IsFilled(i int) bool {
	if c.Kinds != nil {
		return c.Kinds[i].Base() != Empty
	}
	return c.Refs[i] != 0
}

// Without returns a copy of the batch without the dropped columns, and without
// the rows that are then blank. It returns nil if no row is left.
func (b *Batch) Without(dropped func(column int) bool) *Batch {
	rest := b.share(0, len(b.Columns))
	rest.Columns = slices.DeleteFunc(rest.Columns, func(c Column) bool { return dropped(c.Index) })
	var kept []int
	for i := range b.Rows {
		if slices.ContainsFunc(rest.Columns, func(c Column) bool { return c.IsFilled(i) }) {
			kept = append(kept, i)
		}
	}
	if len(kept) == 0 {
		return nil
	}
	if len(kept) < len(b.Rows) {
		rest.Rows = pick(b.Rows, kept)
		for i, c := range rest.Columns {
			rest.Columns[i] = Column{Index: c.Index, Refs: pick(c.Refs, kept), Kinds: pick(c.Kinds, kept), Numbers: pick(c.Numbers, kept), Styles: pick(c.Styles, kept)}
		}
	}
	return rest
}

// share returns a batch with the cells of b.Columns[left:right]. Whichever of the
// two is changed later copies that column first.
func (b *Batch) share(left, right int) *Batch {
	for i := left; i < right; i++ {
		b.Columns[i].borrowed = true
	}
	other := *b
	other.Columns, other.Long = slices.Clone(b.Columns[left:right]), slices.Clip(b.Long)
	return &other
}

func pick[T any](values []T, at []int) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(at))
	for i, j := range at {
		picked[i] = values[j]
	}
	return picked
}
