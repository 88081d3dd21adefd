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
		u := &tokens[i]
		u.item = isAmong(list, i-1, "a", "an", "many", "of")
		u.noun = u.item || isAmong(list, i-1, "the", "all", "each", "every", "most", "best", "which")
		switch {
		case pairs(list, i) && words.RoleOf(u.Text+list[i+1].Text) == words.Operator:
			u.role, tokens[i+1].role = words.Operator, words.Operator
		case u.Kind == words.Digits:
			u.bound = followsComparison(tokens[:i]) || precedesComparison(list[i+1:])
			if u.bound || len(u.Text) < 3 || u.IsYear() {
				u.role = words.Operator
			}
		case (u.Text == "return" || u.Text == "returns") && i > 0 && !u.Capital && !isAmong(list, i-1, "and", "please", "then", "also", "only"):
			u.role = words.Content // it means goods that came back, and is not an instruction
		case i == 0 && u.role == words.Operator && isAmong(list, 1, "the", "all", "our", "my", "me", "each", "every"),
			u.Text == "order" && isSortOrder(list, i),
			u.Text == "may" && isAmong(list, i+1, "i", "we", "you", "they", "he", "she", "it", "be", "have", "not", "need"):
			u.role, u.proper = words.Filler, false // here it must not find a table named "price list", "orders" or "May"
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
	for i, u := range slices.Backward(before) {
		if words.Compares(u.Text) || u.bound || i > 0 && u.Kind == words.Glyph && words.Compares(before[i-1].Text+u.Text) {
			return true
		}
		if u.Text != "and" && u.Text != "the" && u.Text != "year" && (u.Text != "of" || i == 0 || before[i-1].Text != "year") {
			break
		}
	}
	return false
}

// precedesComparison does the same for Chinese and Japanese, which may put the
// comparison after the number and its token: 2026年以前.
func precedesComparison(after []words.Word) bool {
	return pairs(after, 0) && words.Compares(after[0].Text+after[1].Text) || pairs(after, 1) && words.Compares(after[1].Text+after[2].Text)
}

// isSortOrder tells "in descending order" and "order by" from an order that a customer placed.
func isSortOrder(list []words.Word, i int) bool {
	return isAmong(list, i-1, "ascending", "descending", "increasing", "decreasing", "alphabetical", "alphabetic", "lexicographic", "lexicographical", "chronological", "reverse") ||
		isAmong(list, i+1, "by", "them") || isAmong(list, i+1, "of") && (isAmong(list, i-1, "in") || isAmong(list, i-2, "in", "by"))
}

func isAmong(list []words.Word, at int, texts ...string) bool {
	return at >= 0 && at < len(list) && slices.Contains(texts, list[at].Text)
}

// weight is how much a token says of a question's subject. Two glyphs make about a word.
func (u token) weight() float32 {
	weight := float32(1)
	if u.Kind == words.Glyph {
		weight = 0.5
	}
	if u.role != words.Content && !u.IsYear() {
		weight *= operatorWeight
	}
	return weight
}

// isIncidental reports whether a word is unlikely to be a question's subject: a verb
// or an adverb by its ending, or a name or a number that may be in no row.
func (u token) isIncidental() bool {
	return u.proper || u.Kind == words.Digits || strings.HasSuffix(u.Text, "ed") || strings.HasSuffix(u.Text, "ing") || strings.HasSuffix(u.Text, "ly")
}
