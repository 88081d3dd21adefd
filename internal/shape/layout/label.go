package layout

import (
	"strings"

	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file adds to what package totals knows about labels.

// trimPadding trims the spaces and punctuation around a label.
func trimPadding(text string) string {
	if text != "" && isLetter(text[0]) && isLetter(text[len(text)-1]) {
		return text
	}
	return strings.Trim(text, totals.LabelPadding)
}

// isTotalLabel reports whether a text is just a word for a total, such as Total or Subtotal.
func isTotalLabel(text string) bool {
	kind, _ := totals.ReadLabel(text)
	return kind >= totals.PlainLabel
}

// readsAsName reports whether a label is "Total" and a word with a capital, as in Total Energies.
func readsAsName(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	return strings.EqualFold(first, "total") && rest != "" && !startsLower(rest) && !isPrompt(text) && !strings.HasPrefix(rest, "-")
}
