// Package suggest resolves the names that a model sends, and words the
// messages that tell it what to send instead.
package suggest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"

	"github.com/rowcall/rowcall/internal/scalar"
)

const (
	maxQuoted   = 80 // characters of one text
	maxListed   = 20 // texts in a list
	maxCompared = 96 // bytes of a text whose edit distance is worked out
)

// Find returns the index of name among names: the one spelled just so, or else
// the only one that differs from it in letter case, spacing or Unicode form.
// It returns -1 if there is none.
func Find(name string, names []string) int { return new(Finder).Find(name, names) }

// Finder is [Find] for many look-ups among the same names.
type Finder struct {
	byKey map[string]int // -1 for a key that several names have
}

// Find works like the function [Find]. Every call must have the same names.
func (f *Finder) Find(name string, names []string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	if f.byKey == nil {
		f.byKey = make(map[string]int, len(names))
		for i, candidate := range names {
			k := key(candidate)
			if _, taken := f.byKey[k]; taken {
				i = -1
			}
			f.byKey[k] = i
		}
	}
	if i, found := f.byKey[key(name)]; found {
		return i
	}
	return -1
}

// SameName reports whether two names differ at most in letter case, spacing or Unicode form.
func SameName(a, b string) bool { return a == b || key(a) == key(b) }

func key(name string) string {
	// A file's name may not be UTF-8, and comes back from JSON with U+FFFD for each bad byte.
	if !utf8.ValidString(name) {
		name = string([]rune(name))
	}
	return strings.Join(strings.Fields(scalar.Fold(name)), " ")
}

// editDistance says how far apart two folded texts are, and whether one could be a
// typo for the other: a few edits away, or a part of it.
func editDistance(a, b string) (distance int, near bool) {
	if len(a) > len(b) {
		a, b = b, a
	}
	short, long := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	allowed := min(3, (long+1)/3)
	if long-short <= allowed && len(b) <= maxCompared {
		if distance = edlib.OSADamerauLevenshteinDistance(a, b); distance <= allowed {
			return distance, true
		}
	}
	return long - short, len(a) >= 3 && strings.Contains(b, a)
}

// Nearest returns up to n of candidates that want could be a typo for, nearest first.
func Nearest(want string, candidates []string, n int) []string {
	type match struct {
		text     string
		distance int
	}
	var matches []match
	want = scalar.Fold(want)
	for _, candidate := range candidates {
		if distance, near := editDistance(want, scalar.Fold(candidate)); near {
			matches = append(matches, match{candidate, distance})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.distance, b.distance) })
	nearest := make([]string, min(n, len(matches)))
	for i := range nearest {
		nearest[i] = matches[i].text
	}
	return nearest
}

// Hint returns the sentence that follows "No column X.": either `Did you mean
// "Amount"?` or, where no name is near, `Use one of "A", "B".` It is empty if
// there are no names.
func Hint(want string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	nearest := Nearest(want, names, 3)
	if len(nearest) == 0 {
		return "Use one of " + List(names) + "."
	}
	for i, name := range nearest {
		nearest[i] = Quote(name)
	}
	return "Did you mean " + strings.Join(nearest, " or ") + "?"
}

// List quotes the first 20 of texts, and counts the rest.
func List(texts []string) string {
	quoted := make([]string, min(len(texts), maxListed))
	for i := range quoted {
		quoted[i] = Quote(texts[i])
	}
	list := strings.Join(quoted, ", ")
	if len(texts) > maxListed {
		list += " and " + strconv.Itoa(len(texts)-maxListed) + " more"
	}
	return list
}

// Quote returns text from a file or a model so that it stays text in a
// message: in quotes, escaped, and cut to 80 characters.
func Quote(text string) string {
	count := 0
	for at := range text {
		if count++; count > maxQuoted {
			return strconv.QuoteToGraphic(text[:at] + "…")
		}
	}
	return strconv.QuoteToGraphic(text)
}

// Name returns a table's or column's name for use in a sentence: bare where it
// is a few plain words, and otherwise as [Quote] does.
func Name(name string) string {
	if name == "" || len(name) > 40 || strings.ContainsFunc(name, func(r rune) bool {
		return !strconv.IsPrint(r) || strings.ContainsRune("\"\\`.,:;!?<>=[]{}", r)
	}) {
		return Quote(name)
	}
	return name
}
