package layout

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// mayGiveScale rules out a plain heading, which spares most tables the patterns below.
func mayGiveScale(heading string) bool {
	return strings.HasPrefix(strings.ToLower(heading), "in ") || strings.ContainsFunc(heading, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune("([$0,", r) })
}

// scales matches the ways to say that numbers are in thousands, millions and so
// on. A bare "million" is not one, as in "Cities of over a million".
var scales = sync.OnceValue(func() []scale {
	return []scale{
		{12, scalePattern(`trillions?`, `tn|trn`, `兆[円元]`)},
		{9, scalePattern(`billions?|milliarden|milliards|miles de millones|miliardi|bilhões`, `bn|bln|mrd|млрд`, `十億円`)},
		{8, scalePattern(`hundred millions?`, `100 ?mn`, `[億亿]\p{Han}|억\s?원`)},
		{7, scalePattern(`crores?`, `cr`, `千万\p{Han}`)},
		{6, scalePattern(`millions?|millionen|millones|milioni|milhões|miljoenen|miljoner|millioner`, `m|mm|mn|mio|mln|млн`, `百[万萬]\p{Han}|백만\s?원|\bM(EUR|USD|SEK|NOK|CHF)\b|\bM€`)},
		{5, scalePattern(`lakhs?|lacs`, `lac`, `十万円`)},
		{4, scalePattern(`ten thousands`, `10k`, `[万萬][円元人]`)},
		{3, scalePattern(`thousands?|tausend|milliers|miles de \pL+|migliaia|milhares|duizenden|tusental`, `k|tsd|tys|тыс|['’]?000['’]?s?`, `(?:[(\[]|\b[Ii]n )\p{Sc}?1[ ,.]?000s?(?:$|[ )\]])|[千仟][円元人]|천\s?원|`+
			`['’]000s?\b|\b000['’]?s\b|\b[TK](EUR|USD|SEK|NOK|CHF)\b|\b[Tk]€|\b000 omitted`)},
	}
})

type scale struct {
	power   int
	pattern *regexp.Regexp
}

// scalePattern matches a scale's words in brackets or after a currency, and
// elsewhere where they end a clause or come before a unit. It matches its
// abbreviations beside a currency, and its other spellings anywhere.
func scalePattern(words, abbreviations, others string) *regexp.Regexp {
	const (
		currency = `(?:\p{Sc}|\b(?:USD|EUR|GBP|CHF|CAD|AUD|JPY|SEK|NOK|DKK|INR|Rs\.?))`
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
		for _, scale := range scales() {
			if at := scale.pattern.FindStringIndex(line); at != nil && at[0] < first[0] {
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
