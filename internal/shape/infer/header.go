package infer

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/layout"
)

// A header never decides a type by itself. It only allows or forbids a reading
// that the cells would fit, such as 20260128 as a date.

// script says which writing systems a table's headers use.
type script struct{ thai, han bool }

func scriptOf(t *layout.Table) (s script) {
	for _, c := range t.Columns {
		for _, r := range c.Name {
			if r > unicode.MaxLatin1 {
				s = script{s.thai || unicode.Is(unicode.Thai, r), s.han || unicode.Is(unicode.Han, r)}
			}
		}
	}
	return s
}

// vocabulary is a list of words in lower case. A word that starts with * may
// also end a longer word, as in a German compound, and one that ends with * may start one.
type vocabulary []string

var (
	dateWords = vocabulary(strings.Fields(`*date dates dated day dob dt yyyymmdd ymd timestamp datetime born birthday created updated modified posted due expiry expires
		*datum* *tag valuta wertstellung fecha data jour dag dato *päivä* pvm dátum tarih* дата ημερομηνία วันที่* *日期* *日付* *日 *일자 *날짜 *일`))
	identifierWords = vocabulary(strings.Fields("id no nr num number *code codes ref reference sku serial version model *nummer *番号 *編號 *编号"))
	codeWords       = slices.Concat(identifierWords, strings.Fields("release series size address street room seat gate flat apt unit class grade *größe talla taille"))
	pastWords       = vocabulary(strings.Fields(`birth* born dob geburt* geboren geboorte* naissance nacimiento nascita nascimento *生年月日* *出生*
		died death married hired joined founded established built`))
	endWords    = vocabulary(strings.Fields("expir* exp maturity matures due until renewal deadline fällig* ablauf* échéance vencimiento vencimento scadenza"))
	lengthWords = vocabulary(strings.Fields("duration length elapsed runtime *dauer durée duración durata"))
	moneyWords  = vocabulary(strings.Fields(`amount* amt price* cost* revenue* sales salary salaries wage* fee fees balance payment* paid pay spend spent budget
		income expense* profit rent debit credit tax charge* *betrag *preis *kosten umsatz montant prix importe precio prezzo importo bedrag prijs belopp *金額 *金额`))
)

// isIn reports whether a header has one of the words.
func (v vocabulary) isIn(header string) bool {
	for _, word := range headerWords(header) {
		if slices.ContainsFunc(v, func(entry string) bool { return matchesWord(entry, word) }) {
			return true
		}
	}
	return false
}

func matchesWord(entry, word string) bool {
	entry, mayEnd := strings.CutPrefix(entry, "*")
	entry, mayStart := strings.CutSuffix(entry, "*")
	if mayEnd && mayStart {
		return strings.Contains(word, entry)
	}
	return word == entry || mayEnd && strings.HasSuffix(word, entry) || mayStart && strings.HasPrefix(word, entry)
}

// headerWords splits a header such as "PostingDate (UTC)" into words in lower case.
func headerWords(header string) []string {
	const longestHeader = 200 // in bytes; the rest is not looked at
	var spaced strings.Builder
	previous := ' '
	for _, r := range header[:min(len(header), longestHeader)] {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		if previous = r; !unicode.IsLetter(r) && !unicode.IsMark(r) {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(spaced.String())
}

// namesDate reports whether a header is a date's. Payment Date is one, and Due Amount is not.
func namesDate(header string) bool {
	return dateWords.isIn(header) && !codeWords.isIn(header) && (!moneyWords.isIn(header) || vocabulary{"*date", "*datum*"}.isIn(header))
}

// namesPast reports whether a header, such as Founded or D.O.B., is that of dates that have passed.
func namesPast(header string) bool {
	return pastWords.isIn(header) || pastWords.isIn(strings.ReplaceAll(header, ".", ""))
}

// namesOtherCurrency reports whether a header such as "Price (EUR)" names a currency other than unit.
func namesOtherCurrency(header, unit string) bool {
	words := strings.FieldsFunc(header, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.Is(unicode.Sc, r) })
	return slices.ContainsFunc(words, func(word string) bool { return scalar.IsCurrency(word) && !scalar.SameUnit(word, unit) })
}

var (
	hoursPattern   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bh+:m|\b(hours?|hrs?|h)\b`) })
	minutesPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\bm+[:_]s+\b|mm_?ss|\bmin(ute)?s?[:/_ ]+s(ec\w*|ek\w*)?\b|[(\[]min(s|utes|uten)?\.?[)\]]|\bmin/(km|mi)|(^|\bin )(minutes|minuten)$|\bpace\b|分:?秒`)
	})
)

// namesHours reports whether a header says that its times start with hours.
func namesHours(header string) bool { return hoursPattern().MatchString(header) }

// namesMinutes reports whether a header says that its times start with minutes.
func namesMinutes(header string) bool {
	return minutesPattern().MatchString(header) && !namesHours(header)
}
