package tabular

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// warnOfEncoding adds the source's warning about a guessed encoding, if it has
// one, to a dataset that the plan has just made. The source's own warning may
// quote a hidden cell, or be due to hidden cells alone. So this one quotes a word
// that the caller sees, and is left out if the guess changes none.
func (p *viewPlan) warnOfEncoding(shown *Dataset) {
	isGuess := func(w Warning) bool { return w.Code == WarnGuessedEncoding }
	if !slices.ContainsFunc(p.whole.info.Warnings, isGuess) || slices.ContainsFunc(shown.info.Warnings, isGuess) {
		return
	}
	for _, t := range shown.tables {
		if word := wordOutsideASCII(opaque.Open(t)); word != "" {
			shown.info.Warnings = append(slices.Clip(shown.info.Warnings), Warning{Code: WarnGuessedEncoding,
				Message: "The file's encoding was guessed, so a word such as " + suggest.Quote(word) + " may be garbled."})
			return
		}
	}
}

// wordOutsideASCII returns the first such word in a table's column names or text
// cells, or "" if there is none.
func wordOutsideASCII(t *columnar.Table) string {
	find := func(text string) string {
		for word := range strings.FieldsSeq(text) {
			if strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
				return word
			}
		}
		return ""
	}
	for _, c := range t.Columns {
		word := find(c.Name)
		for row := 0; word == "" && c.Type == scalar.Text && row < t.Len; row++ {
			word = find(c.Cells().Text(row))
		}
		if word != "" {
			return word
		}
	}
	return ""
}
