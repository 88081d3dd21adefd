// Package totals recognises the rows that add up other rows: by their labels,
// which finding a sheet's layout needs too, and in the part of a table that a view shows.
package totals

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Label is how surely a text names a total.
type Label uint8

// The kinds of label, from the least sure to the surest.
const (
	NoLabel      Label = iota
	GroupLabel         // All regions or 東京計, but also many a common name
	PartialLabel       // North total, but also Total Energies
	PlainLabel         // Total, which may also be a category
	SureLabel          // Subtotal
)

var labels = func() map[string]Label {
	byWords := map[string]Label{}
	for words := range strings.SplitSeq("total,totals,totales,totais,totaal,totale,totali,totalt,totaux,sum,summe,summa,somme,suma,soma,gesamt,insgesamt,gesamtbetrag,"+
		"ergebnis,razem,ogółem,celkem,spolu,ukupno,i alt,toplam,yhteensä,összesen,итого,всего,итог,合計,合计,集計,汇总,計,합계", ",") {
		byWords[words] = PlainLabel
	}
	for words := range strings.SplitSeq("grand total,grand totals,subtotal,subtotals,sub-total,sub total,overall total,sum total,gesamtsumme,"+
		"gesamtergebnis,zwischensumme,endsumme,sous-total,total général,total general,total geral,totale complessivo,subtotale,subtotaal,eindtotaal,"+
		"общий итог,總計,总计,総計,總和,総合計,小計,小计,총계,총합계,소계", ",") {
		byWords[words] = SureLabel
	}
	return byWords
}()

const (
	// LongestLabel is in bytes.
	LongestLabel = 80
	// LabelPadding holds the characters that may surround a label.
	LabelPadding = " :：*=-_.,"
	resultSuffix = " result" // of a subtotal that LibreOffice inserts
)

// ReadLabel returns what kind of label a text is and, for a partial one, the
// rest of its words in lower case.
func ReadLabel(text string) (Label, string) {
	if !MayBeLabel(text) {
		return NoLabel, ""
	}
	if isIdentifier(text) {
		return NoLabel, ""
	}
	text = strings.ToLower(WithoutFootnoteMark(text))
	if before, _, found := strings.Cut(text, "("); found && strings.HasSuffix(text, ")") {
		text = before // Total (USD)
	}
	if text = strings.Trim(text, LabelPadding); text >= "\u2e80" {
		if kind := labels[strings.Join(strings.Fields(text), "")]; kind != NoLabel {
			return kind, "" // 合　計, spaced to fill its cell
		}
	}
	if kind := labels[text]; kind != NoLabel {
		return kind, ""
	}
	// The label is a first or last word, or two or three characters where words have no spaces.
	for i, r := range text {
		if r != ' ' && r != ':' && r != ',' && (r < '\u2e80' || i == 0) {
			continue
		}
		head, tail := text[:i], strings.TrimLeft(text[i:], LabelPadding)
		if utf8.RuneCountInString(head) > 1 && labels[head] != NoLabel {
			return PartialLabel, strings.TrimPrefix(strings.TrimPrefix(tail, "for "), "of ")
		}
		if utf8.RuneCountInString(tail) > 1 && labels[tail] != NoLabel {
			return PartialLabel, strings.Trim(head, LabelPadding)
		}
	}
	if group, found := strings.CutSuffix(text, "計"); found && utf8.RuneCountInString(group) > 1 {
		return GroupLabel, group
	}
	if group, found := strings.CutSuffix(text, resultSuffix); found {
		return GroupLabel, group
	}
	return NoLabel, ""
}

// isIdentifier reports whether text is one long word that ends in a digit, such as a UUID.
// Its digit is no footnote's mark, and so needs no pattern.
func isIdentifier(text string) bool {
	return len(text) > 24 && text[0] < utf8.RuneSelf && text[len(text)-1]-'0' <= 9 && !strings.Contains(text, " ")
}

// labelEdges is a filter for [MayBeLabel]. It marks the hashes of the first three
// and of the last four bytes of each label.
var labelEdges = func() (edges [1 << 14]bool) {
	for words := range labels {
		_, size := utf8.DecodeRuneInString(words)
		for _, spelling := range []string{words, strings.ToUpper(words), strings.ToUpper(words[:size]) + words[size:]} {
			edges[headKey(spelling)], edges[tailKey(" "+spelling)] = true, true
		}
	}
	for b := range byte(0x40) { // the last byte of any character before it
		edges[tailKey(string([]byte{0x80 | b})+"計")] = true
	}
	edges[tailKey(resultSuffix)] = true
	return edges
}()

func headKey(s string) uint32 { return edgeKey(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16) }

func tailKey(s string) uint32 {
	s = s[len(s)-4:]
	return edgeKey(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func edgeKey(bytes uint32) uint32 { return (bytes | 0x20202020) * 0x9e3779b1 >> 18 }

// MayBeLabel rules out nearly every other text at a glance.
func MayBeLabel(s string) bool {
	if len(s) < 3 || len(s) > LongestLabel {
		return false
	}
	if labelEdges[headKey(s)] {
		return true
	}
	switch last := s[len(s)-1]; last {
	case ':', '*', 0x9a: // the last is how a full-width colon ends
		return true
	case ')':
		return strings.Contains(s, "otal")
	default:
		return last > '9' && len(s) > 3 && labelEdges[tailKey(s)]
	}
}

var (
	wholeWords = []string{"all", "overall", "whole", "both", "combined", "alle", "tous", "ensemble", "todos", "todas", "全体", "全国"}
	partStarts = []string{"of which", "davon ", "darunter", "dont ", "di cui", "в том числе", "うち", "其中"}
)

// NamesWhole reports whether a text is a name for everything together, such as
// "All regions". That is too common to look for in every row.
func NamesWhole(text string) bool {
	lower := strings.ToLower(text)
	if !slices.ContainsFunc(wholeWords, func(word string) bool { return strings.Contains(lower, word) }) {
		return false // which spares most texts the pattern for a footnote's mark
	}
	first, _, _ := strings.Cut(WithoutFootnoteMark(lower), " ")
	return slices.Contains(wholeWords, strings.Trim(first, LabelPadding)) && !strings.HasPrefix(lower, "all other") && !strings.HasPrefix(lower, "all of ")
}

// NamesPart reports whether text starts like "of which", under the row that includes it.
func NamesPart(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(partStarts, func(start string) bool {
		return strings.HasPrefix(text, start)
	})
}

// WithoutFootnoteMark trims a mark such as 1, \2, 3/, (a) or * from the end of a text.
func WithoutFootnoteMark(text string) string {
	if last, _ := utf8.DecodeLastRuneInString(text); unicode.IsLetter(last) || last == ':' || len(text) > LongestLabel {
		return text
	}
	return footnoteMark().ReplaceAllString(text, "$1")
}

var footnoteMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\pL:)])(\d(, ?\d)*|[*†‡¹²³⁴]+|(\s*,?\s*(\\\d+|\d/|\d\)|\(\w\)|\[\w\]))+)$`)
})
