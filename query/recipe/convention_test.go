package recipe_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// file returns a file with a separator, and the given cells in its column V.
func file(separator string, cells ...string) string {
	text := "ID" + separator + "V\n"
	for i, cell := range cells {
		text += fmt.Sprintf("r%d%s%q\n", i, separator, cell)
	}
	return text
}

func TestAmbiguousCellsInAStack(t *testing.T) {
	const (
		largest   = `{"aggregates": [{"fn": "max", "column": "V"}]}`
		noNumbers = "type_mismatch…Its numbers are ambiguous: one of its tables"
		noDates   = "type_mismatch…Its dates are ambiguous: one of its tables"
	)
	manyDates := strings.Fields(strings.Repeat("01/13/2026 ", 9))
	for name, c := range map[string]struct {
		files []string
		wants []string
	}{
		"a guess that a sibling disproves":   {[]string{file(",", "1,500"), file(",", "1,25")}, []string{"[[1.5]]", "with a decimal comma, like the others"}},
		"the same, with a point":             {[]string{file(",", "1.500"), file(",", "1,25")}, []string{"[[1500]]"}},
		"a guess that a sibling proves":      {[]string{file(",", "1,500"), file(",", "1.25")}, []string{"[[1500]]", `"notes":[]`}},
		"a guess that nothing disproves":     {[]string{file(",", "1,500"), file(";", "7")}, []string{"[[1500]]"}},
		"a guess against another program":    {[]string{file(",", "1,500"), file(";", "1,25")}, []string{noNumbers}},
		"a sibling outweighs that program":   {[]string{file(",", "1,500"), file(",", "2.5"), file(";", "1,25")}, []string{"[[1500]]"}},
		"siblings that contradict":           {[]string{file(",", "1,500"), file(",", "2.5"), file(",", "1,25")}, []string{noNumbers}},
		"a guess with a total row":           {[]string{file(",", "1,500", "2,250") + "Total,\"3,750\"", file(",", "1,25")}, []string{noNumbers}},
		"a guess with too many cells":        {[]string{file(",", strings.Fields(strings.Repeat("1,500 ", 300))...), file(",", "1,25")}, []string{noNumbers}},
		"a guess is no proof":                {[]string{file(";", "1.500"), file(",", "1.250")}, []string{noNumbers}},
		"text that a sibling settles":        {[]string{file(";", "1.500"), file(";", "1,25")}, []string{"[[1500]]", "!kept as text"}},
		"text against another program":       {[]string{file(";", "1.500"), file(",", "1.25", "2", "3", "4", "5", "6")}, []string{noNumbers}},
		"proof in another column":            {[]string{"ID;V;W\na;1.500;1", "ID;V;W\nb;7;1,25"}, []string{"[[1500]]"}},
		"a guess and another column":         {[]string{"ID,V,W\na,1.500,1", "ID,V,W\nb,7,\"1,25\""}, []string{"[[1500]]"}},
		"each file proves its own":           {[]string{file(",", "1.5", "1,500"), file(";", "1,5", "1.600")}, []string{"[[1600]]", `"notes":[]`}},
		"dates that a sibling settles":       {[]string{file(",", "03/04/2026"), file(",", "13/01/2026")}, []string{"2026-04-03", "day first, like the others", "!kept as text"}},
		"dates against another program":      {[]string{file(";", "03/04/2026"), file(",", manyDates...)}, []string{noDates}},
		"dates whose siblings contradict":    {[]string{file(",", "03/04/2026"), file(",", "13/01/2026"), file(",", manyDates...)}, []string{noDates}},
		"dates among words prove their own":  {[]string{file(",", "03/04/2026", "13/01/2026", "TBD"), file(",", manyDates...)}, []string{"2026-04-03"}},
		"a year that may come first":         {[]string{file(",", "26/01/05", "26/01/09"), file(",", "2026-01-20")}, []string{noDates}},
		"a sibling puts the day first":       {[]string{file(",", "26/01/05", "26/01/09"), file(",", "13/01/2001")}, []string{"2009-01-26"}},
		"credits with opposite signs":        {[]string{file(",", "5.00 DR", "7.00 CR"), file(",", "3.00", "4.00 CR")}, []string{"type_mismatch…Its tables disagree…credits"}},
		"years in two centuries":             {[]string{file(",", "12/31/28", "06/30/35"), file(",", "01/15/36")}, []string{"type_mismatch…Its tables disagree…2030"}},
		"minutes or hours":                   {[]string{file(",", "41:30", "1:02:03"), file(",", "39:10", "45:00")}, []string{"type_mismatch…Its times are ambiguous"}},
		"minutes, and times in full":         {[]string{file(",", "41:30", "1:02:03"), file(",", "1:10:07")}, []string{"01:10:07"}},
		"a zone for each table":              {[]string{file(",", "2026-01-05T10:00+01:00"), file(",", "2026-01-05 10:00 PST")}, []string{"different time zones"}},
		"one zone in two spellings":          {[]string{file(",", "2026-01-05T10:00Z"), file(",", "2026-01-05T11:00+00:00"), file(",", "2026-01-05 09:00")}, []string{`"notes":[]`}},
		"only one table in UTC":              {[]string{file(",", "2026-01-05 10:00 EST", "2026-01-05 10:00 PST"), file(",", "2026-01-05 10:00 EST")}, []string{"may be hours apart"}},
		"dates that contradict in their own": {[]string{file(",", "03/04/2026", "13/01/2026", "01/13/2026"), file(",", manyDates...)}, []string{noDates}},
	} {
		t.Run(name, func(t *testing.T) {
			from, others := inputs{}, []string(nil)
			for i, text := range c.files {
				name := string(rune('a' + i))
				from[name], others = tooltest.CSV(t, name+".csv", text), append(others, `{"input": "`+name+`"}`)
			}
			made := prepare(`{"stack": {"tables": [`+strings.Join(others[1:], ",")+`]}}`, from)
			described := tooltest.Call(t, tooltest.Must(query.Tools(made, query.ToolConfig{Name: "made", WhenToUse: "Always."}))[1], `{}`)
			tooltest.Expect(t, ask(t.Context(), made, largest)+described, c.wants...)
		})
	}
}

func TestAGuessStaysOneUntilALocaleIsSet(t *testing.T) {
	const sum = `{"aggregates": [{"fn": "sum", "column": "V"}]}`
	for locale, want := range map[string]string{"": "Its numbers are ambiguous", "en-US": "[[2501.25]]"} {
		a := tooltest.Must(source.Open(t.Context(), source.Bytes("a.csv", []byte(file(",", "1,500"))), &source.Options{Locale: locale}))
		if err := a.Replace(t.Context(), source.Bytes("a.csv", []byte(file(",", "2,500")))); err != nil {
			t.Fatal(err)
		}
		tooltest.Expect(t, ask(t.Context(), prepare(stackB, inputs{"a": a, "b": tooltest.CSV(t, "b.csv", file(";", "1,25"))}), sum), want)
		_ = a.Close()
	}
}

func TestAGuessIsNotReadAgainAfterAStep(t *testing.T) {
	made := prepare(`{"derive": [{"as": "W", "fn": "multiply", "of": ["V", 2]}]}, {"keep": ["ID", "W"]}, {"rename": {"W": "V"}}, `+stackB,
		inputs{"a": tooltest.CSV(t, "a.csv", file(",", "1,500")), "b": tooltest.CSV(t, "b.csv", file(",", "1,25"))})
	tooltest.Expect(t, ask(t.Context(), made, `{"aggregates": [{"fn": "sum", "column": "V"}]}`), "Its numbers are ambiguous")
}

func TestTabsThatContradictLeaveAThirdAmbiguous(t *testing.T) {
	book := tooltest.Book(t, tabular.Info{Name: "in.xlsx"}, tooltest.Tab{Name: "Jan", CSV: file(";", "1,25", "1", "2", "3")},
		tooltest.Tab{Name: "Feb", CSV: file(";", "1.25", "4", "5")}, tooltest.Tab{Name: "Mar", CSV: file(";", "1.500")})
	tooltest.Expect(t, ask(t.Context(), book, `{"table": "All tabs", "aggregates": [{"fn": "sum", "column": "V"}]}`), "Its numbers are ambiguous")
}
