package tabular

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// This file finds a second header where no column of numbers or dates gives it away.

const (
	// nearbyRows is how many rows show what a column holds.
	nearbyRows = 20
	// mostRepeats is how often one header may be pasted into a table.
	mostRepeats = 12
	// mostCompared is the most rows of a table whose neighbours are compared with no other sign of a header.
	mostCompared = 1000
)

// commonHeadings holds the words of which many headers are made.
var commonHeadings = strings.Fields(`id no number ref reference code key name first last full surname customer client account user member
	employee staff student patient supplier vendor contact owner manager company organization organisation department team role title position
	email mail phone mobile address street city town state country region postcode zip item product service description details type category
	class group status note notes comment comments remark remarks internal private public order date price cost amount salary password
	kunde nummer vorname nachname artikel ort adresse telefon bemerkung notiz nom prénom produit ville téléphone remarque statut
	cliente nombre nome artículo produto ciudad cidade dirección correo teléfono nota notas estado`)

// A textSearch looks for a header among the texts of a table.
type textSearch struct {
	*columnar.Table
	columns  []*columnar.Column       // those that have a header
	headings map[string]bool          // the common headings, and the words of the table's own
	codes    map[*columnar.Column]int // how many of each column's first rows hold codes
}

// headerAmongTexts finds a row of rare words that read as headings, or under which the
// columns change places. One of the headings must be in a key column. Callers do not
// fill those in, so they cannot fake a header.
func headerAmongTexts(t *columnar.Table, keys []*columnar.Column) (row int, found bool) {
	s := textSearch{Table: t, headings: map[string]bool{}, codes: map[*columnar.Column]int{}}
	for _, c := range t.Columns {
		if c.IsHeaded() {
			s.columns = append(s.columns, c)
		}
	}
	candidates := s.candidates(keys[0])
	if len(candidates) == 0 {
		return 0, false
	}
	for _, word := range slices.Concat(commonHeadings, wordsOf(strings.Join(t.ColumnNames(), " "))) {
		s.headings[word] = true
	}
	for _, c := range t.Columns {
		s.codes[c] = leadingCodes(c)
	}
	for _, row := range candidates {
		keyIsHeading := slices.ContainsFunc(keys, func(key *columnar.Column) bool { return s.isHeading(key, row) })
		if !keyIsHeading && len(candidates) > mostCompared || !s.hasOwnWords(row) {
			continue
		}
		if keyIsHeading && s.readsAsHeader(row) || s.columnsMoveAt(row) {
			return row, true
		}
	}
	return 0, false
}

// candidates returns the rows, but the last, that have no number or date and a rare word in the key column.
func (s textSearch) candidates(key *columnar.Column) (rows []int) {
	consider := func(row int) {
		if text := textAt(key, row); row+1 < s.Len && text != "" && !isCode(text) && repeatsOf(key, row) <= mostRepeats {
			rows = append(rows, row)
		}
	}
	typed := slices.DeleteFunc(slices.Clone(s.columns), func(c *columnar.Column) bool { return c.Type == scalar.Text })
	if len(typed) == 0 {
		for row := range s.Len {
			consider(row)
		}
		return rows
	}
	for _, cell := range typed[0].Cells().Invalid {
		_, isRagged := slices.BinarySearch(s.Ragged, cell.Row)
		if !isRagged && !slices.ContainsFunc(typed, func(c *columnar.Column) bool { return c.Cells().IsValid(int(cell.Row)) }) {
			consider(int(cell.Row))
		}
	}
	return rows
}

// hasOwnWords reports whether a row could be a header. Most of its cells are filled with
// short texts that all differ, and that stand nowhere else but in copies of the row.
// None is a code of the same form as the one above it.
func (s textSearch) hasOwnWords(row int) bool {
	const longestHeading = 60 // bytes
	var texts []string
	repeats, codes := 0, 0
	for _, c := range s.columns {
		text := textAt(c, row)
		if text == "" {
			continue
		}
		if repeats == 0 {
			repeats = repeatsOf(c, row)
		}
		if len(text) > longestHeading || isPlaceholder(text) || slices.Contains(texts, text) || repeatsOf(c, row) != repeats {
			return false
		}
		if texts = append(texts, text); isCode(text) {
			if row > 0 && kindOf(text) == kindOf(textAt(c, row-1)) {
				return false
			}
			codes++
		}
	}
	return len(texts)*2 > len(s.columns) && codes*2 < len(texts) && !isCode(texts[0])
}

// readsAsHeader reports whether at least two cells of a row, and half of them, are headings.
func (s textSearch) readsAsHeader(row int) bool {
	headings := 0
	for _, c := range s.columns {
		if s.isHeading(c, row) {
			headings++
		}
	}
	return headings >= max(2, (len(s.columns)+1)/2)
}

// isHeading reports whether a cell is made of the words of headers, or is a plain word among codes or values.
func (s textSearch) isHeading(c *columnar.Column, row int) bool {
	text := textAt(c, row)
	words := wordsOf(text)
	switch {
	case len(words) == 0:
		return false
	case !slices.ContainsFunc(words, func(word string) bool { return !s.headings[word] }):
		return !isLikePhrasesAbove(c, row, words)
	}
	// A remark such as "unlisted" stands among codes too, but is not capitalised as the rest of its row is.
	underCodes := c.Type != scalar.Text || row > 1 && s.codes[c] >= min(row, nearbyRows)
	return underCodes && isWording(text) && startsInLowerCase(text) == startsInLowerCase(textAt(s.columns[0], row))
}

// isLikePhrasesAbove reports whether a cell of several words shares one with a cell of as
// many above it, as Account Manager does with Sales Manager. The header's words do not count.
func isLikePhrasesAbove(c *columnar.Column, row int, words []string) bool {
	isShared := func(word string) bool { return slices.Contains(words, word) && !slices.Contains(wordsOf(c.Name), word) }
	for above := max(row-nearbyRows, 0); above < row && len(words) > 1; above++ {
		if others := wordsOf(textAt(c, above)); len(others) == len(words) && slices.ContainsFunc(others, isShared) {
			return true
		}
	}
	return false
}

// columnsMoveAt reports whether the cells that recur in one column above a row
// stand under it in another column, to which the row could give a heading.
func (s textSearch) columnsMoveAt(row int) bool {
	kindsIn := func(c *columnar.Column, from, to int) map[string]int {
		kinds := map[string]int{}
		for row := max(from, 0); row < min(to, s.Len); row++ {
			if text := textAt(c, row); text != "" {
				kinds[kindOf(text)]++
			}
		}
		return kinds
	}
	above, below := make([]map[string]int, len(s.columns)), make([]map[string]int, len(s.columns))
	for i, c := range s.columns {
		above[i], below[i] = kindsIn(c, row-nearbyRows, row), kindsIn(c, row+1, row+1+nearbyRows)
	}
	for to := range s.columns {
		filled, arrived := 0, 0
		for kind, count := range below[to] {
			filled += count
			for from := range s.columns {
				if above[to][kind] == 0 && above[from][kind] > 1 && below[from][kind] == 0 {
					arrived += count
					break
				}
			}
		}
		if arrived > 1 && arrived*2 > filled && isWording(textAt(s.columns[to], row)) {
			return true
		}
	}
	return false
}

// kindOf returns what a text has in common with others of its column: its form if it is a code, or else itself.
func kindOf(text string) string {
	if strings.Contains(text, "@") {
		return "@"
	} else if !isCode(text) {
		return scalar.Fold(text)
	}
	form := []rune(scalar.Fold(text))
	for i, r := range form {
		if unicode.IsDigit(r) {
			form[i] = '0'
		}
	}
	return string(slices.Compact(form))
}

// isCode reports whether a text is like an ID, a phone number or an address, and so is unlike a heading.
func isCode(text string) bool { return scalar.HasDigit(text) || strings.Contains(text, "@") }

// isWording reports whether a text is neither empty, a code, nor a mark such as N/A.
func isWording(text string) bool { return text != "" && !isCode(text) && !scalar.IsMissing(text) }

func startsInLowerCase(text string) bool { return strings.IndexFunc(text, unicode.IsLower) == 0 }

// leadingCodes returns how many of a column's first rows, up to nearbyRows, hold codes.
func leadingCodes(c *columnar.Column) (row int) {
	for row < min(c.Cells().Len, nearbyRows) && isCode(textAt(c, row)) {
		row++
	}
	return row
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(scalar.Fold(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

func textAt(c *columnar.Column, row int) string {
	if c.Type == scalar.Text {
		return c.Cells().Text(row)
	}
	return c.Cells().Value(row).String()
}

// repeatsOf counts the rows that have the same cell as a given one.
func repeatsOf(c *columnar.Column, row int) int {
	classes := index.Of(c.Cells(), c.CaseSensitive).Classes()
	return int(classes.Counts()[classes.Codes.At(row)])
}
