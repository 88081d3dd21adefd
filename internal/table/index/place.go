package index

import (
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Place is where in a cell a part must stand.
type Place uint8

// The places. Whole is the union of the bits of AtStart and AtEnd.
const (
	Anywhere Place = iota
	AtStart
	AtEnd
	Whole  // as all of the cell
	AsItem // as a whole item of a list
)

// Matches reports whether a folded text has a folded part at this place.
func (p Place) Matches(text, part string) bool {
	switch p {
	case AtStart:
		return strings.HasPrefix(text, part)
	case AtEnd:
		return strings.HasSuffix(text, part)
	case Whole:
		return text == part
	case AsItem:
		return hasItem(text, part)
	}
	return strings.Contains(text, part)
}

// ListSeparators are the characters that separate the items of a list in a cell.
const ListSeparators = ",;|\n\r"

// hasItem reports whether item is the whole of a text, or one of the items of
// the list that it holds.
func hasItem(text, item string) bool {
	for strings.Contains(text, item) {
		end := strings.IndexAny(text, ListSeparators)
		if end < 0 {
			return scalar.Trim(text) == item
		}
		if scalar.Trim(text[:end]) == item {
			return true
		}
		text = text[end+1:]
	}
	return false
}
