package layout

import (
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// headerNames finds the rows that start with one of a header's names, at little
// cost for all the others. The zero value finds none.
type headerNames struct {
	sheet   *grid.Sheet
	first   cell
	lower   map[string]bool
	lengths uint64 // a bit for each name's length, modulo 64
	starts  [256]bool
}

func (b *block) newHeaderNames() headerNames {
	h := headerNames{sheet: b.Sheet, lower: map[string]bool{}}
	if len(b.header) == 0 {
		return h
	}
	h.first = b.header[0].cells[0]
	for _, c := range b.header[0].cells {
		if name := b.Spell(c.Cell); name != "" {
			h.lower[strings.ToLower(name)], h.starts[name[0]|0x20] = true, true
			h.lengths |= 1 << (len(name) % 64)
		}
	}
	return h
}

func (h *headerNames) fitsLength(text string) bool {
	return text != "" && h.lengths>>(len(text)%64)&1 != 0
}

// mayBeIn rules out most of a text file's batches by the lengths of their cells.
func (h *headerNames) mayBeIn(batch *grid.Batch, column *grid.Column) bool {
	if column == nil || column.Kinds != nil {
		return column != nil
	}
	for _, ref := range column.Refs {
		if h.fitsLength(h.sheet.TextOf(batch, ref)) {
			return true
		}
	}
	return false
}

// isAt reports whether row i of a column is one of the names, in any letter case.
func (h *headerNames) isAt(batch *grid.Batch, column *grid.Column, i int) bool {
	if column.Kinds != nil && column.Kinds[i].Base() != grid.Text {
		return column.Kinds[i].Base() == grid.Number && h.first.Kind.Base() == grid.Number && column.Numbers[i] == h.first.Number
	}
	text := h.sheet.TextOf(batch, column.Refs[i])
	return h.fitsLength(text) && h.starts[text[0]|0x20] && h.lower[strings.ToLower(text)]
}

// areMostOf reports whether a row has most of the names, and little else.
func (h *headerNames) areMostOf(r *row) bool {
	seen := map[string]bool{}
	for _, c := range r.cells {
		if name := strings.ToLower(c.Text); h.lower[name] {
			seen[name] = true
		}
	}
	return len(seen) > 1 && len(seen)*2 > max(len(r.cells), len(h.lower))
}
