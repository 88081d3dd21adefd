package scalar

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-playground/locales"
	"github.com/go-playground/locales/bg"
	"github.com/go-playground/locales/ca"
	"github.com/go-playground/locales/cs"
	"github.com/go-playground/locales/da"
	"github.com/go-playground/locales/de"
	"github.com/go-playground/locales/de_AT"
	"github.com/go-playground/locales/el"
	"github.com/go-playground/locales/en"
	"github.com/go-playground/locales/es"
	"github.com/go-playground/locales/et"
	"github.com/go-playground/locales/fi"
	"github.com/go-playground/locales/fr"
	"github.com/go-playground/locales/hr"
	"github.com/go-playground/locales/hu"
	"github.com/go-playground/locales/is"
	"github.com/go-playground/locales/it"
	"github.com/go-playground/locales/lt"
	"github.com/go-playground/locales/lv"
	"github.com/go-playground/locales/nb"
	"github.com/go-playground/locales/nl"
	"github.com/go-playground/locales/pl"
	"github.com/go-playground/locales/pt"
	"github.com/go-playground/locales/ro"
	"github.com/go-playground/locales/ru"
	"github.com/go-playground/locales/sk"
	"github.com/go-playground/locales/sl"
	"github.com/go-playground/locales/sq"
	"github.com/go-playground/locales/sr"
	"github.com/go-playground/locales/sr_Latn"
	"github.com/go-playground/locales/sv"
	"github.com/go-playground/locales/th"
	"github.com/go-playground/locales/tr"
	"github.com/go-playground/locales/uk"
	"golang.org/x/text/unicode/norm"
)

// The languages whose names of months and weekdays are known, from CLDR.
var (
	// westernLanguages agree on their abbreviations of weekdays, so those are known too.
	westernLanguages = []func() locales.Translator{en.New, de.New, de_AT.New, es.New, fr.New, it.New, nl.New, pt.New}
	otherLanguages   = []func() locales.Translator{
		bg.New, ca.New, cs.New, da.New, el.New, et.New, fi.New, hu.New, is.New, lt.New, lv.New, nb.New, pl.New,
		ro.New, ru.New, sk.New, sl.New, sq.New, sr.New, sr_Latn.New, sv.New, th.New, tr.New, uk.New,
	}
)

// moreMonths lists what the library lacks: common abbreviations, and the form
// that a month takes where it stands without a day.
var moreMonths = []string{
	"janv febr mrz avr mai juin juil aug sept okt nov dez",
	"styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad grudzień",
	"leden únor březen duben květen červen červenec srpen září říjen listopad prosinec",
	"január február marec apríl máj jún júl august september október november december",
	"январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
	"янв фев мар апр май июн июл авг сен окт ноя дек",
	"січень лютий березень квітень травень червень липень серпень вересень жовтень листопад грудень",
	"tammikuu helmikuu maaliskuu huhtikuu toukokuu kesäkuu heinäkuu elokuu syyskuu lokakuu marraskuu joulukuu",
	"Ιανουάριος Φεβρουάριος Μάρτιος Απρίλιος Μάιος Ιούνιος Ιούλιος Αύγουστος Σεπτέμβριος Οκτώβριος Νοέμβριος Δεκέμβριος",
	"sausis vasaris kovas balandis gegužė birželis liepa rugpjūtis rugsėjis spalis lapkritis gruodis",
	"jan feb mär apr may jun jul ago set oct nov dec",
}

const moreCroatianMonths = "siječanj veljača ožujak travanj svibanj lipanj srpanj kolovoz rujan listopad studeni prosinac"

// calendarNames maps names in lower case to their numbers.
type calendarNames struct {
	// Croatian stands apart because it uses some Polish and Czech names for
	// other months: listopad is its October, and their November.
	months, croatianMonths numberByName
	weekdays               numberByName // Monday is 1
}

var names = sync.OnceValue(newCalendarNames)

func newCalendarNames() *calendarNames {
	n := &calendarNames{make(numberByName, 1024), numberByName{}, make(numberByName, 512)}
	for i, newLanguage := range slices.Concat(westernLanguages, otherLanguages) {
		language := newLanguage()
		n.months.addAll(language.MonthsWide(), language.MonthsAbbreviated())
		n.weekdays.addAll(mondayFirst(language.WeekdaysWide()))
		if i < len(westernLanguages) {
			n.weekdays.addAll(mondayFirst(language.WeekdaysAbbreviated()))
		}
	}
	for _, list := range moreMonths {
		n.months.addAll(strings.Fields(list))
	}
	n.weekdays.addAll(strings.Fields("mon tues weds thur fri sat sun"), strings.Fields("segunda terça quarta quinta sexta"))
	n.weekdays["thurs"] = 4
	croatian := hr.New()
	n.croatianMonths.addAll(croatian.MonthsWide(), croatian.MonthsAbbreviated(), strings.Fields(moreCroatianMonths))
	n.croatianMonths["studenog"] = 11
	n.weekdays.addAll(mondayFirst(croatian.WeekdaysWide()))
	return n
}

func mondayFirst(days []string) []string { return append(days[1:7:7], days[0]) }

type numberByName map[string]int

// addAll numbers the names of each list from 1. A name that is already there keeps its number.
func (m numberByName) addAll(lists ...[]string) {
	for _, list := range lists {
		for i, name := range list {
			name = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSuffix(name, "."), "de "), "d’")
			// Some letters, such as ı and ς, do not come back from upper case.
			for _, key := range [...]string{strings.ToLower(name), strings.ToLower(strings.ToUpper(withoutAccents(name))), strings.ToLower(strings.ToUpper(name))} {
				if m[key] == 0 {
					m[key] = i + 1
				}
			}
		}
	}
}

func withoutAccents(s string) string {
	return strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(s))
}

// month reads the name of a month, and returns 0 if that is not what follows.
func (c *cursor) month() int {
	word := c.lowerWord()
	if word == "" {
		return 0
	}
	usual, croatian := names().months[word], names().croatianMonths[word]
	switch {
	case usual == 0 && croatian != 0:
		c.traits |= CroatianMonth
		return croatian
	case croatian == 0:
		c.traits |= OtherMonth
	case croatian != usual:
		if c.traits |= SharedMonth; c.notation == Croatian {
			return croatian
		}
	}
	return usual
}

// lowerWord reads a run of letters, in lower case. A Thai word may have points
// inside it, as its abbreviations do.
func (c *cursor) lowerWord() string {
	rest, thai := c.s[c.i:], false
	end := strings.IndexFunc(rest, func(r rune) bool {
		thai = thai || r >= '\u0e00' && r <= '\u0e7f'
		return !unicode.IsLetter(r) && (!thai || r != '.' && !unicode.IsMark(r))
	})
	if end >= 0 {
		rest = strings.TrimSuffix(rest[:end], ".")
	}
	c.i += len(rest)
	return strings.ToLower(rest)
}
