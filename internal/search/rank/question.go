package rank

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/search/words"
)

// Only the start of a very long question is read.
const (
	longestQuestion = 4096 // bytes
	mostWords       = 128
)

// A token is one word of a question, or one character of a script that has no spaces.
type token struct {
	words.Word
	stem string
	role words.Role
	// proper marks a word with a capital that grammar does not call for,
	// which is likely to be a name or a code.
	proper bool
	// bound marks a number that the question compares with.
	bound bool
	// header marks a word that the question quotes, or calls a column.
	header bool
	// noun marks a word that is likely to name a thing, and not an action.
	noun bool
	// item marks a noun that may be an item in a table's rows, even if no table
	// has the word: "the price of a laptop", "how many laptops are in stock".
	item bool
}

// parse splits a question into tokens, and decides what part each plays.
func parse(question string) []token {
	question = question[:min(len(question), longestQuestion)]
	list, quoted := words.Split(question), quotedWords(question)
	list = list[:min(len(list), mostWords)]
	shouted := strings.ToUpper(question) == question
	tokens := make([]token, len(list))
	for i, w := range list {
		role := words.RoleOf(w.Text)
		proper := w.Capital && (i > 0 || role == words.Content) && (!shouted || len(list) == 1)
		header := role != words.Filler && w.Kind == words.Letters && (quoted[w.Text] || isCalledAColumn(list, i))
		if header {
			role = words.Content // even if it is "High" or "Count"
		}
		tokens[i] = token{Word: w, stem: words.Stem(w.Text), role: role, proper: proper, header: header}
	}
	for i := range tokens {
		tok := &tokens[i]
		tok.item = isAmong(list, i-1, "a", "an", "many", "of")
		tok.noun = tok.item || isAmong(list, i-1, "the", "all", "each", "every", "most", "best", "which")
		switch {
		case startsGlyphPair(list, i) && words.RoleOf(tok.Text+list[i+1].Text) == words.Operator:
			tok.role, tokens[i+1].role = words.Operator, words.Operator
		case tok.Kind == words.Digits:
			tok.bound = followsComparison(tokens[:i]) || precedesComparison(list[i+1:])
			if tok.bound || len(tok.Text) < 3 || tok.IsYear() {
				tok.role = words.Operator
			}
		case (tok.Text == "return" || tok.Text == "returns") && i > 0 && !tok.Capital && !isAmong(list, i-1, "and", "please", "then", "also", "only"):
			tok.role = words.Content // it means goods that came back, and is not an instruction
		case i == 0 && tok.role == words.Operator && isAmong(list, 1, "the", "all", "our", "my", "me", "each", "every"),
			tok.Text == "order" && isSortOrder(list, i),
			tok.Text == "may" && isAmong(list, i+1, "i", "we", "you", "they", "he", "she", "it", "be", "have", "not", "need"):
			tok.role, tok.proper = words.Filler, false // here it must not find a table named "price list", "orders" or "May"
		}
	}
	return tokens
}

var quotation = regexp.MustCompile("(?:^|[^\\pL\\pN])['\"‘“`]([^'\"’”`]{1,60})['\"’”`]")

// quotedWords returns the words that stand in quotation marks.
func quotedWords(question string) map[string]bool {
	quoted := map[string]bool{}
	for _, match := range quotation.FindAllStringSubmatch(question, -1) {
		for _, w := range words.Split(match[1]) {
			quoted[w.Text] = true
		}
	}
	return quoted
}

// isCalledAColumn reports whether a word stands as in "the low column", "the high and low columns" or "column Low".
func isCalledAColumn(list []words.Word, i int) bool {
	return isAmong(list, i+1, "column", "columns", "variable", "variables") ||
		isAmong(list, i+1, "and", "or") && isAmong(list, i+3, "columns", "variables") ||
		isAmong(list, i-1, "column", "columns") && list[i].Capital
}

// followsComparison reports whether a number that follows these words is compared with:
// "above 1,000", "between 10 and 20", "before the year 2020".
func followsComparison(before []token) bool {
	for i, tok := range slices.Backward(before) {
		if words.Compares(tok.Text) || tok.bound || i > 0 && tok.Kind == words.Glyph && words.Compares(before[i-1].Text+tok.Text) {
			return true
		}
		if tok.Text != "and" && tok.Text != "the" && tok.Text != "year" && (tok.Text != "of" || i == 0 || before[i-1].Text != "year") {
			break
		}
	}
	return false
}

// precedesComparison does the same for Chinese and Japanese, which may put the
// comparison after the number and its unit: 2026年以前.
func precedesComparison(after []words.Word) bool {
	return startsGlyphPair(after, 0) && words.Compares(after[0].Text+after[1].Text) || startsGlyphPair(after, 1) && words.Compares(after[1].Text+after[2].Text)
}

// isSortOrder tells "in descending order" and "order by" from an order that a customer placed.
func isSortOrder(list []words.Word, i int) bool {
	return isAmong(list, i-1, "ascending", "descending", "increasing", "decreasing", "alphabetical", "alphabetic", "lexicographic", "lexicographical", "chronological", "reverse") ||
		isAmong(list, i+1, "by", "them") || isAmong(list, i+1, "of") && (isAmong(list, i-1, "in") || isAmong(list, i-2, "in", "by"))
}

// isAmong reports whether the word at an index, which may be out of range, is one of some texts.
func isAmong(list []words.Word, at int, texts ...string) bool {
	return at >= 0 && at < len(list) && slices.Contains(texts, list[at].Text)
}

// weight is how much a token says of a question's subject. Two glyphs make about a word.
func (tok token) weight() float32 {
	weight := float32(1)
	if tok.Kind == words.Glyph {
		weight = 0.5
	}
	if tok.role != words.Content && !tok.IsYear() {
		weight *= operatorWeight
	}
	return weight
}

// isIncidental reports whether a word is unlikely to be a question's subject: a verb
// or an adverb by its ending, or a name or a number that may be in no row.
func (tok token) isIncidental() bool {
	return tok.proper || tok.Kind == words.Digits || strings.HasSuffix(tok.Text, "ed") || strings.HasSuffix(tok.Text, "ing") || strings.HasSuffix(tok.Text, "ly")
}
