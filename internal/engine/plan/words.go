package plan

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular/tool"
)

// How many items of a list a message or a result spells out.
const (
	listedColumns = 12
	listedValues  = 8
)

// sentence holds the words for each part of a query, which make a result's "ran".
type sentence struct {
	what, from      string
	unpivot         string
	derived         []string
	where           string
	then            []string
	having          string
	order, limitPer string
}

func (s *sentence) String() string {
	return s.what + s.from + prefixed(" where ", s.where) + prefixed(", with ", s.unpivot) +
		prefixed(", with ", strings.Join(s.derived, "; ")) + prefixed(", then ", strings.Join(s.then, "; ")) +
		prefixed(", keeping ", s.having) + prefixed(", sorted by ", s.order) + prefixed(", ", s.limitPer)
}

// listWords joins the first n of words, and counts the rest.
func listWords(words []string, separator string, n int) string {
	if len(words) > n {
		words = append(slices.Clone(words[:n]), strconv.Itoa(len(words)-n)+" more")
	}
	return strings.Join(words, separator)
}

// fieldWords lists the names of fields.
func fieldWords(fields []*field, separator string) string {
	words := make([]string, len(fields))
	for i, f := range fields {
		words[i] = f.words()
	}
	return listWords(words, separator, listedColumns)
}

// quotedWords lists texts from a file or a query.
func quotedWords(texts []string, separator string) string {
	quoted := make([]string, len(texts))
	for i := range min(len(texts), listedValues) {
		quoted[i] = suggest.Quote(texts[i])
	}
	return listWords(quoted, separator, listedValues)
}

// prefixed returns words after a prefix, or "" if there are none.
func prefixed(prefix, words string) string {
	if words == "" {
		return ""
	}
	return prefix + words
}

// counted returns n, and then the words that go with one or with several.
func counted(n int, one, several string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + several
}

// itemPath returns the path of an item in a list.
func itemPath(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

// mistake returns an error for a model, about the part of its query at path.
func mistake(code tool.Code, path, format string, args ...any) error {
	return &tool.Error{Code: code, Path: path, Message: fmt.Sprintf(format, args...)}
}

// withAdvice adds a sentence to the message of err, which may be nil.
func withAdvice(err error, sentence string) error {
	if coded, ok := errors.AsType[*tool.Error](err); ok {
		coded.Message += sentence
	}
	return err
}

// tabWords names the tabs of a table that was made from several, unless a view hides them.
func tabWords(table *columnar.Table) string {
	const listedTabs = 24
	var tabs []string
	seen := map[columnar.TabRun]bool{}
	for _, run := range table.RowTabs {
		if run.Row = 0; !seen[run] {
			seen[run], tabs = true, append(tabs, suggest.Name(run.Tab))
			if run.Source != "" {
				tabs[len(tabs)-1] += " of " + suggest.Name(run.Source)
			}
		}
	}
	if len(tabs) < 2 {
		return ""
	}
	return " from the tabs " + listWords(tabs, ", ", listedTabs)
}
