package rank

import (
	"slices"

	"github.com/rowcall/rowcall/internal/search/words"
)

// A tabName is the words that tell one of several similar tabs from the others.
type tabName []tabWord

type tabWord struct {
	text  string // as words.Canonical gives it
	after string // the word before it in the tab's name, if any
}

// tabNames leaves out the words that all the names share, such as "Sales" in "Sales Jan".
func tabNames(names []string) []tabName {
	if len(names) == 0 {
		return nil
	}
	list, holders := make([]tabName, len(names)), map[string]int{}
	for i, name := range names {
		var after string
		for _, w := range words.Split(name) {
			text := words.Canonical(w.Text)
			if !slices.ContainsFunc(list[i], func(other tabWord) bool { return other.text == text }) {
				list[i] = append(list[i], tabWord{text, after})
				holders[text]++
			}
			after = text
		}
	}
	for i := range list {
		list[i] = slices.DeleteFunc(list[i], func(w tabWord) bool { return holders[w.text] == len(names) })
	}
	return list
}

// namedTab returns the index of the only tab that the question names, or -1.
// All the tabs together can answer any question that one of them can, so it
// also returns -1 if the question sets the named tab against others.
func (s *search) namedTab(tabs []tabName) int {
	if len(tabs) == 0 || slices.ContainsFunc(s.tokens, func(tok token) bool { return words.Contrasts(tok.Text) }) {
		return -1
	}
	said := make([]string, len(s.tokens))
	for i, tok := range s.tokens {
		said[i] = words.Canonical(tok.Text)
		if quarter := words.Quarter(tok.Text); quarter != "" && i+1 < len(s.tokens) && s.tokens[i+1].Text == "quarter" {
			said[i] = quarter
		}
	}
	named := -1
	for i, name := range tabs {
		if len(name) > 0 && !slices.ContainsFunc(name, func(w tabWord) bool { return !s.says(said, w) }) {
			if named >= 0 {
				return -1
			}
			named = i
		}
	}
	return named
}

// says reports whether the question holds a word of a tab's name. A small
// number or a filler counts only as in "week 15", "line A" and "in May".
func (s *search) says(said []string, w tabWord) bool {
	for i, tok := range s.tokens {
		common := tok.role == words.Filler && (!tok.proper || len(tok.Text) == 1) || tok.Kind == words.Digits && len(tok.Text) < 3
		if said[i] == w.text && !tok.bound && (!common || i > 0 && said[i-1] == w.after) {
			return true
		}
	}
	return false
}
