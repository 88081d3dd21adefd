package tabular_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
)

// tabsOf reads tabs that are written as "Name: header; row; row".
func tabsOf(t *testing.T, tabs ...string) *tabular.Dataset {
	t.Helper()
	list := make([]tooltest.Tab, len(tabs))
	for i, text := range tabs {
		name, rows, _ := strings.Cut(text, ": ")
		list[i] = tooltest.Tab{Name: name, CSV: strings.ReplaceAll(rows, "; ", "\n") + "\n"}
	}
	return tooltest.Book(t, tabular.Info{Name: "book.xlsx"}, list...)
}

// spell writes a table as tabsOf reads it, with each column's type and unit.
func spell(table *tabular.Table) string {
	var header []string
	for _, c := range table.Columns() {
		header = append(header, strings.TrimSpace(strings.TrimSuffix(c.Name()+" "+c.Type().String(), " text")+" "+c.Unit()))
	}
	lines := []string{strings.Join(header, ",")}
	for row := range table.Len() {
		var cells []string
		for _, v := range table.Row(row) {
			cells = append(cells, v.String())
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return table.Name() + ": " + strings.Join(lines, "; ")
}

func askTool(t *testing.T, from tabular.Provider, caller, args string) string {
	t.Helper()
	tools := tooltest.Must(query.Tools(from, query.ToolConfig{Name: "book", WhenToUse: "Always."}))
	ctx := tooltest.As(t.Context(), caller)
	answer, err := tools[0].Call(ctx, []byte(args))
	described, _ := tools[1].Call(ctx, []byte(`{}`))
	return fmt.Sprintln(answer.Text, err, described.Text, tools[0].Description(ctx))
}

func TestWhichTabsAreCombined(t *testing.T) {
	const h = ": Item,Qty,Amount; "
	north, south, east := "North"+h+"Nut,3,10.25; Bolt,4,20", "South"+h+"Nut,5,31; Bolt,9,42.5", "East"+h+"Pin,17,7"
	jan, feb, mar := "Jan"+h+"Nut,3,10.25; Bolt,4,20", "Feb"+h+"Nut,5,31; Bolt,9,42.5", "Mar"+h+"Pin,17,7"
	for name, c := range map[string]struct {
		tabs []string
		want string // the tabs of each combined table
	}{
		"three alike":               {[]string{north, south, east}, "All tabs: North South East"},
		"two alike":                 {[]string{north, south}, ""},
		"two months":                {[]string{jan, feb, "Notes: Topic,Text; a,b"}, "All tabs: Jan Feb"},
		"two years":                 {[]string{"Sales FY2025" + h + "Nut,1,2", "Sales FY2026" + h + "Nut,3,4"}, "All tabs: Sales FY2025 Sales FY2026"},
		"another order and case":    {[]string{north, south, "East: AMOUNT,item,Qty; 7,Pin,17"}, "All tabs: North South East"},
		"months that are the same":  {[]string{jan, "Feb" + jan[3:], "Mar" + jan[3:]}, "All tabs: Jan Feb Mar"},
		"a month that adds up":      {[]string{jan, feb, "Mar" + h + "Nut,8,41.25; Bolt,13,62.5"}, "All tabs: Jan Feb Mar"},
		"named as a summary":        {[]string{"Summary" + h + "Nut,1,1", jan, feb}, "All tabs: Jan Feb"},
		"all named totals":          {[]string{"Jan totals" + jan[3:], "Feb totals" + feb[3:]}, "All tabs: Jan totals Feb totals"},
		"a sum":                     {[]string{"UK" + h + "Nut,8,41.25; Bolt,13,62.5; Pin,17,7", north, south, east}, "All tabs: North South East"},
		"a sum of round numbers":    {[]string{"A: Item,Qty; Nut,1; Bolt,2", "B: Item,Qty; Nut,3; Bolt,4", "Both: Item,Qty; Nut,4; Bolt,6"}, "All tabs: A B"},
		"a sum by tab":              {[]string{"A: Item,Qty; Nut,10", "B: Item,Qty; Bolt,30", "Both: Item,Qty; A,10; B,30"}, "All tabs: A B"},
		"a sum by chance":           {[]string{"A: Item,Qty; Nut,100", "B: Item,Qty; Nut,200", "C: Item,Qty; Nut,300"}, "All tabs: A B C"},
		"a quarter among months":    {[]string{jan, feb, mar, "Q1" + h + "Nut,8,41.25; Bolt,13,62.5; Pin,17,7", "Apr" + h + "Nut,2,9"}, "All tabs: Jan Feb Mar Apr"},
		"a quarter that is behind":  {[]string{jan, feb, "Q1" + h + "Nut,1,2"}, "All tabs: Jan Feb"},
		"a year before the months":  {[]string{"2025" + h + "Nut,1,2", "Jan 2026" + jan[3:], "Feb 2026" + feb[3:]}, "All tabs: 2025 Jan 2026 Feb 2026"},
		"a subtotal":                {[]string{north, south, "Mainland" + h + "Nut,8,41.25; Bolt,13,62.5", east}, "All tabs: North South East"},
		"kinds of leave":            {[]string{"Annual" + north[5:], "Sick" + south[5:], "Grand jury" + east[4:]}, "All tabs: Annual Sick Grand jury"},
		"lettered plans":            {[]string{"Plan A" + north[5:], "Plan B" + south[5:], "Plan C" + east[4:]}, ""},
		"all rows again":            {[]string{"Data" + h + "Nut,3,10.25; Bolt,4,20; Nut,5,31; Bolt,9,42.5; Pin,17,7", north, south, east}, "All tabs: North South East"},
		"some rows again":           {[]string{jan, feb, mar, "Unpaid" + h + "Bolt,4,20; Pin,17,7"}, "All tabs: Jan Feb Mar"},
		"a copy":                    {[]string{jan, feb, "Feb (2)" + feb[3:]}, "All tabs: Jan Feb"},
		"an edited copy":            {[]string{jan, feb, "Copy of Feb" + h + "Nut,6,31"}, "All tabs: Jan Feb"},
		"extracts of one list":      {[]string{north, "Mine" + north[5:], "Ours" + north[5:]}, ""},
		"budget and actual":         {[]string{"Budget" + north[5:], "Actual" + south[5:], "Forecast" + east[4:]}, ""},
		"a budget for each month":   {[]string{"Budget Jan" + jan[3:], "Budget Feb" + feb[3:]}, "All tabs: Budget Jan Budget Feb"},
		"a budget among months":     {[]string{jan, feb, "Budget" + east[4:]}, "All tabs: Jan Feb"},
		"an average among months":   {[]string{jan, feb, "Average" + east[4:]}, "All tabs: Jan Feb"},
		"a shop named Target":       {[]string{north, south, "Target" + east[4:]}, "All tabs: North South Target"},
		"some of a month again":     {[]string{"Jan unpaid" + jan[3:], jan, feb}, "All tabs: Jan Feb"},
		"a month spelled twice":     {[]string{jan, feb, "February" + feb[3:]}, "All tabs: Jan Feb"},
		"a run of months":           {[]string{jan, feb, "Jan-Feb" + h + "Nut,8,41.25; Bolt,13,62.5"}, "All tabs: Jan Feb"},
		"regions with like months":  {[]string{"North Jan" + jan[3:], "South Jan" + jan[3:]}, "All tabs: North Jan South Jan"},
		"a revised month":           {[]string{jan, feb, "Feb revised" + mar[3:]}, ""},
		"a draft of a month":        {[]string{jan, feb, "Feb draft" + mar[3:]}, "All tabs: Jan Feb"},
		"a month with only a total": {[]string{jan, feb, "Mar" + h + "Total,,0"}, "All tabs: Jan Feb"},
		"a month with more":         {[]string{jan, feb, "Mar: Item,Qty,Amount,Note; Pin,1,2,late"}, "All tabs: Jan Feb Mar"},
		"two sets": {
			[]string{jan, feb, "2025: Name,Pay; Al,5", "2026: Name,Pay; Al,6"}, "All tabs like Jan: Jan Feb | All tabs like 2025: 2025 2026",
		},
		"a tab of that name": {[]string{jan, feb, "All tabs: Topic,Text; a,b"}, "All tabs like Jan: Jan Feb"},
	} {
		book := tabsOf(t, c.tabs...)
		var got []string
		for _, table := range book.Combined() {
			text, last := table.Name()+":", ""
			for row := range table.Len() {
				if tab := table.Row(row)[0].String(); tab != last {
					text, last = text+" "+tab, tab
				}
			}
			if got = append(got, text); book.Table(table.Name()) != table {
				t.Errorf("%s: Table does not find %q", name, table.Name())
			}
		}
		if strings.Join(got, " | ") != c.want || len(book.Tables()) != len(c.tabs) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAColumnHasOneTypeInAllTabs(t *testing.T) {
	const many = "; a,1; b,2; c,3; d,4; e,5"
	for _, c := range [][3]string{
		{"a,1; b,2", "c,0.125", "V number; Jan,a,1; Jan,b,2; Feb,c,0.125"},
		{"a,999999999", "c,0.5", "V number; Jan,a,999999999; Feb,c,0.5"},
		{"a,$1", "b,2", "V number $; Jan,a,1; Feb,b,2"},
		{"a,$1", "b,€2", "V; Jan,a,1 $; Feb,b,2 €"},
		{"a,", "b,2", "V number; Jan,a,; Feb,b,2"},
		{many[2:], "f,TBD", "V number; Jan,a,1; Jan,b,2; Jan,c,3; Jan,d,4; Jan,e,5; Feb,f,TBD"},
		{"a,7; b,8", "c,007; d,010", "V; Jan,a,7; Jan,b,8; Feb,c,007; Feb,d,010"},
		{"a,7; b,8", "c,red; d,blue", "V; Jan,a,7; Jan,b,8; Feb,c,red; Feb,d,blue"},
		{"a,2026-01-31", "b,2026-02-01 08:30", "V datetime; Jan,a,2026-01-31T00:00:00; Feb,b,2026-02-01T08:30:00"},
		{"a,31/01/2026", "b,03/02/2026; c,04/05/2026", "V date; Jan,a,2026-01-31; Feb,b,2026-02-03; Feb,c,2026-05-04"},
	} {
		got := spell(tabsOf(t, "Jan: K,V; "+c[0], "Feb: K,V; "+c[1]).Table(tabular.AllTabs))
		if want := "All tabs: Tab,K," + c[2]; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestToolsOfferAllTabs(t *testing.T) {
	const h = ": Vendor,Amount,Cost; "
	book := tabsOf(t, "Jan"+h+"Acme,10,1; Bolt,25,2", "Feb"+h+"Acme,20,3", "Total"+h+"Acme,30,4", "Mar: Vendor,Amt,Cost; Acme,5,1")
	tooltest.Expect(t, askTool(t, book, "", `{"table":"all tabs","group_by":["Vendor"],"aggregates":[{"fn":"sum","column":"Amount"}]}`),
		`[["Acme",30],["Bolt",25]]`, `\"Total\", which is named as a summary; \"Mar\", which has other columns`, `"name":"All tabs"`, `Table "All tabs": "Tab" text`)
	tooltest.Expect(t, askTool(t, book, "", `{"table":"All tabs","where":{"column":"Vendor","op":"eq","value":"Acme"}}`), `"row_numbers":[2,2]`)
	tooltest.Expect(t, askTool(t, tabsOf(t, "US"+h+"a,$1,1", "UK"+h+"a,£2,1", "EU"+h+"a,€3,1"), "", `{"table":"All tabs","aggregates":[{"fn":"sum","column":"Amount"}]}`),
		"different units", `!"rows"`)

	config := tooltest.Must(lookup.ReadColumns(t.Context(), book, lookup.Config{Name: "paid", Description: "Paid.", Tab: tabular.AllTabs, Filterable: []string{"Vendor"}}))
	found := tooltest.Call(t, tooltest.Must(lookup.New(t.Context(), book, config)).Tool, `{"filter":{"column":"Vendor","op":"eq","value":"Acme"}}`)
	tooltest.Expect(t, found, `"Jan"…"Feb"`)
}

func TestAllTabsNotesTabsThatMayNotBelong(t *testing.T) {
	const h = ": Vendor,Amount; "
	for tab, want := range map[string]string{
		"Mar: Acme,5; Bolt,6; Cog,7": `may be too low`,
		"Mar: Supplier,Paid; Acme,5": `may be too low`,
		"Misc" + h + "Cog,7":         `includes \"Misc\"`,
		"Feb late" + h + "Cog,7":     `includes \"Feb late\"`,
		"Mar" + h + "Cog,7":          `"notes":[]`,
	} {
		book := tabsOf(t, "Jan"+h+"Acme,10; Bolt,25", "Feb"+h+"Acme,20", tab)
		tooltest.Expect(t, askTool(t, book, "", `{"table":"All tabs"}`), want)
	}
}

func TestAViewOfAllTabsMindsTheLayoutOfEachTab(t *testing.T) {
	const plain = ": Customer,Amount,Cost,Note; ann,1,5,x; bob,2,5,y"
	for _, c := range []struct {
		rule tabular.Rule
		tabs []string
	}{
		{scoped("All tabs", "Customer"), []string{"Jan" + plain, "Feb: Customer,Amount,Cost,,Note; ann,1,5,,Secret; bob,2,5,,y"}},
		{open("All tabs", "Cost"), []string{"Jan" + plain, "Feb: Customer,Amount,Cost,Note,; ann,1,5,x,Secret; bob,2,5,y,z"}},
		{scoped("All tabs", "Customer"), []string{
			"Jan: Item,Customer,Amount; Tools,,; nut,ann,1; pin,bob,2; Food,,; egg,ann,3; ham,bob,4",
			"Feb: Customer,Item,Amount; Secret group,,; ann,nut,1; bob,pin,2; Other group,,; ann,egg,3; bob,ham,4",
		}},
	} {
		view := tooltest.Must(tabular.NewView(tabsOf(t, c.tabs...), c.rule))
		tooltest.Expect(t, askTool(t, view, "ann", `{}`), `"ann",1`, "!Secret")
	}
}

func TestAViewReachesAllTabsOnlyByItsOwnRule(t *testing.T) {
	const h = ": Customer,Amount,Cost; "
	book := tabsOf(t, "Jan"+h+"ann,10,111; bob,25,222", "Feb"+h+"ann,20,333", "Mar"+h+"bob,7,444", "Secret summary"+h+"ann,30,4")
	view := func(rules ...tabular.Rule) tabular.Provider { return tooltest.Must(tabular.NewView(book, rules...)) }
	const all = `{"table":"All tabs"}`

	tooltest.Expect(t, askTool(t, view(open("Jan"), open("Feb"), open("Mar")), "ann", all), "unknown_table", `!"name":"All tabs"`)
	tooltest.Expect(t, askTool(t, view(open("All tabs")), "ann", `{}`), `["Mar","bob",7,444]`, "!Secret")
	tooltest.Expect(t, askTool(t, view(open("All tabs", "Tab")), "ann", all), `["bob",7,444]`, "!Jan", "!Secret")
	tooltest.Expect(t, askTool(t, view(scoped("All tabs", "Customer", "Cost")), "ann", all),
		`"rows":[["Jan","ann",10],["Feb","ann",20]]`, "!bob", "!Mar", "!111", "!Secret")
	tooltest.Expect(t, askTool(t, view(scoped("All tabs", "Tab")), "Feb", all), `"rows":[["Feb","ann",20,333]]`, "!Jan")

	for _, rule := range []tabular.Rule{open("Jan", "Cost"), scoped("Jan", "Customer")} {
		if _, err := view(open("All tabs"), rule).Dataset(tooltest.As(t.Context(), "ann")); !errors.Is(err, tabular.ErrDenied) {
			t.Errorf("All tabs shows what the rule for Jan holds back, and the error is %v", err)
		}
	}
}

func TestAllTabsCopiesOnlyTheCellsThatAreRead(t *testing.T) {
	const rows = 20_000
	var tabs []string
	for _, month := range strings.Fields("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec") {
		tabs = append(tabs, month+": Vendor,Amount,Day"+strings.Repeat("; Acme,12.5,2026-01-05; Bolt,7,2026-01-06", rows/2))
	}
	book := tabsOf(t, tabs...)
	allocated := func(f func()) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		f()
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	const bookkeeping, cells = 100 << 10, 12 * rows * (1 + 1 + 4 + 4)
	if bytes := allocated(func() { book.Combined() }); bytes > bookkeeping {
		t.Errorf("finding the tabs took %d bytes", bytes)
	}
	if bytes := allocated(func() { book.Table(tabular.AllTabs).Row(0) }); bytes > cells+bookkeeping {
		t.Errorf("reading cells of %d bytes took %d", cells, bytes)
	}
}
