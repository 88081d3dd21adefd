package scalar_test

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
)

var evidenceNames = map[scalar.Evidence]string{scalar.Proof: " proof", scalar.Ambiguous: " ambiguous"}

// numbers maps a spelling to its reading under the point and under the comma.
var numbers = map[string][2]string{
	"12":                       {"12", "12"},
	"1,234.50":                 {"1234.5 proof", ""},
	"1.234,50":                 {"", "1234.5 proof"},
	"1\u00a0234 567,5":         {"", "1234567.5 proof"},
	"1’234.50":                 {"1234.5 proof", ""},
	"1,23,456":                 {"123456 proof", ""},
	"1,234,56":                 {"", ""},
	"1,23,456,789":             {"", ""},
	"1,234":                    {"1234 ambiguous", "1.234 ambiguous"},
	"0.125":                    {"0.125 proof", ""},
	"1234.567":                 {"1234.567 proof", ""},
	".5":                       {"0.5 proof", ""},
	"(45.00)":                  {"-45 proof", ""},
	"($45)":                    {"-45 $", "-45 $"},
	"$ (45)":                   {"-45 $", "-45 $"},
	"(45":                      {"", ""},
	"45-":                      {"-45", "-45"},
	"CHF 45.-":                 {"45 CHF", "45 CHF"},
	"−45":                      {"-45", "-45"},
	"--45":                     {"", ""},
	"+5":                       {"5", "5"},
	"1.5E+03":                  {"1500 proof", ""},
	"1e-05":                    {"0.00001", "0.00001"},
	"1e999":                    {"", ""},
	"1.200,00 €":               {"", "1200 € proof"},
	"NT$300":                   {"300 NT$", "300 NT$"},
	"руб.500":                  {"500 руб.", "500 руб."},
	"Rs.500":                   {"500 Rs.", "500 Rs."},
	"$ -":                      {"0 $", "0 $"},
	"300円":                     {"300 円", "300 円"},
	"１２３":                      {"123", "123"},
	"12.5%":                    {"0.125 % proof", ""},
	"'-18.50":                  {"-18.5 proof", ""},
	"'95":                      {"", ""},
	"6.40 DR":                  {"-6.4 proof", ""},
	"$2,150.00CR":              {"2150 $ proof", ""},
	"900 Dr.":                  {"-900", "-900"},
	"DR 6,40":                  {"", "-6.4 proof"},
	"-5 CR":                    {"", ""},
	"4DR":                      {"", ""},
	"CR 2032":                  {"", ""},
	"12 Elm Dr":                {"", ""},
	"9 kg":                     {"", ""},
	"CAD101":                   {"", ""},
	"USD-12":                   {"", ""},
	"TOP 10":                   {"", ""},
	"1-2":                      {"", ""},
	"1.10.2":                   {"", ""},
	"00123":                    {"123 code", "123 code"},
	"+886912345678":            {"886912345678 code", "886912345678 code"},
	"4111111111111111":         {"4111111111111111 code", "4111111111111111 code"},
	"192.168.100.200":          {"", "192168100200 code"},
	"0.1234567890123456789012": {"0.123456789012345679 proof", ""},
}

func TestParseNumber(t *testing.T) {
	for text, want := range numbers {
		for i, mark := range []scalar.Mark{scalar.Point, scalar.Comma} {
			got := ""
			if n, ok := scalar.ParseNumber(text, mark); ok {
				got = strings.TrimSpace(string(n.Append(nil))+" "+n.Unit) + evidenceNames[n.Evidence]
				if n.Shape == scalar.Code {
					got += " code"
				}
			}
			if got != want[i] {
				t.Errorf("%q with mark %c = %q, want %q", text, mark, got, want[i])
			}
		}
	}
}

// moments maps a spelling to its reading when the day comes first.
var moments = map[string]string{
	"2026-01-31":                        "2026-01-31",
	"2026/1/31":                         "2026-01-31",
	"2026. 1. 31.":                      "2026-01-31",
	"2026年1月31日":                        "2026-01-31",
	"2024-02-29":                        "2024-02-29",
	"1900-02-29":                        "",
	"2026-02-30":                        "",
	"2026-01":                           "",
	"31/01/2026":                        "2026-01-31 proof",
	"1/31/26":                           "",
	"03/04/29":                          "2029-04-03 ambiguous",
	"04-04-30":                          "1930-04-04",
	"03.04.2026":                        "2026-04-03",
	"1.2.10":                            "",
	"31-Jan-26":                         "2026-01-31",
	"31JAN2026":                         "2026-01-31",
	"12MAR45":                           "",
	"3. März 2026":                      "2026-03-03",
	"1st of May 2026":                   "2026-05-01",
	"Saturday, January 31st, 2026":      "2026-01-31",
	"MARCH1":                            "",
	"Jan 2026":                          "",
	"2026-01-31 8:30:15 PM":             "2026-01-31T20:30:15",
	"Jan 31, 2026 at 12:05\u202fAM":     "2026-01-31T00:05:00",
	"2026/1/31 下午 03:00:00":             "2026-01-31T15:00:00",
	"1969-12-31T23:59:59.1234567Z":      "1969-12-31T23:59:59.123456 0s",
	"2026-01-31T08:30:00+05:30":         "2026-01-31T08:30:00 5h30m0s",
	"Sat, 31 Jan 2026 08:30:00 -0500":   "2026-01-31T08:30:00 -5h0m0s",
	"2026-01-31 08:30:00.5 +0000 UTC":   "2026-01-31T08:30:00.500 0s",
	"2026-01-31 25:00":                  "",
	"2026-01-31 08:30 and then a while": "",
	"Thu Jan 15 2026 09:12:40 GMT-0500 (Eastern Standard Time)": "2026-01-15T09:12:40 -5h0m0s",
	"Thu Jan 15 09:12:40 EST 2026":                              "2026-01-15T09:12:40 -5h0m0s",
	"Thu Jan  8 09:12:40 2026":                                  "2026-01-08T09:12:40",
	"Thu Jan 15 09:12:40 +0000 2026":                            "2026-01-15T09:12:40 0s",
	"Jan 15 09:12:40":                                           "",
	"2026-07-15 03:30 PM PDT":                                   "2026-07-15T15:30:00 -7h0m0s",
	"2026-01-15 15:30 US/Eastern":                               "2026-01-15T15:30:00",
	"2026-01-15T15:30+01:00[Europe/Paris]":                      "2026-01-15T15:30:00 1h0m0s",
	"2026-01-15 15:30 TBD":                                      "",
	"2026-01-15 15:30 in/out":                                   "",
	"21 augusti 2026":                                           "2026-08-21",
	"3 października 2026 r.":                                    "2026-10-03",
	"16. ledna 2026":                                            "2026-01-16",
	"16. tammikuuta 2026":                                       "2026-01-16",
	"16 января 2026 г.":                                         "2026-01-16",
	"16 ΙΑΝΟΥΑΡΙΟΥ 2026":                                        "2026-01-16",
	"16 MAYIS 2026":                                             "2026-05-16",
	"16 d’abril de 2026":                                        "2026-04-16",
	"16 fevrier 2026":                                           "2026-02-16",
	"16. siječnja 2026.":                                        "2026-01-16",
	"2026. január 16.":                                          "2026-01-16",
	"2026. jan. 16.":                                            "2026-01-16",
	"2026 m. sausio 16 d.":                                      "2026-01-16",
	"2026. gada 16. janvāris":                                   "2026-01-16",
	"Freitag, 16. Januar 2026":                                  "2026-01-16",
	"16 ม.ค. 2026":                                              "2026-01-16",
	"16.01.2026.":                                               "2026-01-16",
	"令和8年1月13日":                                                 "2026-01-13",
	"令和元年5月1日":                                                  "2019-05-01",
	"平成32年1月1日":                                                 "",
	"民國115年1月5日":                                                "2026-01-05",
	"115年1月5日":                                                  "2026-01-05",
	"R08.01.13":                                                 "",
	"115/01/05":                                                 "",
	"20260128":                                                  "",
	"1:32.481":                                                  "00:01:32.481",
	"8:30":                                                      "08:30:00",
	"8pm":                                                       "20:00:00",
	"13:00 PM":                                                  "",
	"16:9":                                                      "",
	"37:30:00":                                                  "37:30:00",
	"-0:15":                                                     "-00:15:00",
}

func spell(m scalar.Moment) string {
	if m.Type == scalar.Date {
		m.Micros /= scalar.Day
	}
	return string(scalar.AppendTemporal(nil, m.Type, m.Micros))
}

func TestParseMoment(t *testing.T) {
	for text, want := range moments {
		got := ""
		if m, ok := scalar.ParseMoment(text, scalar.DayFirst); ok {
			if got = spell(m) + evidenceNames[m.Evidence]; m.Zoned {
				got += " " + (time.Duration(m.Offset) * time.Second).String()
			}
		}
		if got != want {
			t.Errorf("%q = %q, want %q", text, got, want)
		}
	}
}

func TestEveryDayAgreesWithPackageTime(t *testing.T) {
	for day := time.Date(1895, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() < 2105; day = day.AddDate(0, 0, 1) {
		if m, ok := scalar.ParseMoment(day.Format(time.DateOnly), scalar.DayFirst); !ok || m.Micros != day.UnixMicro() {
			t.Fatalf("%v read as %v, %v", day, m, ok)
		}
	}
}

// FuzzParse checks numbers and moments against their own evidence, their own
// spelling and the standard library.
func FuzzParse(f *testing.F) {
	for text := range numbers {
		f.Add(text)
	}
	for text := range moments {
		f.Add(text)
	}
	for _, text := range []string{"7", "-7", "-0", "-1.50", "0", "0.5", "12345678", "1234.567", "1.234", "12.", "1.2.3", "TRUE", "No", "yes", "False", "TBD", "0a"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = scalar.Trim(text)
		checkNumber(t, text)
		checkMoment(t, text)
		for n := range scalar.MinutesSeconds + 1 {
			if m, ok := n.ParseMoment(text, scalar.DayFirst); ok {
				checkSpelling(t, text, m)
			}
		}
		if p, ok := scalar.ParsePeriod(text); ok && p.First > p.Last {
			t.Errorf("%q is the period %+v", text, p)
		}
		if n, ok := scalar.ParseQuantity(text, scalar.Point); ok && scalar.IsMeasure(n.Unit) && !strings.HasSuffix(text, n.Unit) {
			t.Errorf("%q has the unit %q", text, n.Unit)
		}
		if _, after, ok := scalar.FirstNumber(text, scalar.Point); ok && !strings.HasSuffix(text, after) {
			t.Errorf("%q goes on with %q", text, after)
		}
	})
}

func checkNumber(t *testing.T, text string) {
	n, ok := scalar.ParseNumber(text, scalar.Point)
	word := strings.ToLower(text)
	if value, ok := scalar.ParseBool(text); value != (word == "true" || word == "yes") || ok != (value || word == "false" || word == "no") {
		t.Errorf("%q is the boolean %v, %v", text, value, ok)
	}
	if !ok {
		return
	}
	other, otherOK := scalar.ParseNumber(text, scalar.Comma)
	if n.Shape != scalar.Code && otherOK == (n.Evidence == scalar.Proof) || n.Evidence == scalar.Neutral && otherOK && other != n {
		t.Errorf("%q is %+v under the point and %+v, %v under the comma", text, n, other, otherOK)
	}
	got, ok := new(big.Rat).SetString(string(n.Append(nil)))
	if !ok {
		t.Fatalf("%q is spelled %q", text, n.Append(nil))
	}
	if want, err := strconv.ParseFloat(text, 64); err == nil {
		if f, _ := got.Float64(); math.Abs(f-want) > 1e-15*math.Abs(want)+math.SmallestNonzeroFloat64 {
			t.Errorf("%q = %v, want %v", text, f, want)
		}
	}
}

func checkMoment(t *testing.T, text string) {
	m, ok := scalar.ParseMoment(text, scalar.DayFirst)
	if !ok {
		return
	}
	other, otherOK := scalar.ParseMoment(text, scalar.MonthFirst)
	if otherOK == (m.Evidence == scalar.Proof) || otherOK && (other == m) != (m.Evidence == scalar.Neutral) {
		t.Errorf("%q is %+v day first and %+v, %v month first", text, m, other, otherOK)
	}
	checkSpelling(t, text, m)
}

func checkSpelling(t *testing.T, text string, m scalar.Moment) {
	if again, ok := scalar.ParseMoment(spell(m), scalar.MonthFirst); !ok || again.Micros != m.Micros {
		t.Errorf("%q is spelled %q, which reads as %+v, %v", text, spell(m), again, ok)
	}
}
