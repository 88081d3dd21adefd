package layout

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// mayGiveScale rules out a plain heading, which is a name even if it is a word such as Millions.
func mayGiveScale(heading string) bool {
	return startsWith(heading, "in ") || strings.ContainsFunc(heading, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune("([$0,", r) })
}

// scales matches the ways to say that numbers are in thousands, millions and so
// on. A bare "million" is not one, as in "Cities of over a million".
var scales = []scale{
	newScale(12, "trillion 兆",
		`trillions?`, `tn|trn`, `兆[円元]`),
	newScale(9, "billion milliar miles miliard bilh 十億",
		`billions?|milliarden|milliards|miles de millones|miliardi|bilhões`, `bn|bln|mrd|млрд`, `十億円`),
	newScale(8, "hundred mn 億 亿 억",
		`hundred millions?`, `100 ?mn`, `[億亿]\p{Han}|억\s?원`),
	newScale(7, "crore 千万",
		`crores?`, `cr`, `千万\p{Han}`),
	newScale(6, "millio millo milio milh miljo 百 백만",
		`millions?|millionen|millones|milioni|milhões|miljoenen|miljoner|millioner`, `m|mm|mn|mio|mln|млн`, `百[万萬]\p{Han}|백만\s?원|\bM(EUR|USD|SEK|NOK|CHF)\b|\bM€`),
	newScale(5, "lakh lacs 十万",
		`lakhs?|lacs`, `lac`, `十万円`),
	newScale(4, "thousands 10k 万 萬",
		`ten thousands`, `10k`, `[万萬][円元人]`),
	newScale(3, "thousand tausend milliers miles migliaia milhares duizenden tusental 000 千 仟 천 teur tusd tsek tnok tchf t€",
		`thousands?|tausend|milliers|miles de \pL+|migliaia|milhares|duizenden|tusental`, `k|tsd|tys|тыс|['’]?000['’]?s?`, `(?:[(\[]|\b[Ii]n )\p{Sc}?1[ ,.]?000s?(?:$|[ )\]])|[千仟][円元人]|천\s?원|`+
			`['’]000s?\b|\b000['’]?s\b|\b[TK](EUR|USD|SEK|NOK|CHF)\b|\b[Tk]€|\b000 omitted`),
}

// scale is one unit, such as thousands. Compiling all the patterns takes longer than
// loading a small workbook, so each waits for a line that has a stem or an abbreviation.
type scale struct {
	power                int
	stems, abbreviations string // separated by spaces, and by bars
	pattern              func() *regexp.Regexp
}

// newScale takes the stems of all the words and other spellings, and the arguments of [scalePattern].
func newScale(power int, stems, words, abbreviations, others string) scale {
	return scale{power, stems, abbreviations, sync.OnceValue(func() *regexp.Regexp { return scalePattern(words, abbreviations, others) })}
}

const currencyCodes = "USD|EUR|GBP|CHF|CAD|AUD|JPY|SEK|NOK|DKK|INR|Rs"

// mayBeIn takes a line in lower case, and the result of [shortWords] for it.
func (s scale) mayBeIn(line string, shortWords []string) bool {
	for stem := range strings.FieldsSeq(s.stems) {
		if strings.Contains(line, stem) {
			return true
		}
	}
	for abbreviation := range strings.SplitSeq(s.abbreviations, "|") {
		if slices.Contains(shortWords, abbreviation) {
			return true
		}
	}
	return false
}

// shortWords returns the words of a line that may be abbreviations, less any currency as in "usdbn" or "meur".
func shortWords(line string) (words []string) {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !unicode.IsLetter(r) }) {
		for code := range strings.SplitSeq(lowerCurrencyCodes, "|") {
			word = strings.TrimSuffix(strings.TrimPrefix(word, code), code)
		}
		if utf8.RuneCountInString(word) <= 4 {
			words = append(words, word)
		}
	}
	return words
}

var lowerCurrencyCodes = strings.ToLower(currencyCodes + "|руб|zł")

// scalePattern matches a scale's words in brackets or after a currency, and
// elsewhere where they end a clause or come before a unit. It matches its
// abbreviations beside a currency, and its other spellings anywhere.
func scalePattern(words, abbreviations, others string) *regexp.Regexp {
	const (
		currency = `(?:\p{Sc}|\b(?:` + currencyCodes + `|Rs\.))`
		unit     = `(?:` + currency + `|(?i:dollars?|dólares|euros?|pounds|yen|pesos|rupees|francs|kron|` +
			`tons|tonnes|persons|people|units|barrels|kilowatt|btu|cubic|acres|hectares))`
		in    = `(?i:in|en|em|i|w|в|x)\s`
		start = `(?:^|\s)`
		end   = `(?:$|[^\pL\d,.]|[,.](?:\D|$))`
	)
	words, abbreviations = `(?i:`+words+`)`, `(?i:`+abbreviations+`)`
	return regexp.MustCompile(strings.Join([]string{
		`(?:[(\[](?:` + in + `)?|` + currency + `\s?)` + words + end,
		`(?:` + start + in + `|^|, )` + words + `\s*(?:$|[,.;:()\[\]])`,
		`(?:^|[^\d\s]\s)` + words + `\s(?:\S+\s){0,3}(?:d')?` + unit,
		currency + `\s?` + abbreviations + end,
		`(?:^|[\s(\[])` + in + abbreviations + `\.?\s?(?:` + currency + `|руб|zł)`,
		`(?:^|\D)(?:` + others + `)`,
	}, "|"))
}

// scaleIn returns the first phrase of some lines that gives a scale, and its power of ten.
func scaleIn(lines []string) (phrase string, power int) {
	for _, line := range lines {
		first := []int{len(line), 0}
		lower := strings.ToLower(line)
		words := shortWords(lower)
		for _, scale := range scales {
			if !scale.mayBeIn(lower, words) {
				continue
			}
			if at := scale.pattern().FindStringIndex(line); at != nil && at[0] < first[0] {
				first, power = at, scale.power
			}
		}
		if power > 0 {
			return clauseAround(line, first[0], first[1]), power
		}
	}
	return "", 0
}

// clauseAround returns the clause of a line that holds the bytes from start up to end.
func clauseAround(line string, start, end int) string {
	const longestClause = 80
	middle := (start + end) / 2
	from, to := 0, len(line)
	for _, at := range clauseBreak().FindAllStringIndex(line, -1) {
		if at[1] <= middle {
			from = at[1]
		} else if at[0] >= middle {
			to = at[0]
			break
		}
	}
	if to-from > longestClause {
		from, to = max(from, start), min(to, max(end, start+longestClause))
	}
	return strings.Trim(strings.ToValidUTF8(line[from:to], ""), " .,")
}

var clauseBreak = pattern(`[()\[\]（）;]|[,:] | [-–—] `)
