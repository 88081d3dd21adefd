package layout

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file tests the form of a text: its capitals, its punctuation and its marks.

// isWithheld reports whether text is a mark with which statisticians replace a number.
func isWithheld(text string) bool {
	switch text {
	case "(NA)", "(X)", "(Z)", "(S)", "(D)", ".", "..", "...", "…", ":":
		return true
	}
	return len(text) == len("[c]") && text[0] == '[' && text[2] == ']' && startsLower(text[1:])
}

// startsRuled tells ruled lines from most other texts at a glance.
func startsRuled(text string) bool {
	return len(text) > 2 && text[0] == text[1] && (text[0] == '-' || text[0] == '=' || text[0] == '_')
}

// withoutDigits returns a text less its digits, such as a title less its page number.
func withoutDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text)
}

// isBlankMark reports whether a cell marks a missing value, and is no word that
// could be a heading.
func isBlankMark(c cell) bool { return c.missing && c.Text != "NA" && c.Text != "None" }

// standsInForValues reports whether a row has placeholders, and no heading that
// would show them to be headings too, as Done does for Pending.
func standsInForValues(r *row, below *profile) bool {
	headings := r.count(below.isHeading)
	return r.count(isBlankMark) > headings/2 || headings == 0 && r.any(func(c cell) bool { return c.missing || isPlaceholder(c) })
}

func startsWithDigit(text string) bool { return text != "" && scalar.HasDigit(text[:1]) }

func startsLower(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(r)
}

// isCapitals reports whether text has several capitals and no small letter.
func isCapitals(text string) bool {
	capitals := 0
	for _, r := range text {
		if unicode.IsUpper(r) {
			capitals++
		}
	}
	return capitals > 4 && !strings.ContainsFunc(text, unicode.IsLower)
}

// isCode reports whether text is like A17 or F-1.
func isCode(text string) bool { return scalar.HasDigit(text) && !strings.Contains(text, " ") }

// countWords counts the words of a text. In a script with no spaces, two
// characters count as one word.
func countWords(text string) int {
	ideographs := 0
	for _, r := range text {
		if r > unicode.MaxASCII && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
			ideographs++
		}
	}
	return max(len(strings.Fields(text)), ideographs/2)
}

// isRunTogether reports whether text may be a whole record that was typed with
// the wrong separator: it is long, or starts with a value and has further ones.
func isRunTogether(text string) bool {
	words, values := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' || r == ';' || r == '|' }), 0
	if len(words) < 3 {
		return false
	}
	for _, word := range words {
		if scalar.TypeOf(word) != scalar.Text {
			values++
		}
	}
	return len(words) > 25 || values > 2 && scalar.TypeOf(words[0]) != scalar.Text
}

// isSentence tells "Prices leave out tax" from a name, whose words start with capitals.
func isSentence(text string) bool {
	lower, words := 0, strings.Fields(text)
	for _, word := range words {
		if startsLower(word) {
			lower++
		}
	}
	return len(words) > 3 && lower*2 >= len(words) || strings.HasSuffix(text, "。")
}

func hasFullStop(text string) bool {
	return strings.HasSuffix(text, ".") || strings.HasSuffix(text, "。")
}

// isPrompt reports whether text ends with a colon, or with a colon and a footnote's mark.
func isPrompt(text string) bool {
	if !strings.Contains(text, ":") && !strings.Contains(text, "：") {
		return false
	}
	text = totals.WithoutFootnoteMark(text)
	return len(text) > 2 && (strings.HasSuffix(text, ":") || strings.HasSuffix(text, "："))
}

// pattern compiles a regular expression when it is first needed. A plain table needs none.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func matcher(expression string) func(text string) bool {
	compiled := pattern(expression)
	return func(text string) bool { return compiled().MatchString(text) }
}

var (
	startsLikeNote = matcher(`(?i)^(` +
		`[*†‡¹²³]+(\s+\S|\S+\s+\S)|[※©]|# \S+ |(\([\da-z]\)|\[\d\]|\d\)|\d/ |\\\d)\s*\S+\s+\S+\s|` +
		`(\([a-z]{1,2}\)|\[[a-z]\]) \pL|\S{1,4} [=:] \pL|[(（][注註]\d*[)）]|` +
		`(notes?|footnotes?|sources?|data source|n\.?b\.?|remarks?|comments?|disclaimer|legend|key|quelle|hinweis|anmerkung|fuente|nota|fonte|bron|källa|kilde|źródło|источник|примечание|` +
		`注|註|備註|备注|備考|出典|出所|資料|資料來源|数据来源|资料来源|制表人?|製表人?|说明|說明)\s*\d*\s*[:：]|` +
		`(report |data |last )?(generated|exported|printed|created|prepared|updated|modified|downloaded|extracted)\s*(:|(on|at|by|from)\b|\d)|` +
		`copyright (©|\(c\)|\d{4})|page \d+ of \d+$|end of (report|file|data)$|\(?\d+ (rows?|records?)(\(s\))?( affected| selected)?\)?$)`)
	isUnitName = matcher(`^(\pS|%|[(\[].{1,30}[)\]]|[A-Z]{3}|[kcm]?[glm]|m[²³23]|t|h|s|°[CF]|kWh?|km/h|lbs?|oz|ft|in|pcs|min|hours|days|[Uu]nits?)$`)
	// isNumbered matches text that starts as the first of some notes does: "1 Excludes", "1Includes" or "a. This".
	isNumbered = matcher(`^(1\.? ?|a[.)] )\s*\pL\S* \S`)
	// isTimestampOrCount matches text like "Records: 12", or the time at which a report was run.
	isTimestampOrCount = matcher(`(: |：).*\d|\d{4}.* \d\d?:\d\d`)
)

// isFootnote reports whether text starts as footnotes do.
func isFootnote(text string) bool {
	// Most text has no mark and no stamp, and so spares the pattern.
	isMarked := text != "" && !isLetter(text[0]) || strings.ContainsAny(text, ":=") || strings.Contains(text, "：")
	isStamped := startsWith(text, "report", "data", "last", "generated", "exported", "printed", "created", "prepared", "updated", "modified", "downloaded", "extracted",
		"copyright", "page", "end of")
	return (isMarked || isStamped) && startsLikeNote(text) || isRule(text)
}

// isRule reports whether text is a line drawn with dashes or the like.
func isRule(text string) bool {
	return len(text) > 2 && !isLetter(text[0]) && strings.Trim(text, "-=_*~`+:| ") == ""
}

// startsClause reports whether text is like the second half of "Sales, by region".
func startsClause(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	return rest != "" && slices.Contains(clauseStarts, first)
}

var clauseStarts = []string{"and", "as", "at", "but", "by", "excluding", "for", "from", "in", "including", "not", "of", "on", "or", "per", "so", "to", "which", "with"}

func isUnit(c cell) bool { return !isPlaceholder(c) && isUnitName(c.Text) }

// isName reports whether a cell is text, other than a measure or the stars that mark a total.
func isName(c cell) bool { return c.isWord() && strings.Trim(c.Text, "*") != "" && !c.isMeasure() }

// isRuled reports whether the row is a line drawn with dashes or the like.
func (r *row) isRuled() bool {
	return r.all(func(c cell) bool { return isRule(c.Text) })
}

// isComment reports whether the row starts with # or //, as a comment does.
func (r *row) isComment() bool {
	text := r.first().Text
	if rest, marked := strings.CutPrefix(text, "#"); marked {
		words := strings.Contains(rest, " ") && !startsWithDigit(rest) // but not "#2 pencil"
		return words && !strings.HasPrefix(strings.ToLower(rest), " of ") || strings.HasPrefix(rest, "#")
	}
	return strings.HasPrefix(text, "// ")
}

// isSplitProse reports whether the row is one line of text that a CSV split at its commas.
func (r *row) isSplitProse() bool {
	if r.lone || !r.first().isWord() {
		return false
	}
	rest := r.cells[1:]
	last := r.last()
	return rest.all(func(c cell) bool { return startsClause(c.Text) }) ||
		r.allWords() && startsLower(last.Text) && strings.Contains(last.Text, " ") && hasFullStop(last.Text)
}

// isBlankForm reports whether the row has only prompts, such as "Signature:".
func (r *row) isBlankForm() bool { return r.all(func(c cell) bool { return isPrompt(c.Text) }) }

// isSummary reports whether the row's one word is the name of a statistic, such as Average.
func (r *row) isSummary() bool {
	return r.words == 1 && r.any(func(c cell) bool { return isStatistic(c.Text) })
}
