package tabular_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/table/snapshot"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// copies returns a dataset as it was loaded, after a snapshot and after an export to Arrow.
func copies(t *testing.T, d *tabular.Dataset) map[string]*tabular.Dataset {
	data, _, err := snapshot.Snapshot{Dataset: d}.Encode(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	r := bytes.NewReader(data)
	all := map[string]*tabular.Dataset{"loaded": d, "stored": tooltest.Must(snapshot.Read(t.Context(), tooltest.Must(snapshot.ReadPreamble(r)), r)).Dataset}
	if tables := d.Tables(); len(tables) == 1 {
		all["exported"] = tabular.NewDataset(d.Info(), tooltest.Must(tabular.FromArrow(tables[0].Name(), tables[0].Arrow())))
	}
	return all
}

// outcome gives the sum of Amt that a caller gets under a rule, with its notes, and
// then all that they can see. If the call is denied, it gives the reason.
func outcome(t *testing.T, d *tabular.Dataset, rule tabular.Rule, caller string) string {
	rule.Table = d.Tables()[0].Name()
	view, ctx := tooltest.Must(tabular.NewView(d, rule)), tooltest.As(t.Context(), caller)
	dataset, err := view.Dataset(ctx)
	if err != nil {
		return err.Error()
	}
	table := dataset.Tables()[0]
	text := fmt.Sprintf("%s caption %q %q %q %q explained %d", seen(ctx, view), table.Title(), table.Details(), table.Notes(), table.ScaleNote(), len(table.Explain()))
	if totals := table.Totals(); totals != nil {
		text += " totals " + seen(ctx, tabular.NewDataset(tabular.Info{}, totals))
	}
	result, err := query.Run(ctx, view, query.Query{Aggregates: []query.Aggregate{query.Sum("Amt")}})
	if err != nil {
		return fmt.Sprint(err, text)
	}
	return fmt.Sprintf("sum=%s notes=%q %s", result.Rows[0][0], result.Notes, text)
}

func TestViewsOfAwkwardFiles(t *testing.T) {
	for _, c := range []struct {
		file, caller string
		wants        []string
	}{
		{"subtotal-formula.xlsx", "C-1", []string{"sum=30 ", "!totals"}},
		{"total-per-customer.csv", "C-1", []string{"sum=30 ", "!totals"}},
		{"id-on-first-row.csv", "C-1", []string{"sum=10 …too low", "!ink"}},
		{"id-na.csv", "NA", []string{"sum=10 notes=[]"}},
		{"id-na.csv", "N/A", []string{"sum= "}},
		{"ids-that-look-equal.csv", "1.1", []string{"sum=40 notes=[]"}},
		{"ids-that-look-equal.csv", "1.10", []string{"sum=60 notes=[]"}},
		{"ids-that-look-equal.csv", "2.10", []string{"sum= "}},
		{"sixteen-digit-ids.xlsx", "1234567890123460", []string{"sum= "}},
		{"short-row.csv", "C-1", []string{"sum=10 …too low"}},
		{"short-row.csv", "C-2", []string{"sum=90 notes=[]"}},
		{"long-row.csv", "C-1", []string{"sum=10 …too low"}},
		{"reworded-header.csv", "C-1", []string{"sum=10 …too low"}},
	} {
		for form, d := range copies(t, tooltest.Must(source.Load(t.Context(), source.File("testdata/views/"+c.file), nil))) {
			t.Run(c.file+"/"+c.caller+"/"+form, func(t *testing.T) {
				tooltest.Expect(t, outcome(t, d, scoped("", "Cust", "Cost"), c.caller), append(c.wants, "!777")...)
			})
		}
	}
}

func TestViewsOfAwkwardSheets(t *testing.T) {
	const (
		report = "Sales to Acme and others\n(in thousands of euros)\n\nCust,Item,Amt,Cost\nC-1,pen,10,700\nC-2,ink,20,70\nC-2,cup,35,7\nTotal,,65,777\n\nNote: Acme pays late.\n"
		parts  = "Item,Cust,Amt,Cost\nHardware,,,\npen,C-1,10,1\nink,C-2,20,2\ncup,C-2,25,2\nServices,,,\nfix,C-1,31,3\nfit,C-2,40,4\nmop,C-2,47,4\n"
		groups = "Region,Cust,Amt,Cost\nNorth,C-1,10,1\n,C-1,15,1\n,C-2,20,2\nSouth,C-2,31,3\n,C-1,42,4\n,C-2,50,5\nWest,C-2,61,3\n,C-2,72,4\n"
		second = "Cust,Item,Amt,Cost\nC-1,pen,10,1\nC-2,ink,20,2\nC-2,ink,21,2\nC-2,ink,22,2\nC-2,ink,23,2\n%s\nC-1,cup,777,30\nC-2,cup,3,30\nC-2,cup,4,30\nC-2,cup,5,31\n"
	)
	byCust, keepAll := scoped("", "Cust", "Cost"), &source.Options{HeaderRow: 1, Tables: map[string]source.TableOptions{"t": {KeepAllRows: true}}}
	showing := func(r tabular.Rule, columns ...string) tabular.Rule {
		r.Show = columns
		return r
	}
	ids := func(ids ...string) string {
		csv := "Cust;Amt;Cost\n"
		for i, id := range ids {
			csv += fmt.Sprintf("%s;%d;0\n", id, 1<<i)
		}
		return csv
	}
	for about, c := range map[string]struct {
		csv    string
		opts   *source.Options
		rule   tabular.Rule
		caller string
		wants  []string
	}{
		"a scoped caller gets only the scale": {report, nil, byCust, "C-1", []string{"sum=10 …in thousands", "!Acme", "!euros", "!totals", "explained 0"}},
		"hidden in total rows too":            {report, nil, open("", "Cost"), "", []string{"sum=65 ", "totals t|Cust|Item|Amt[Total  65]", "!777", "!Acme"}},
		"not shown in total rows either":      {report, nil, showing(open(""), "Amt"), "", []string{"totals t|Amt[65]", "!777"}},
		"an open table keeps its caption":     {report, nil, open(""), "", []string{"Sales to Acme…euros…pays late", "777", "!explained 0"}},

		"a total of one row":                         {"Cust,Item,Amt,Cost\nC-1,pen,10,1\nC-1,Total,10,1\nC-2,pen,5,1\nC-2,ink,6,2\nC-2,Total,11,3\n", nil, byCust, "C-1", []string{"sum=10 "}},
		"a total above its rows":                     {"Cust,Item,Amt,Cost\nC-1,Total,30,3\nC-1,pen,10,1\nC-1,ink,20,2\nC-2,Total,11,3\nC-2,pen,5,1\nC-2,ink,6,2\n", nil, byCust, "C-1", []string{"sum=30 "}},
		"an ID on the first row of a repeated group": {"Cust,Item,Amt,Cost\nC-1,pen,10,1\n,ink,21,2\nC-2,cup,35,3\n,pad,40,4\nC-1,mop,5,4\n,fan,8,4\n", nil, byCust, "C-1", []string{"sum=15 …too low"}},
		"an ID on the first row, not leading":        {"Item,Cust,Amt,Cost\npen,C-1,10,1\nink,,21,2\ncup,,35,3\npad,C-2,40,4\nmop,,5,4\n", nil, byCust, "C-1", []string{"sum=10 …too low"}},
		"a summary beside the table":                 {"Cust,Amt,Cost,,Best,Spend\nC-1,10,1,,C-2,777\nC-2,20,2,,C-1,10\nC-2,757,3,,,\n", nil, byCust, "C-1", []string{"sum=10 notes=[]", "!777"}},

		"a section":                        {parts, nil, byCust, "C-1", []string{"[pen C-1 10 Hardware][fix C-1 31 Services]"}},
		"a section from a hidden column":   {parts, nil, open("", "Item"), "", []string{"sum=173 ", "!Hardware", "!Section"}},
		"a section from an unshown column": {parts, nil, showing(open(""), "Amt", "Section"), "", []string{"sum=173 ", "!Hardware"}},
		"a section from the scope column":  {parts, nil, scoped("", "Item"), "pen", []string{"sum=10 ", "!Hardware"}},
		"the same, shown by name":          {parts, nil, showing(scoped("", "Item"), "Amt", "Section"), "pen", []string{"[10 Hardware]"}},
		"an ID that is a section label":    {parts, nil, scoped("", "Item"), "Hardware", []string{"sum= …too low"}},
		"a scope by section":               {parts, nil, scoped("", "Section"), "Hardware", []string{"denied…type the ID in each row"}},

		"a filled-down ID":               {groups, nil, scoped("", "Region"), "North", []string{"sum=10 …too low"}},
		"a label from another one's row": {groups, nil, byCust, "C-1", []string{"[North C-1 10][North C-1 15][ C-1 42]", "!South"}},

		"ragged rows of an open table":        {"Cust,Item,Amt,Cost\nC-1,pen,10,1\nC-1,20,777\nC-2,cup,30,3\nC-2,mop,31,3\n", nil, open("", "Cost"), "", []string{"sum=71 …too low", "!777"}},
		"a long row that ends empty":          {"Cust,Item,Cost,Amt\nC-1,pen,1,10\nC-1,ink, blue,777,\nC-2,cup,3,30\nC-2,mop,3,31\n", nil, byCust, "C-1", []string{"sum=10 …too low", "!777"}},
		"trailing separators":                 {"Cust,Item,Amt,Cost\nC-1,pen,10,1,\nC-1,mop,5,1\nC-1,20,777,\nC-2,cup,30,3,\nC-2,mop,31,3,\nC-2,fan,32,3,\n", nil, byCust, "C-1", []string{"sum=15 …too low", "!777"}},
		"ragged with no header":               {"C-1,pen,10,1\nC-1,20,777\nC-2,cup,30,3\n", &source.Options{HeaderRow: source.NoHeader}, scoped("", "Column A", "Column D"), "C-1", []string{"[C-1 pen 10]", "!777"}},
		"a short total row":                   {"Cust,Item,Amt,Cost\nC-1,pen,10,700\nC-2,ink,20,70\nC-2,cup,35,7\nTotal,65,777\n", nil, open("", "Cost"), "", []string{"!777"}},
		"a shifted ID":                        {"Item,Amt,Cust\npen,10,1\nink,2,1,2\ncup,30,2\nmop,31,2\n", nil, scoped("", "Cust"), "1", []string{"sum=10 ", "!ink"}},
		"its owner is told":                   {"Item,Amt,Cust\npen,10,1\nink,2,1,2\ncup,30,2\nmop,31,2\n", nil, scoped("", "Cust"), "2", []string{"sum=61 …too low"}},
		"a short row with nothing to hide":    {"Cust,Amt,Note\nC-1,10,a\nC-1,20\nC-2,35,b\nC-2,31,c\n", nil, scoped("", "Cust"), "C-1", []string{"sum=30 …wrong columns"}},
		"a reworded header kept as a row":     {fmt.Sprintf(second, "Client,Product,Our cost,Price"), keepAll, byCust, "C-1", []string{"denied: …row 7 …another header"}},
		"a partly reworded header":            {fmt.Sprintf(second, "Cust,Item,Our cost,Price"), nil, byCust, "C-1", []string{"!777"}},
		"a reworded header with a gap":        {fmt.Sprintf(second, "Client,,Our cost,Price"), nil, byCust, "C-1", []string{"!777"}},
		"a new customer's order is no header": {fmt.Sprintf(second, "Acme,gizmo,TBD,ask Bob"), keepAll, byCust, "C-1", []string{"sum=787 "}},

		"padded alike":          {ids("1.10", "2.20", "1.10"), nil, byCust, "1.10", []string{"sum=5 "}},
		"not padded as the ID":  {ids("1.10", "2.20", "1.10"), nil, byCust, "1.1", []string{"sum= "}},
		"whole and padded":      {ids("7", "7.0", "7", "8"), nil, byCust, "7", []string{"sum=5 "}},
		"with a sign":           {ids("7", "+7", "8", "9", "7"), nil, byCust, "+7", []string{"sum=2 "}},
		"not the signed one":    {ids("7", "+7", "8", "9", "7"), nil, byCust, "7", []string{"sum=17 "}},
		"with a decimal comma":  {ids("1,5", "1,50", "2,5", "1,5"), nil, byCust, "1,5", []string{"sum=9 "}},
		"with a thousands mark": {ids("1.040", "1040", "2,5", "1040"), nil, byCust, "1040", []string{"sum=10 "}},
		"with a unit":           {ids("5 kg", "5kg", "6 kg", "5 kg"), nil, byCust, "5 kg", []string{"sum=9 "}},
		"not its bare number":   {ids("5 kg", "5kg", "6 kg", "5 kg"), nil, byCust, "5", []string{"sum= "}},
		"a date as in JSON":     {ids("2026-01-31", "2026-02-01"), nil, byCust, "2026-01-31", []string{"sum=1 "}},
		"a date as typed":       {ids("31/01/2026", "30/01/2026"), nil, byCust, "31/01/2026", []string{"denied…tabular.Text"}},
		"a boolean as typed":    {ids("yes", "no", "yes"), nil, byCust, "yes", []string{"denied…tabular.Text"}},
		"too many amounts":      {"Cust,Amt,Cost\n" + strings.Repeat("$5,1,0\n$6,2,0\n", 2000), nil, byCust, "5", []string{"denied…tabular.Text"}},
	} {
		for form, d := range copies(t, tooltest.Must(source.Load(t.Context(), source.Bytes("t.csv", []byte(c.csv)), c.opts))) {
			t.Run(about+"/"+form, func(t *testing.T) { tooltest.Expect(t, outcome(t, d, c.rule, c.caller), c.wants...) })
		}
	}
}

func TestPossibleTotalsRestOnVisibleCellsAlone(t *testing.T) {
	const (
		costs  = "Cust,Item,Amt,Cost\nC-1,pen,%d,1234\nC-1,ink,%d,2345\nC-1,pad,%d,3456\nC-1,%s,%d,%d\n"
		others = "Cust,Item,Amt,Cost\nC-2,pen,1234,1\nC-2,ink,2345,1\nC-2,pad,%d,1\nC-1,mop,7035,1\n"
	)
	for about, c := range map[string]struct {
		sheets []string // which differ only in what is hidden
		want   string
	}{
		"hidden numbers add up":  {[]string{fmt.Sprintf(costs, 7, 9, 4, "mop", 5, 7035), fmt.Sprintf(costs, 7, 9, 4, "mop", 5, 7036)}, "notes=[]"},
		"visible numbers add up": {[]string{fmt.Sprintf(costs, 71, 92, 44, "mop", 207, 5), fmt.Sprintf(costs, 71, 92, 44, "mop", 207, 6)}, "may be a total"},
		"a visible label":        {[]string{fmt.Sprintf(costs, 7, 9, 4, "of which blue", 3, 5)}, "may be a total"},
		"a name is not a label":  {[]string{fmt.Sprintf(costs, 7, 9, 4, "Total Energies", 3, 5)}, "notes=[]"},
		"a label is hidden":      {[]string{"Cust,Amt,Cost\nC-1,12,a\nC-1,7,a\nC-1,50,a total\nC-1,3,b\n", "Cust,Amt,Cost\nC-1,12,a\nC-1,7,a\nC-1,50,c\nC-1,3,b\n"}, "notes=[]"},
		"others' numbers add up": {[]string{fmt.Sprintf(others, 3456), fmt.Sprintf(others, 3457)}, "notes=[]"},
	} {
		for _, rule := range []tabular.Rule{scoped("", "Cust", "Cost"), open("", "Cost")} {
			if rule.Open && strings.Contains(c.sheets[0], "C-2") {
				continue
			}
			first := outcome(t, tooltest.CSV(t, "t.csv", c.sheets[0]), rule, "C-1")
			if last := outcome(t, tooltest.CSV(t, "t.csv", c.sheets[len(c.sheets)-1]), rule, "C-1"); last != first || !strings.Contains(first, c.want) {
				t.Errorf("%s: want %q in both\n%s\n%s", about, c.want, first, last)
			}
		}
	}
}

func TestACallerIsToldOfARowThatWasTakenForATotal(t *testing.T) {
	d := tooltest.CSV(t, "t.csv", "Cust,Amt,Cost\nC-1,1234,517\nC-2,2345,829\nC-3,3456,113\nC-4,7035,1459\n")
	tooltest.Expect(t, outcome(t, d, scoped("", "Cust", "Cost"), "C-4"), "sum= …left out as a total")
	tooltest.Expect(t, outcome(t, d, scoped("", "Cust", "Cost"), "C-1"), "sum=1234 notes=[]")
}

func TestASecondHeaderInATableOfText(t *testing.T) {
	const (
		items    = "Cust,Item,Secret\nC-1,pen,late\nC-2,ink,rude\nC-2,pen,late\nC-3,ink,rude\n"
		contacts = "Cust,Name,Secret\nC-1,Ann Lee,ann@a.example\nC-2,Bo Ray,bo@b.example\nC-3,Cy Fox,cy@c.example\n"
		names    = "Cust,Item,Secret\nann,pen,late\nbob,ink,rude\nann,pen,late\nbob,ink,rude\n"
	)
	for about, c := range map[string]struct {
		csv    string
		header bool
	}{
		"common headings":             {items + "Client,Internal notes,Product\nC-1,owes us,cup\n", true},
		"in lower case":               {names + "client_id,notes,product\nann,owes us,cup\n", true},
		"words among codes":           {contacts + "Asiakas,Posti,Nimi\nC-1,di@d.example,Di Orr\n", true},
		"columns that change places":  {names + "Asiakas,Salaisuus,Tuote\nann,late,pen\nbob,rude,cup\n", true},
		"pasted twice":                {items + strings.Repeat("Client,Remarks,Product\nC-1,owes us,cup\n", 2), true},
		"one column of numbers stays": {"Cust,Item,Secret,Qty\nC-1,pen,late,1\nC-2,ink,rude,2\nC-2,pen,late,3\nC-3,ink,rude,4\nClient,Remarks,Product,Units\nC-1,owes us,cup,5\n", true},

		"a customer with no code":   {items + "Acme,gizmo,new here\nC-1,cup,late\n", false},
		"a new customer":            {names + "cyd,cup,kind\nann,pen,late\nbob,ink,rude\n", false},
		"missing details":           {contacts + "Walk-in,Front desk,no email\nC-1,Di Orr,di@d.example\n", false},
		"a department and a title":  {"Cust,Secret,Name\nSales,Sales Manager,Ann Lee\nLegal,Counsel,Bo Ray\nCustomer Service,Account Manager,Cy Fox\nSales,Clerk,Di Orr\n", false},
		"the same, with an address": {"Cust,Secret,Name,Mail\nSales,Clerk,Ann,a@x.example\nCustomer Service,Team Member,Cy,c@x.example\nSales,Cook,Di,d@x.example\n", false},
		"remarks in place of codes": {"Cust,Mail,Secret\nAnn,a@x.example,555-0101\nBo,b@x.example,555-0102\nCy,declined,unlisted\nDi,d@x.example,555-0103\n", false},
		"marks in place of codes":   {"Cust,Mail,Secret\nAnn,a@x.example,555-0101\nBo,b@x.example,555-0102\nCy,N/A,Unlisted\nDi,d@x.example,555-0103\n", false},
		"one phone or the other": {
			"Cust,Secret,Town,Phone,Mobile\nAnn,a,Ely,555-0101,\nBo,b,Hull,555-0102,\nCy,c,York,555-0103,\nDi,d,Bath,,555-0104\nEd,e,Ayr,,555-0105\n", false,
		},
		"a caller who types headings": {items + "C-9,Product,Notes\nC-1,cup,late\n", false},
	} {
		for _, rule := range []tabular.Rule{scoped("t", "Cust", "Secret"), open("t", "Secret")} {
			_, err := tooltest.Must(tabular.NewView(tooltest.CSV(t, "t.csv", c.csv), rule)).Dataset(tooltest.As(t.Context(), "C-1"))
			if denied := strings.Contains(fmt.Sprint(err), "another header"); denied != c.header {
				t.Errorf("%s, open %v: got %v", about, rule.Open, err)
			}
		}
	}
}

func TestRowNumbersDoNotCountWithheldRows(t *testing.T) {
	ask := func(staff int, rules ...tabular.Rule) (all string) {
		csv := "Name,Pay\n" + strings.Repeat("Ann,5\n", staff) + "\nItem,Colour,Price\npen,red,1\nink,blue,TBD\ncup,red,4\npad,red,9\nmop,red,7\nTotal,,21\n"
		view := tooltest.Must(tabular.NewView(tooltest.CSV(t, "t.csv", csv), append(rules, open("t (2)"))...))
		tools := tooltest.Must(query.Tools(view, query.ToolConfig{Name: "items", WhenToUse: "Always."}))
		for _, args := range []string{``, `,"totals":true`, `,"unpivot":["Price"]`, `,"aggregates":{"fn":"sum","column":"Price"}`} {
			all += tooltest.Call(t, tools[0], `{"table":"t (2)"`+args+`}`)
		}
		return all + tooltest.Call(t, tools[1], `{"table":"t (2)"}`)
	}
	if few, many := ask(3), ask(9); few != many || !strings.Contains(few, "1 cell that is not a number was left out") {
		t.Errorf("under a short table\n%s\nand under a long one\n%s", few, many)
	}
	tooltest.Expect(t, ask(3, open("t")), `"row_numbers":[7,`)
}
