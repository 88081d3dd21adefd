package layout

import "slices"

// This file deals with loose cells, which stand near a table and make none of their own.

// isLoose reports whether a block is a few loose cells or lines of text, and no table.
func (b *block) isLoose() bool {
	if b.declaration != (declaration{}) {
		return false
	}
	rows := b.dataRows()
	switch {
	case rows == 0:
		return true
	case len(b.columns) == 1 && isSentence(b.row(b.body).first().Text):
		return rows <= fewRows
	}
	return rows < 3 && (len(b.header) == 0 || b.lastHeaderRow().lone && b.sample.width < 2)
}

// attachLoose gives each block of loose cells to the table before it, or else to
// the first table. A sheet that has only loose cells keeps them as tables.
func attachLoose(blocks []*block) []*block {
	first := slices.IndexFunc(blocks, func(b *block) bool { return !b.isLoose() })
	if first < 0 {
		return blocks
	}
	var tables []*block
	owner := blocks[first]
	for _, b := range blocks {
		if b.isLoose() {
			owner.loose = append(owner.loose, b)
		} else {
			tables, owner = append(tables, b), b
		}
	}
	return tables
}

// roleOfLoose returns whether loose cells are a title above the table, or a note.
func (b *block) roleOfLoose(loose *block) role {
	if loose.rows().Last < b.extent().Rows.First {
		return roleTitle
	}
	return roleNote
}
