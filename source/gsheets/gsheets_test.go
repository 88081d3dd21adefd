package gsheets_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/jwt"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/gsheets"
	st "github.com/rowcall/rowcall/source/sourcetest"
	"github.com/rowcall/rowcall/tabular"
)

const id = "1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74Og_-2upms"

func newFake(t *testing.T) *st.Sheets {
	fake := st.NewSheets()
	t.Cleanup(fake.Close)
	return fake
}

func load(t *testing.T, c *gsheets.Connection, link string) (*tabular.Dataset, error) {
	from, err := c.Origin(link)
	if err != nil {
		return nil, err
	}
	return source.Load(t.Context(), from, nil)
}

func mustLoad(t *testing.T, c *gsheets.Connection, link string) *tabular.Dataset {
	t.Helper()
	d, err := load(t, c, link)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// paged returns a connection that asks for so many rows at a time.
func paged(fake *st.Sheets, rows int) *gsheets.Connection {
	opts := fake.Options()
	opts.PageCells = rows * 26
	return gsheets.New(st.Tokens(), opts)
}

// counts returns a tab with rows that each hold n.
func counts(name string, rows, n int) st.Tab {
	tab := st.Tab{Name: name, Rows: [][]st.Cell{st.Row("SKU", "Count")}}
	for i := range rows {
		tab.Rows = append(tab.Rows, st.Row(fmt.Sprint("A-", i), fmt.Sprint(n)))
	}
	return tab
}

func book(tabs ...st.Tab) st.Spreadsheet { return st.Spreadsheet{Title: "Stock", Tabs: tabs} }

func TestLinks(t *testing.T) {
	fake := newFake(t)
	fake.Put(id, book(counts("My Tab", 1, 1), counts("C++", 1, 1)))
	const edit = "https://docs.google.com/spreadsheets/d/" + id + "/edit"
	for link, want := range map[string]string{
		edit:                              "|",
		edit + "?usp=sharing":             "|",
		edit + "#gid=0":                   "|0",
		edit + "?gid=5#gid=71":            "|71",
		edit + "#gid=7&range=A1:B2":       "|7",
		edit + "?tab=My%20Tab":            "My Tab|",
		edit + "?tab=My+Tab#gid=3":        "My Tab|3",
		edit + "?tab=C++":                 "C++|",
		edit + "#gid=0?tab=P&L 100%":      "P&L 100%|0",
		edit + "?usp=x?tab=Week #2":       "Week #2|",
		edit + "?tab=Über&usp=drive":      "Über|",
		" <" + edit + "?tab=Q1>\n":        "Q1|",
		edit[len("https://"):]:            "|",
		strings.TrimSuffix(edit, "/edit"): "|",
		"https://DOCS.google.com/spreadsheets/u/1/d/" + id + "/htmlview":  "|",
		"https://docs.google.com/a/example.com/spreadsheets/d/" + id:      "|",
		"https://drive.google.com/file/u/0/d/" + id + "/view?usp=sharing": "|",
		"https://drive.google.com/open?id=" + id:                          "|",
		"https://drive.google.com/uc?export=download&id=" + id:            "|",
	} {
		info := mustLoad(t, fake.Connection(), link).Info()
		if got := info.PinnedTab + "|" + info.PinnedTabID; got != want || info.Name != "Stock" || info.Format != "gsheets" {
			t.Errorf("%s pins %q, want %q; %+v", link, got, want, info)
		}
	}

	before := fake.Requests()
	for link, want := range map[string]error{
		"https://docs.google.com/spreadsheets/d/e/2PACX-1vQ/pubhtml": source.ErrLink,
		"https://drive.google.com/drive/u/0/folders/" + id:           source.ErrLink,
		"https://docs.google.com/document/d/" + id + "/edit":         source.ErrLink,
		"https://docs.google.com/spreadsheets/u/0/":                  source.ErrLink,
		"https://drive.google.com/open?id=..%2Fabout":                source.ErrLink,
		"https://docs.google.com.example/spreadsheets/d/" + id:       source.ErrNoConnection,
		"https://docs.google.com@files.example/spreadsheets/d/" + id: source.ErrNoConnection,
		"reports/sales.xlsx": source.ErrNoConnection,
	} {
		if _, err := load(t, fake.Connection(), link); !errors.Is(err, want) || fake.Requests() != before {
			t.Errorf("%s gave %v", link, err)
		}
	}
}

func TestPaging(t *testing.T) {
	fake := newFake(t)
	long := counts("Jon's", 2500, 1)
	long.Rows = append(append(long.Rows[:900:900], make([][]st.Cell, 1500)...), long.Rows[900:]...)
	tabs := []st.Tab{long, counts("Q1", 3, 2), {Name: "Empty"}, {Name: "Warehouse", Type: "DATA_SOURCE"}, counts("a!b:c", 1, 3)}
	d := mustLoad(t, paged(fake, 700), fake.Put(id, book(tabs...)))
	var got []string
	for _, table := range d.Tables() {
		got = append(got, fmt.Sprint(table.Name(), " ", table.Len(), " ", table.RowNumber(table.Len()-1)))
	}
	if fmt.Sprint(got) != "[Jon's 2500 4001 Q1 3 4 a!b:c 1 2]" || d.Info().Warnings[0].Code != tabular.WarnSkippedSheet {
		t.Errorf("got %q, with %v", got, d.Info().Warnings)
	}

	tabs = nil
	for i := range 60 {
		tabs = append(tabs, counts(fmt.Sprint(strings.Repeat("表", 90), i), 1, i))
	}
	fake.OnRequest(func(r *http.Request) {
		if n := len(r.URL.String()); n > 8192 {
			t.Errorf("a URL has %d bytes", n)
		}
	})
	if n := len(mustLoad(t, paged(fake, 1e6), fake.Put(id, book(tabs...))).Tables()); n != 60 {
		t.Errorf("%d tables", n)
	}
}

// TestEditBetweenRequests makes each edit ahead of each request in turn. The
// tables must be those from before it or those from after.
func TestEditBetweenRequests(t *testing.T) {
	merged := func(tab st.Tab, row int) st.Tab {
		tab.Rows[row+1][1], tab.Merges = st.Cell{}, []st.Merge{{Row: row, Column: 1, Rows: 2, Columns: 1}}
		return tab
	}
	long := func(name string, last, n int) st.Tab { // its last row is pages below the others
		tab := counts(name, 6, n)
		tab.Rows = slices.Insert(tab.Rows, 6, make([][]st.Cell, last-7)...)
		return tab
	}
	spell := func(d *tabular.Dataset) (s string) {
		for _, table := range d.Tables() {
			s += fmt.Sprintln(table.Name(), table.Len())
			for i := range table.Len() {
				s += fmt.Sprint(table.Row(i))
			}
		}
		return s
	}
	before := book(merged(long("A", 600, 1), 1), counts("B", 2, 7))
	for name, after := range map[string]st.Spreadsheet{
		"values":       book(merged(long("A", 600, 2), 1), counts("B", 2, 8)),
		"merge moved":  book(merged(long("A", 600, 1), 3), counts("B", 2, 7)),
		"grid grown":   book(long("A", 2100, 1), counts("B", 2, 7)),
		"tab renamed":  book(long("A", 600, 2), counts("C", 2, 7)),
		"tabs swapped": book(long("B", 600, 1), counts("A", 2, 7)),
	} {
		fake := newFake(t)
		is := spell(mustLoad(t, fake.Connection(), fake.Put(id, after)))
		link := fake.Put(id, before)
		was := spell(mustLoad(t, fake.Connection(), link))
		for _, rows := range []int{50, 500, 5000} {
			for at, edited := 1, true; edited; at++ {
				fake.Put(id, before)
				start := fake.Requests()
				fake.OnRequest(func(*http.Request) {
					if fake.Requests() == start+at {
						fake.Put(id, after)
					}
				})
				if got := spell(mustLoad(t, paged(fake, rows), link)); got != was && got != is {
					t.Errorf("%s before request %d gave\n%s", name, at, got)
				}
				edited = fake.Requests() >= start+at
			}
		}
	}
}

func TestSheetThatNeverRests(t *testing.T) {
	for formula, want := range map[string]error{"": source.ErrChanging, `=IMPORTRANGE("x","A1")`: source.ErrChanging, "=now()": nil} {
		fake := newFake(t)
		fake.OnRequest(func(*http.Request) {
			tab := counts("A", 2, 1)
			tab.Rows[1][1] = st.Number(float64(fake.Requests())).Formula(formula)
			fake.Put(id, book(tab))
		})
		if _, err := load(t, paged(fake, 500), fake.Put(id, book())); !errors.Is(err, want) {
			t.Errorf("with %q: %v", formula, err)
		}
	}
}

// TestImportLandsBesideAClock has a NOW, which must not excuse results that are torn.
func TestImportLandsBesideAClock(t *testing.T) {
	fake := newFake(t)
	imported := func(n float64) st.Spreadsheet {
		tab := counts("A", 600, 0)
		for _, row := range tab.Rows[1:] {
			row[1] = st.Number(n).Formula("=Hidden!A1")
		}
		return book(st.Tab{Name: "Clock", Rows: [][]st.Cell{st.Row("Now"), {st.Number(1).Formula("=NOW()")}}}, tab)
	}
	fake.OnRequest(func(r *http.Request) {
		if first := r.URL.Query().Get("ranges"); strings.HasPrefix(first, "'A'!") && !strings.HasPrefix(first, "'A'!1:") { // a later page of A
			fake.Put(id, imported(2))
		}
	})
	c := mustLoad(t, paged(fake, 30), fake.Put(id, imported(1))).Table("A").Column("Count")
	if first, last := c.Value(0).String(), c.Value(599).String(); first != "2" || last != "2" {
		t.Errorf("the first row has %s and the last %s", first, last)
	}
}

func TestResultsThatFollowAClock(t *testing.T) {
	fake := newFake(t)
	fake.OnRequest(func(*http.Request) {
		tab, now := counts("A", 2, 1), st.Number(float64(fake.Requests()))
		tab.Rows[1][1], tab.Rows[2][1] = now.Formula("=NOW()"), now.Formula("=B2")
		fake.Put(id, book(tab))
	})
	if d := mustLoad(t, paged(fake, 500), fake.Put(id, book())); d.Table("A").Len() != 2 {
		t.Errorf("%d rows", d.Table("A").Len())
	}
}

func TestUnchangedSheetCostsTwoRequests(t *testing.T) {
	fake := newFake(t)
	from, _ := fake.Connection().Origin(fake.Put(id, book(counts("A", 2, 1), counts("B", 2, 1))))
	requests := countRequests(fake, "/v4/")
	for _, want := range []int32{3, 5} {
		if _, err := source.Load(t.Context(), from, nil); err != nil || requests.Load() != want {
			t.Errorf("%v after %d requests, want %d", err, requests.Load(), want)
		}
	}
}

// TestPagesFollowTheFilledCells is a tenth of the size, in both cells and
// pages, of 120,000 rows of 4 columns in a grid of 26.
func TestPagesFollowTheFilledCells(t *testing.T) {
	fake := newFake(t)
	long := st.Tab{Name: "Long", Rows: [][]st.Cell{st.Row("SKU", "A", "B", "C")}}
	for i := range 12_000 {
		long.Rows = append(long.Rows, st.Row(fmt.Sprint("A-", i), "1", "2", "3"))
	}
	opts := fake.Options()
	opts.PageCells = 10_000
	requests := countRequests(fake, "/v4/")
	if d := mustLoad(t, gsheets.New(st.Tokens(), opts), fake.Put(id, book(long))); d.Table("Long").Len() != 12_000 || requests.Load() != 13 {
		t.Errorf("%d rows after %d requests", d.Table("Long").Len(), requests.Load())
	}

	var small []st.Tab
	for i := range 100 {
		small = append(small, counts(fmt.Sprint("Tab ", i), 3, i))
	}
	requests = countRequests(fake, "/v4/")
	if d := mustLoad(t, fake.Connection(), fake.Put(id, book(small...))); len(d.Tables()) != 100 || requests.Load() != 11 {
		t.Errorf("%d tables after %d requests", len(d.Tables()), requests.Load())
	}
}

type panickingTokens struct{}

func (panickingTokens) Token() (*oauth2.Token, error) { panic("no vault") }

func TestPanicInATokenSource(t *testing.T) {
	fake := newFake(t)
	if _, err := load(t, gsheets.New(panickingTokens{}, fake.Options()), fake.Put(id, book())); !strings.Contains(fmt.Sprint(err), "no vault") {
		t.Errorf("got %v", err)
	}
}

func TestLoadingCells(t *testing.T) {
	for _, cell := range []st.Cell{st.Loading(), st.Text("Loading...").Formula(`=IFERROR(importxml(A1,"//a"))`)} {
		fake, tab := newFake(t), counts("A", 2, 1)
		tab.Rows[2][1] = cell
		link := fake.Put(id, book(tab))
		if _, err := load(t, fake.Connection(), link); !errors.Is(err, source.ErrChanging) || !strings.Contains(err.Error(), `B3 of the tab "A"`) {
			t.Errorf("got %v", err)
		}
		start := fake.Requests()
		fake.OnRequest(func(*http.Request) {
			if fake.Requests() == start+3 {
				tab.Rows[2][1] = st.Text("Loading...") // a lorry is
				fake.Put(id, book(tab))
			}
		})
		if got := mustLoad(t, fake.Connection(), link).Table("A").Row(1)[1].String(); got != "Loading..." {
			t.Errorf("got %q", got)
		}
	}
}

func TestCells(t *testing.T) {
	fake := newFake(t)
	for want, cell := range map[string]st.Cell{
		"number 0":                     st.Number(0),
		"boolean false":                st.Bool(false),
		"text 007":                     st.Text("007"),
		"date 1900-01-01":              st.Number(2).Format("DATE", ""),
		"datetime 1900-01-01T12:00:00": st.Number(2.5).Format("DATE_TIME", ""),
		"date 2026-01-31":              st.Number(46053).Format("DATE", `dddd", "mmmm" "d`),
		"time 18:00:00":                st.Number(0.75).Format("TIME", `h:mm:ss am/pm`),
		"duration 36:00:00":            st.Number(1.5).Format("TIME", "[h]:mm:ss"),
		"number% 0.5":                  st.Number(0.5).Format("PERCENT", ""),
		"number€ 9.5":                  st.Number(9.5).Format("CURRENCY", "#,##0.00 [$€]"),
		"number 3":                     st.Number(3).Format("NUMBER", "0.0 m"),
	} {
		table := mustLoad(t, fake.Connection(), fake.Put(id, book(st.Tab{Name: "A", Rows: [][]st.Cell{st.Row("Name", "Value"), {st.Text("a"), cell}}}))).Table("A")
		if c := table.Columns()[1]; fmt.Sprint(c.Type(), c.Unit()+" ", c.Value(0)) != want {
			t.Errorf("got %v%s %v, want %s", c.Type(), c.Unit(), c.Value(0), want)
		}
	}
}

func TestTimeoutHalvesThePage(t *testing.T) {
	fake := newFake(t)
	var timeouts atomic.Int32
	fake.OnRequest(func(r *http.Request) {
		if len(r.URL.Query()["ranges"]) > 1 {
			timeouts.Add(1)
			fake.Fail(st.Timeout, 1)
		}
	})
	d := mustLoad(t, paged(fake, 4000), fake.Put(id, book(counts("A", 2, 1), counts("B", 2, 1))))
	if len(d.Tables()) != 2 || timeouts.Load() != 2 {
		t.Errorf("%d tables after %d timeouts", len(d.Tables()), timeouts.Load())
	}
}

func TestPagesGrowBackAfterAnOutage(t *testing.T) {
	fake := newFake(t)
	from, _ := fake.Connection().Origin(fake.Put(id, book(counts("A", 2, 1))))
	fake.OnRequest(func(r *http.Request) {
		if r.URL.Query().Has("ranges") {
			fake.Fail(st.Timeout, 1)
		}
	})
	for range 5 {
		if _, err := source.Load(t.Context(), from, nil); !errors.Is(err, source.ErrUnavailable) {
			t.Fatal(err)
		}
	}
	for _, rows := range []int{240, 480, 961, 2000} {
		firstPages := countRequests(fake, url.QueryEscape(fmt.Sprintf("'A'!1:%d", rows)))
		if _, err := source.Load(t.Context(), from, nil); err != nil || firstPages.Load() == 0 {
			t.Errorf("%v, and the first page did not end at row %d", err, rows)
		}
	}
}

func TestCancelledReadBlamesNobody(t *testing.T) {
	fake := newFake(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	fake.Fail(st.Hang, 1)
	fake.OnRequest(func(*http.Request) { cancel() })
	from, _ := fake.Connection().Origin(fake.Put(id, book(counts("A", 2, 1))))
	if _, err := source.Load(ctx, from, nil); !errors.Is(err, context.Canceled) || errors.Is(err, source.ErrUnavailable) {
		t.Errorf("got %v", err)
	}
}

// signInDown is a transport that reaches nothing.
type signInDown struct{ tries atomic.Int32 }

func (s *signInDown) RoundTrip(*http.Request) (*http.Response, error) {
	s.tries.Add(1)
	return nil, errors.New("network is unreachable")
}

func TestServiceAccountWithNoNetwork(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	fake, down := newFake(t), &signInDown{}
	account := jwt.Config{Email: "bot@project.example", PrivateKey: x509.MarshalPKCS1PrivateKey(key), TokenURL: fake.URL()}
	tokens := account.TokenSource(context.WithValue(t.Context(), oauth2.HTTPClient, &http.Client{Transport: down}))
	if _, err := load(t, gsheets.New(tokens, fake.Options()), fake.Put(id, book())); !errors.Is(err, source.ErrUnavailable) || down.tries.Load() != 4 {
		t.Errorf("%v, after %d tries", err, down.tries.Load())
	}
}

func TestDrive(t *testing.T) {
	fake := newFake(t)
	fake.Put(id, book(counts("Stock", 1, 1)))
	fake.PutFile("upload", "Stock.xls", []byte("SKU\tCount\nA-0\t1\n"))
	var keyed atomic.Int32
	fake.OnRequest(func(r *http.Request) {
		if r.Header.Get("X-Goog-Drive-Resource-Keys") == "upload/0-key" {
			keyed.Add(1)
		}
	})
	for _, link := range []string{
		"https://docs.google.com/spreadsheets/d/upload/edit?resourcekey=0-key#gid=1", fake.PutShortcut("toSheet", id), fake.PutShortcut("toFile", "upload"),
	} {
		if d := mustLoad(t, fake.Connection(), link); fmt.Sprint(d.Table("Stock").Row(0)) != "[A-0 1]" || d.Info().PinnedTabID != "" {
			t.Errorf("%s gave %+v", link, d.Info())
		}
	}
	if keyed.Load() != 3 {
		t.Errorf("%d requests had the resource key", keyed.Load())
	}
}

func TestErrorsNameTheCure(t *testing.T) {
	fake := newFake(t)
	sheet, upload := fake.Put(id, book(counts("A", 1, 1))), fake.PutFile("upload", "a.xlsx", nil)
	opts := fake.Options()
	opts.Account = "bot@project.example"
	for _, test := range []struct {
		link     string
		fault    st.Fault
		is       error
		cure     string
		requests int
	}{
		{sheet, st.NotShared, source.ErrDenied, "not shared with bot@project.example", 1},
		{sheet, st.SheetsDisabled, source.ErrDenied, "Google Sheets API is not enabled", 1},
		{sheet, st.ScopeMissing, source.ErrDenied, gsheets.Scope, 1},
		{sheet, st.TokenExpired, source.ErrDenied, "get a new one", 1},
		{sheet, st.RateLimited, source.ErrUnavailable, "quota", 8},
		{sheet, st.ServerError, source.ErrUnavailable, "try again later", 4},
		{sheet, st.CutConnection, source.ErrUnavailable, "could not be reached", 4},
		{sheet, st.DriveDisabled, nil, "", 4},
		{strings.Replace(sheet, id, id+"x", 1), "", source.ErrLink, "copied whole", 1},
		{"https://drive.google.com/open?id=x" + id, "", source.ErrLink, "copied whole", 2},
		{upload, st.DriveScopeMissing, source.ErrDenied, "Save as Google Sheets", 2},
		{upload, st.DriveDisabled, source.ErrDenied, "Google Drive API is not enabled", 2},
		{upload, st.DailyQuota, source.ErrUnavailable, "quota", 2},
		{upload, st.DownloadQuota, source.ErrUnavailable, "quota", 3},
		{fake.PutFolder("folder"), "", source.ErrLink, "folder", 2},
	} {
		start := fake.Requests()
		fake.Fail(test.fault, st.Always)
		_, err := load(t, gsheets.New(st.Tokens(), opts), test.link)
		fake.Heal()
		text := fmt.Sprint(err)
		if !errors.Is(err, test.is) || !strings.Contains(text, test.cure) || fake.Requests()-start != test.requests {
			t.Errorf("%s: %v, after %d requests", test.fault, err, fake.Requests()-start)
		}
		if strings.Contains(text, st.Token) || strings.Contains(text, id) || strings.Contains(text, fake.URL()) {
			t.Errorf("%s: the error gives a secret away: %v", test.fault, err)
		}
	}
}

func TestLimits(t *testing.T) {
	fake := newFake(t)
	from, _ := fake.Connection().Origin(fake.Put(id, book(counts("A", 100, 1))))
	for _, limits := range []source.Limits{{Cells: 100}, {InputBytes: 2000}} {
		if _, err := source.Load(t.Context(), from, &source.Options{Limits: limits}); !errors.Is(err, source.ErrLimit) {
			t.Errorf("%+v: %v", limits, err)
		}
	}
}

// TestRealService reads a spreadsheet from Google, for someone who asks it to.
func TestRealService(t *testing.T) {
	link := os.Getenv("ROWCALL_TEST_GOOGLE_URL")
	if link == "" {
		t.Skip("set ROWCALL_TEST_GOOGLE_URL; see docs/google-sheets.md")
	}
	connection := gsheets.Default(nil)
	if token := os.Getenv("ROWCALL_GOOGLE_TOKEN"); token != "" {
		connection = gsheets.New(oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token}), nil)
	}
	for _, table := range mustLoad(t, connection, link).Tables() {
		t.Logf("%q has %d rows and %d columns", table.Name(), table.Len(), len(table.Columns()))
	}
}
