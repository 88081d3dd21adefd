package eval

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
