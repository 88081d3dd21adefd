package source_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

func encoded(t *testing.T, encoding, text string) *source.Origin {
	e, err := htmlindex.Get(encoding)
	check(t, err)
	data, err := e.NewEncoder().String(text)
	check(t, err)
	return textFile(data)
}

func TestLocaleSettlesTheEncoding(t *testing.T) {
	for _, c := range []struct{ locale, encoding, word string }{
		{"en-GB", "windows-1252", "Zoë"}, {"pl", "windows-1250", "Zażółć"}, {"sr-Latn", "windows-1250", "Čačak"}, {"sr", "windows-1251", "Ниш"},
		{"uk", "windows-1251", "Київ"}, {"el", "windows-1253", "Βόλος"}, {"tr", "windows-1254", "küçüğü"}, {"he", "windows-1255", "חיפה"},
		{"ar-EG", "windows-1256", "جدة"}, {"lt", "windows-1257", "Šiauliai"}, {"th", "windows-874", "ภูเก็ต"}, {"ja", "shift_jis", "机"},
		{"zh", "gbk", "北京"}, {"zh-TW", "big5", "台北"}, {"zh-HK", "big5", "九龍"}, {"ko", "euc-kr", "서울"},
	} {
		d, err := source.Load(t.Context(), encoded(t, c.encoding, "Town\n"+c.word+"\n"), &source.Options{Locale: c.locale})
		check(t, err)
		if got := render(d); got != "Town\n= "+c.word+"\n" || d.Info().Encoding != c.encoding {
			t.Errorf("%s read as %s: %s", c.locale, d.Info().Encoding, got)
		}
	}
}

func TestMacRomanIsReadOrWarnedOf(t *testing.T) {
	for _, locale := range []string{"", "en", "de"} {
		// Alone in a file, each of the last six reads as well in another encoding.
		for word, isRead := range map[string]bool{
			"José": true, "Zürich": true, "Málaga": true, "São Paulo": true, "Orléans": true, "François": true, "Simões": true,
			"Zoë": false, "Tom’s": false, "Köln": false, "Muñoz": false, "García": false, "López": false,
		} {
			d, err := source.Load(t.Context(), encoded(t, "macintosh", "Name,Qty\n"+word+",1\n"), &source.Options{Locale: locale})
			check(t, err)
			if got := render(d); !strings.Contains(got, "guessed_encoding") || isRead && locale != "" && !strings.Contains(got, word) {
				t.Errorf("%q with the locale %q: %s", word, locale, got)
			}
		}
	}
}

func TestOneSignDoesNotMakeWesternTextForeign(t *testing.T) {
	for _, locale := range []string{"", "en"} {
		for _, word := range strings.Fields("Straße 50µm ÅSA d’Évry Hawai‘i LEGO®CITY Core™i7 A•B said“hi” USD€EUR CAFÉs") {
			d, err := source.Load(t.Context(), encoded(t, "windows-1252", "Name,Qty\nAnn,1\n"+word+",2\n"), &source.Options{Locale: locale})
			check(t, err)
			if got := d.Tables()[0].Row(1)[0].String(); got != word {
				t.Errorf("%q with the locale %q is read as %q", word, locale, got)
			}
		}
	}
}

func TestWhatTheLocaleReadsWithNoWarning(t *testing.T) {
	for _, c := range []struct{ locale, encoding, text string }{
		{"en", "windows-1252", "Tom’s “best” – £5…"}, {"en", "windows-1252", "O’Neill Acme®Tools"}, {"fr", "windows-1252", "l’œuvre d’été"},
		{"en", "windows-1252", "café"}, {"ru", "windows-1251", "кВт"}, {"ja", "shift_jis", "Ａ、b・c"},
		{"de", "windows-1252", "Straße"}, {"it", "windows-1252", "caffè dell’arte"},
		{"de", "windows-1252", strings.Repeat("Müller ", 60) + "McÉvoy"},
	} {
		d, err := source.Load(t.Context(), encoded(t, c.encoding, "Qty;Name\n1;"+c.text), &source.Options{Locale: c.locale})
		check(t, err)
		if got := render(d); got != "Qty:number|Name\n= 1|"+c.text+"\n" {
			t.Errorf("%s read as %s: %s", c.text, d.Info().Encoding, got)
		}
	}
}

func TestWhatDecidesTheEncoding(t *testing.T) {
	const russian = "Он говорил, что в этом городе ничего не меняется и что все его жители давно знают друг друга"
	const page = `<meta http-equiv="Content-Type" content="text/html; charset=%s"><table><tr><th>Town<tr><td>%s</table>`
	declaring := func(charset, word string) string {
		return strings.Replace(strings.Replace(page, "%s", charset, 1), "%s", word, 1)
	}
	for name, c := range map[string]struct {
		encoding, text, locale string
		want, quoted           string // quoted is the word in the warning, if there is to be one
	}{
		"a guess":                     {"windows-1252", "Town\nthe old café at the end of the street\n", "", "the old café at the end of the street", `"café"`},
		"UTF-8 before the locale":     {"utf-8", "Town\nŁódź\n", "ja", "Łódź", ""},
		"UTF-16 before the locale":    {"utf-16le", "Town\nŁódź\n", "ja", "Łódź", ""},
		"a locale that garbles":       {"windows-1251", "Town\n\"" + russian + "\"\n", "en-US", russian, `"Он"`},
		"a file from an old Mac":      {"macintosh", "Town,Owner\nMetz,José de la Rue\n", "fr", "Metz", "Jos"},
		"a declaration":               {"iso-8859-2", declaring("iso-8859-2", "Śląsk"), "pl", "Śląsk", ""},
		"a declaration that is wrong": {"windows-1252", declaring("utf-8", "Köln"), "de", "Köln", ""},
		"UTF-8 before a declaration":  {"utf-8", declaring("iso-8859-1", "Köln"), "", "Köln", ""},
		"a guess about hidden text":   {"windows-1252", "<table><tr><th>Town<th hidden>Coût de la ville<tr><td>Metz<td hidden>1</table>", "", "Metz", ""},
	} {
		d, err := source.Load(t.Context(), encoded(t, c.encoding, c.text), &source.Options{Locale: c.locale})
		check(t, err)
		told := ""
		for _, w := range d.Info().Warnings {
			if w.Code == tabular.WarnGuessedEncoding && !w.HostOnly() {
				told = w.Message
			}
		}
		if got := d.Tables()[0].Row(0)[0].String(); got != c.want || (told == "") != (c.quoted == "") || !strings.Contains(told, c.quoted) {
			t.Errorf("%s: got %q, with the warning %q", name, got, told)
		}
	}
}
