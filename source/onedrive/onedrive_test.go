package onedrive_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/oauth2"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/onedrive"
	st "github.com/rowcall/rowcall/source/sourcetest"
	"github.com/rowcall/rowcall/tabular"
)

const (
	id  = "EaBcSharingSecret"
	csv = "SKU,Count\nA-1,1\nA-2,2\n"
)

func newFake(t *testing.T) *st.Graph {
	fake := st.NewGraph()
	t.Cleanup(func() {
		if fake.Close(); fake.Leaks() > 0 {
			t.Error("a token or a link reached the host for downloads")
		}
	})
	return fake
}

func load(t *testing.T, c *onedrive.Connection, link string) (*tabular.Dataset, error) {
	from, err := c.Origin(link)
	if err != nil {
		return nil, err
	}
	return source.Load(t.Context(), from, nil)
}

// scripted is a transport that answers by itself, with no socket.
type scripted func(*http.Request) (status int, header http.Header, body string)

func (s scripted) RoundTrip(r *http.Request) (*http.Response, error) {
	status, header, body := s(r)
	return &http.Response{StatusCode: status, Header: header, Body: io.NopCloser(strings.NewReader(body))}, nil
}

func TestLinksReachGraphUnchanged(t *testing.T) {
	const site = "https://contoso.sharepoint.com"
	for link, want := range map[string]string{
		"https://1drv.ms/x/c/0a1b/EaBc?e=x1":                                    "",
		"https://onedrive.live.com/redir?resid=0A!12&authkey=!Ab":               "",
		"https://contoso-my.sharepoint.com/:x:/g/personal/a_b/EaBc":             "",
		site + "/:x:/r/sites/S/Shared%20Documents/f+g.xlsx?d=w1&csf=1&web=1":    "",
		site + "/sites/S/_layouts/15/Doc.aspx?sourcedoc=%7B0A%7D&file=a b.xlsx": "",
		site + "/:x:/s/S/EaBc?e=x1?tab=P&L":                                     site + "/:x:/s/S/EaBc?e=x1",
		site + "/:x:/s/S/EaBc?tab=Prices&e=x1":                                  site + "/:x:/s/S/EaBc?e=x1",
		site + "/:x:/s/S/EaBc?e=x1&tab=Prices&activetab=2":                      site + "/:x:/s/S/EaBc?e=x1&activetab=2",
		"1drv.ms/x/s!Ab?tab=Prices\n":                                           "https://1drv.ms/x/s!Ab",
	} {
		if want == "" {
			want = link
		}
		var asked string
		_, _ = load(t, onedrive.New(st.Tokens(), &onedrive.Options{Transport: scripted(func(r *http.Request) (int, http.Header, string) {
			asked = r.URL.String()
			return 404, nil, ""
		})}), link)
		if asked != "https://graph.microsoft.com/v1.0/shares/u!"+base64.RawURLEncoding.EncodeToString([]byte(want))+"/driveItem" {
			t.Errorf("%s was asked for as %s", link, asked)
		}
	}
	for link, want := range map[string]error{
		"https://notsharepoint.com/a.xlsx":              source.ErrNoConnection,
		"https://contoso.sharepoint.com.example/a.xlsx": source.ErrNoConnection,
		"sharepoint.com":                                source.ErrNoConnection,
		"https://agency.sharepoint.us/:x:/s/S/EaBc":     source.ErrLink,
	} {
		if _, err := onedrive.New(st.Tokens(), nil).Origin(link); !errors.Is(err, want) {
			t.Errorf("%s gave %v", link, err)
		}
	}
}

func TestExcelsAddressBar(t *testing.T) {
	const open, item = "https://excel.cloud.microsoft/open/onedrive/?", "/v1.0/drives/0A1B/items/0A1B!s4bb5"
	for query, want := range map[string]string{
		"docId=0A1B%21s4bb5&driveId=0A1B":            item,
		"driveId=0A1B&docId=0A1B!s4bb5&usid=9?tab=Q": item,
		"docId=0A1B%21s4bb5":                         item,
		"docId=01ABC&driveId=b%21x-y_z":              "/v1.0/drives/b!x-y_z/items/01ABC",
		"docId=01ABC":                                "",
		"driveId=0A1B":                               "",
		"docId=..&driveId=..":                        "",
		"docId=a%2Fchildren&driveId=0A1B":            "",
	} {
		var asked string
		_, err := load(t, onedrive.New(st.Tokens(), &onedrive.Options{Transport: scripted(func(r *http.Request) (int, http.Header, string) {
			asked = r.URL.Path
			return 404, nil, ""
		})}), open+query)
		if asked != want || !errors.Is(err, source.ErrLink) {
			t.Errorf("%s asked for %q, and gave %v", query, asked, err)
		}
	}

	fake := newFake(t)
	fake.Put(id, "Stock.csv", []byte(csv))
	d, err := load(t, fake.Connection(), open+"docId="+id+"&driveId="+st.DriveID+"?tab=Stock")
	if err != nil || d.Table("Stock").Len() != 2 || d.Info().PinnedTab != "Stock" {
		t.Errorf("got %v", err)
	}
}

func TestFaults(t *testing.T) {
	fake := newFake(t)
	link := fake.Put(id, "Stock.csv", []byte(csv))
	for _, test := range []struct {
		link   string
		fault  st.Fault
		times  int
		is     error
		phrase string
	}{
		{link + "?tab=Stock", st.DirectDownload, 1, nil, ""},
		{link, st.RateLimited, 7, nil, ""},
		{link, st.DownloadExpired, 1, nil, ""},
		{link, st.DownloadCut, 3, nil, ""},
		{link, st.DownloadCut, st.Always, source.ErrUnavailable, "could not be reached"},
		{link, st.DownloadExpired, st.Always, source.ErrDenied, "not download it"},
		{link, st.DownloadBlocked, 1, source.ErrDenied, "Block download"},
		{link, st.Malware, 1, source.ErrDenied, "malware"},
		{link, st.Locked, st.Always, source.ErrUnavailable, "locked"},
		{link, st.Timeout, st.Always, source.ErrUnavailable, "try again later"},
		{link, st.NotShared, 1, source.ErrDenied, "not shared with this account"},
		{link, st.TokenExpired, 1, source.ErrDenied, "get a new one"},
		{link + "x", "", 0, source.ErrLink, "Share > Copy link"},
		{fake.PutFolder("folder"), "", 0, source.ErrLink, "folder"},
	} {
		fake.Fail(test.fault, test.times)
		d, err := load(t, fake.Connection(), test.link)
		fake.Heal()
		if !errors.Is(err, test.is) || !strings.Contains(fmt.Sprint(err), test.phrase) || err == nil && d.Table("Stock").Len() != 2 {
			t.Errorf("%s: %v", test.fault, err)
		}
		for _, secret := range []string{st.Token, "tempauth", id, "u!"} {
			if strings.Contains(fmt.Sprint(err), secret) {
				t.Errorf("%s: the error gives a secret away: %v", test.fault, err)
			}
		}
	}
}

func TestSigningTransportDoesNotLeak(t *testing.T) {
	fake := newFake(t)
	opts := fake.Options()
	opts.Transport = &oauth2.Transport{Source: st.Tokens(), Base: opts.Transport}
	if _, err := load(t, onedrive.New(st.Tokens(), opts), fake.Put(id, "Stock.csv", []byte(csv))); err != nil {
		t.Error(err)
	}
}

func TestOnlyAChangedFileIsDownloaded(t *testing.T) {
	fake := newFake(t)
	fake.Fail(st.StuckCTag, st.Always)
	fake.Put(id, "Stock.csv", []byte(csv))
	s, err := source.Open(t.Context(), fake.Connection().Item(st.DriveID, id), &source.Options{MaxAge: time.Nanosecond, MaxWait: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	before := fake.Requests()
	if d, _ := s.Dataset(t.Context()); d.Info().Version != 1 || fake.Requests() != before+1 {
		t.Errorf("version %d after %d requests", d.Info().Version, fake.Requests()-before)
	}
	fake.Put(id, "Stock.csv", []byte(strings.Replace(csv, ",2", ",3", 1)))
	if d, _ := s.Dataset(t.Context()); d.Info().Version != 2 {
		t.Errorf("version %d", d.Info().Version)
	}
}

func TestTagsThatRunAheadOfTheContent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		edited, downloads := time.Now(), 0
		graph := scripted(func(r *http.Request) (int, http.Header, string) {
			if !strings.HasSuffix(r.URL.Path, "/content") {
				return 200, nil, fmt.Sprintf(`{"id": "1", "name": "Stock.csv", "eTag": "2", "lastModifiedDateTime": %q}`, edited.Format(time.RFC3339))
			}
			if downloads++; time.Since(edited) < 3*time.Minute {
				return 200, nil, csv
			}
			return 200, nil, csv + "A-3,3\n"
		})
		s, err := source.Open(t.Context(), onedrive.New(st.Tokens(), &onedrive.Options{Transport: graph}).Item("d", "1"), nil)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = s.Close() }()
		for range 3 {
			time.Sleep(time.Hour)
			if d, _ := s.Dataset(t.Context()); d.Table("Stock").Len() != 3 || downloads != 2 {
				t.Errorf("%d rows after %d downloads", d.Table("Stock").Len(), downloads)
			}
		}
	})
}

func TestBadRedirects(t *testing.T) {
	for _, location := range []string{"http://files.example/?tempauth=secret", "https://files.example/content?tempauth=secret", "https://%zz/?tempauth=secret", ""} {
		_, err := load(t, onedrive.New(st.Tokens(), &onedrive.Options{Transport: scripted(func(r *http.Request) (int, http.Header, string) {
			if r.URL.Scheme != "https" {
				t.Errorf("%s was fetched", r.URL)
			}
			if strings.HasSuffix(r.URL.Path, "/content") {
				return 302, http.Header{"Location": {location}}, ""
			}
			return 200, nil, `{"id": "1", "name": "a.csv"}`
		})}), "https://1drv.ms/x/s!Ab")
		if !errors.Is(err, source.ErrUnavailable) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gave %v", location, err)
		}
	}
}

func TestBackoff(t *testing.T) {
	for retryAfter, want := range map[string][2]time.Duration{
		"":      {61 * time.Second, 2 * time.Minute}, // outlasts a quota of a minute
		"2.128": {14895 * time.Millisecond, 14897 * time.Millisecond},
		"86400": {0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			_, err := load(t, onedrive.New(st.Tokens(), &onedrive.Options{Transport: scripted(func(*http.Request) (int, http.Header, string) {
				return 429, http.Header{"Retry-After": {retryAfter}}, ""
			})}), "https://1drv.ms/x/s!Ab")
			if took := time.Since(start); took < want[0] || took > want[1] || !strings.Contains(fmt.Sprint(err), "throttling") {
				t.Errorf("Retry-After %q: %v after %v", retryAfter, err, took)
			}
		})
	}
}

// TestRealService reads a file from Microsoft, for someone who asks it to.
func TestRealService(t *testing.T) {
	link := os.Getenv("ROWCALL_TEST_GRAPH_URL")
	if link == "" {
		t.Skip("set ROWCALL_TEST_GRAPH_URL and ROWCALL_GRAPH_TOKEN; see docs/onedrive.md")
	}
	d, err := load(t, onedrive.New(oauth2.StaticTokenSource(&oauth2.Token{AccessToken: os.Getenv("ROWCALL_GRAPH_TOKEN")}), nil), link)
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range d.Tables() {
		t.Logf("%q has %d rows and %d columns", table.Name(), table.Len(), len(table.Columns()))
	}
}
