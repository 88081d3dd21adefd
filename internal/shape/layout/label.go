package layout

import (
	"strings"
	"unicode/utf8"
)

// label is how surely a text names a total.
type label uint8

const (
	noLabel      label = iota
	groupLabel         // All regions or 東京計, but also many a common name
	partialLabel       // North total, but also Total Energies
	plainLabel         // Total, which may also be a category
	sureLabel          // Subtotal
)

var labels = func() map[string]label {
	byWords := map[string]label{}
	for words := range strings.SplitSeq("total,totals,totales,totais,totaal,totale,totali,totalt,totaux,sum,summe,summa,somme,suma,soma,gesamt,insgesamt,gesamtbetrag,"+
		"ergebnis,razem,ogółem,celkem,spolu,ukupno,i alt,toplam,yhteensä,összesen,итого,всего,итог,合計,合计,集計,汇总,計,합계", ",") {
		byWords[words] = plainLabel
	}
	for words := range strings.SplitSeq("grand total,grand totals,subtotal,subtotals,sub-total,sub total,overall total,sum total,gesamtsumme,"+
		"gesamtergebnis,zwischensumme,endsumme,sous-total,total général,total general,total geral,totale complessivo,subtotale,subtotaal,eindtotaal,"+
		"общий итог,總計,总计,総計,總和,総合計,小計,小计,총계,총합계,소계", ",") {
		byWords[words] = sureLabel
	}
	return byWords
}()

const (
	longestLabel = 80
	labelPadding = " :：*=-_.,"
	resultSuffix = " result" // of a subtotal that LibreOffice inserts
)

// trimPadding trims the spaces and punctuation around a label.
func trimPadding(text string) string {
	if text != "" && isLetter(text[0]) && isLetter(text[len(text)-1]) {
		return text
	}
	return strings.Trim(text, labelPadding)
}

// readLabel returns what kind of label a text is and, for a partial one, the
// rest of its words in lower case.
func readLabel(text string) (label, string) {
	if !mayBeLabel(text) {
		return noLabel, ""
	}
	text = strings.ToLower(withoutFootnoteMark(text))
	if before, _, found := strings.Cut(text, "("); found && strings.HasSuffix(text, ")") {
		text = before // Total (USD)
	}
	if text = trimPadding(text); text >= "\u2e80" {
		if kind := labels[strings.Join(strings.Fields(text), "")]; kind != noLabel {
			return kind, "" // 合　計, spaced to fill its cell
		}
	}
	if kind := labels[text]; kind != noLabel {
		return kind, ""
	}
	// The label is a first or last word, or two or three characters where words have no spaces.
	for i, r := range text {
		if r != ' ' && r != ':' && r != ',' && (r < '\u2e80' || i == 0) {
			continue
		}
		head, tail := text[:i], strings.TrimLeft(text[i:], labelPadding)
		if utf8.RuneCountInString(head) > 1 && labels[head] != noLabel {
			return partialLabel, strings.TrimPrefix(strings.TrimPrefix(tail, "for "), "of ")
		}
		if utf8.RuneCountInString(tail) > 1 && labels[tail] != noLabel {
			return partialLabel, trimPadding(head)
		}
	}
	if group, found := strings.CutSuffix(text, "計"); found && utf8.RuneCountInString(group) > 1 {
		return groupLabel, group
	}
	if group, found := strings.CutSuffix(text, resultSuffix); found {
		return groupLabel, group
	}
	return noLabel, ""
}

// isTotalLabel reports whether a text is just a word for a total, such as Total or Subtotal.
func isTotalLabel(text string) bool {
	kind, _ := readLabel(text)
	return kind >= plainLabel
}

// labelEdges is a filter for [mayBeLabel]. It marks the hashes of the first three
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

// mayBeLabel rules out nearly every other text at a glance.
func mayBeLabel(s string) bool {
	if len(s) < 3 || len(s) > longestLabel {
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

// namesWhole reports whether a text is a name for everything together, such as
// "All regions". That is too common to look for in every row.
func namesWhole(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	if !startsWith(strings.TrimLeft(first, labelPadding), wordsForAll...) || startsWith(text, "all other", "all of ") {
		return false
	}
	return isOneOf(trimPadding(withoutFootnoteMark(first)), wordsForAll...)
}

var wordsForAll = []string{"all", "overall", "whole", "both", "combined", "alle", "tous", "ensemble", "todos", "todas", "全体", "全国"}

// readsAsName reports whether a label is "Total" and a word with a capital, as in Total Energies.
func readsAsName(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	return strings.EqualFold(first, "total") && rest != "" && !startsLower(rest) && !isPrompt(text) && !strings.HasPrefix(rest, "-")
}
