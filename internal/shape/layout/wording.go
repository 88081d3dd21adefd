package layout

import (
	"regexp"
	"slices"
	"strings"
)

// isPlaceholder reports whether a cell is a word that people type for a value
// which they do not have.
func isPlaceholder(c cell) bool {
	switch strings.ToLower(c.Text) {
	case "tbd", "tba", "tbc", "?", "??", "???", "x", "unknown", "pending", "ask", "call", "free", "poa", "on request", "missing", "soon", "later",
		"on order", "sold out", "out of stock", "discontinued":
		return true
	}
	return false
}

// headingsOver returns a row's cells that can only be headings of the typed
// columns below.
func headingsOver(r *row, below profile) []cell {
	_, unlike := below.fit(r)
	return slices.DeleteFunc(unlike, isPlaceholder)
}

// standsInForValues reports whether a row has placeholders, and no heading that
// would show them to be headings too, as Done does for Pending.
func standsInForValues(r *row, below profile) bool {
	if slices.ContainsFunc(r.cells, isBlankMark) {
		return true
	}
	return slices.ContainsFunc(r.cells, func(c cell) bool { return c.missing || isPlaceholder(c) }) && len(headingsOver(r, below)) == 0
}

// isBlankMark reports whether a cell marks a missing value, and is no word that
// could be a heading.
func isBlankMark(c cell) bool { return c.missing && c.Text != "NA" && c.Text != "None" }

func startsLower(s string) bool { return s != "" && s[0] >= 'a' && s[0] <= 'z' }

func mayBeYear(s string) bool { return len(s) == 4 && s >= "1900" && s <= "2100" }

// isSentence tells "Prices leave out tax" from a name, whose words start with capitals.
func isSentence(text string) bool {
	lower, words := 0, strings.Fields(text)
	for _, word := range words {
		if startsLower(word) {
			lower++
		}
	}
	return lower*2 >= len(words)
}

// isSplitProse reports whether a row is one line of text that a CSV split at
// its commas, such as "Sales, by region".
func (r *row) isSplitProse() bool {
	return !r.isLone() && r.cells[0].isWord() && !slices.ContainsFunc(r.cells[1:], func(c cell) bool { return !clauseStart.MatchString(c.Text) })
}

var (
	clauseStart = regexp.MustCompile(`^(and|as|at|but|by|excluding|for|from|in|including|not|of|on|or|per|so|to|which|with) `)
	// detailKey matches the names of the details that stand above an export.
	detailKey = regexp.MustCompile(`(?i)^(account|branch|client|company|currency|department|filters?|from|holder|iban|invoice|owner|period|report|statement|to|` +
		`created|exported|generated|printed|(opening|closing|beginning|ending) balance|konto\w*|kunde|währung|zeitraum)\b`)
	pivotHeading = regexp.MustCompile(`^(Sum|Count|Average) of `)
)

func (r *row) startsWithDetailKey() bool { return detailKey.MatchString(r.cells[0].Text) }

func (r *row) isSplitSentence() bool {
	last := r.cells[len(r.cells)-1].Text
	return r.allWords() && startsLower(last) && strings.Contains(last, " ") && strings.HasSuffix(last, ".")
}

func isPrompt(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// isBlankForm reports whether a row has only prompts, such as "Signature:".
func (r *row) isBlankForm() bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool { return len(c.Text) < len("By:") || !isPrompt(c.Text) })
}

func (r *row) allWords() bool { return r.count(cell.isWord) == len(r.cells) }

// isLoneText reports whether the row is one line of text.
func (r *row) isLoneText() bool { return r.isLone() && r.allWords() }

// isRuled reports whether the row is a line drawn with dashes or the like.
func (r *row) isRuled() bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool { return !ruleLine.MatchString(c.Text) })
}
