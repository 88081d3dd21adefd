package rank

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/words"
)

// Only the start of a very long question is read.
const (
	longestQuestion = 4096 // bytes
	mostWords       = 128
)

// A unit is one word of a question, or one glyph.
type unit struct {
	words.Word
	role words.Role
	// proper marks a word with a capital that does not open the question,
	// which is likely to be a name or a code.
	proper bool
	// bound marks a number that the question compares with.
	bound bool
}

func parse(question string) []unit {
	list := words.Split(question[:min(len(question), longestQuestion)])
	list = list[:min(len(list), mostWords)]
	shouted := strings.ToUpper(question) == question
	units := make([]unit, len(list))
	for i, w := range list {
		units[i] = unit{Word: w, role: words.RoleOf(w.Text), proper: w.Capital && i > 0 && !shouted}
	}
	for i := range units {
		u := &units[i]
		switch {
		case pairs(list, i) && words.RoleOf(u.Text+list[i+1].Text) == words.Operator:
			u.role, units[i+1].role = words.Operator, words.Operator
		case u.Kind == words.Digits:
			u.bound = isBound(units[:i])
			if u.bound || len(u.Text) < 3 || u.IsYear() {
				u.role = words.Operator
			}
		case u.Text == "order" && isSortOrder(list, i):
			u.role = words.Filler
		}
	}
	return units
}

// isBound reports whether a number that follows these words is compared with:
// "above 1,000", "between 10 and 20", "before the year 2020".
func isBound(before []unit) bool {
	for _, u := range slices.Backward(before) {
		if words.Compares(u.Text) || u.bound {
			return true
		}
		if !slices.Contains([]string{"and", "the", "year", "of"}, u.Text) {
			break
		}
	}
	return false
}

// isSortOrder tells "in descending order" and "order by" from an order that a customer placed.
func isSortOrder(list []words.Word, i int) bool {
	is := func(at int, texts ...string) bool {
		return at >= 0 && at < len(list) && slices.Contains(texts, list[at].Text)
	}
	return is(i-1, "ascending", "descending", "increasing", "decreasing", "alphabetical", "alphabetic", "lexicographic", "lexicographical", "chronological", "reverse") ||
		is(i+1, "by", "them") || is(i+1, "of") && (is(i-1, "in") || is(i-2, "in", "by"))
}

// weight is how much a unit says of a question's subject. Two glyphs make about a word.
func (u unit) weight() float32 {
	weight := float32(1)
	if u.Kind == words.Glyph {
		weight = 0.5
	}
	if u.role != words.Content && !u.IsYear() {
		weight *= operatorWeight
	}
	return weight
}
