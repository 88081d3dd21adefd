package gsheets_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/gsheets"
	st "github.com/rowcall/rowcall/source/sourcetest"
)

const stock = "SKU,Count\nA-0,1\n"

// countRequests counts the requests whose URL holds part, from now on.
func countRequests(fake *st.Sheets, part string) *atomic.Int32 {
	var n atomic.Int32
	fake.OnRequest(func(r *http.Request) {
		if strings.Contains(r.URL.String(), part) {
			n.Add(1)
		}
	})
	return &n
}

// follow opens a source that checks its origin on every call.
func follow(t *testing.T, c *gsheets.Connection, link string) *source.Source {
	t.Helper()
	from, _ := c.Origin(link)
	s, err := source.Open(t.Context(), from, &source.Options{MaxAge: time.Nanosecond, MaxWait: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func checkRow(t *testing.T, s *source.Source, want string) {
	t.Helper()
	d, err := s.Dataset(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if table := d.Tables()[0]; fmt.Sprint(table.Name(), table.Row(0)) != want {
		t.Errorf("got %s%v, want %s", table.Name(), table.Row(0), want)
	}
}

func TestOnlyAChangedUploadIsDownloaded(t *testing.T) {
	fake := newFake(t)
	for _, link := range []string{fake.PutFile("upload", "", nil), fake.PutShortcut("shortcut", "upload")} {
		fake.PutFile("upload", "Stock.csv", []byte(stock))
		downloads := countRequests(fake, "alt=media")
		s := follow(t, fake.Connection(), link)
		checkRow(t, s, "Stock[A-0 1]")
		checkRow(t, s, "Stock[A-0 1]")
		if downloads.Load() != 1 {
			t.Errorf("%d downloads of an unchanged file", downloads.Load())
		}
		fake.PutFile("upload", "Stock.csv", []byte(strings.Replace(stock, "1", "2", 1)))
		checkRow(t, s, "Stock[A-0 2]")
		fake.PutFile("upload", "Renamed.csv", []byte(strings.Replace(stock, "1", "2", 1)))
		checkRow(t, s, "Renamed[A-0 2]")
	}
}

// lagging is a transport whose first download gives old content.
type lagging struct {
	http.RoundTripper
	caughtUp atomic.Bool
}

func (l *lagging) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Query().Get("alt") == "media" && !l.caughtUp.Swap(true) {
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader("SKU,Count\nOld,9\n"))}, nil
	}
	return l.RoundTripper.RoundTrip(r)
}

func TestChecksumThatRunsAheadOfTheContent(t *testing.T) {
	fake := newFake(t)
	opts := fake.Options()
	opts.Transport = &lagging{RoundTripper: opts.Transport}
	checkRow(t, follow(t, gsheets.New(st.Tokens(), opts), fake.PutFile("upload", "Stock.csv", []byte(stock))), "Stock[A-0 1]")
}

func TestTrash(t *testing.T) {
	fake := newFake(t)
	for item, put := range map[string]func() string{
		id:       func() string { return fake.Put(id, book(counts("Stock", 1, 1))) },
		"upload": func() string { return fake.PutFile("upload", "Stock.csv", []byte(stock)) },
	} {
		for _, link := range []string{put(), fake.PutShortcut("shortcut", item)} {
			s := follow(t, fake.Connection(), link)
			fake.Trash(item)
			if err := s.Refresh(t.Context()); !errors.Is(err, source.ErrLink) || !strings.Contains(err.Error(), "trash") {
				t.Errorf("%s in the trash gave %v", link, err)
			}
			fake.Fail(st.DriveDisabled, st.Always)
			if err := s.Refresh(t.Context()); err == nil {
				t.Errorf("%s left the trash when Drive failed", link)
			}
			fake.Heal()
			put()
			if err := s.Refresh(t.Context()); err != nil {
				t.Errorf("%s gave %v after it was restored", link, err)
			}
		}
	}
}

func TestSheetNeedsNoDrive(t *testing.T) {
	for fault, want := range map[st.Fault]int32{st.DriveDisabled: 1, st.DriveScopeMissing: 1, st.DailyQuota: 3} {
		fake := newFake(t)
		fake.Fail(fault, st.Always)
		asked := countRequests(fake, "/drive/")
		s := follow(t, fake.Connection(), fake.Put(id, book(counts("A", 1, 1))))
		fake.Put(id, book(counts("A", 1, 2)))
		checkRow(t, s, "A[A-0 2]")
		checkRow(t, s, "A[A-0 2]")
		if asked.Load() != want {
			t.Errorf("%s: Drive was asked %d times, want %d", fault, asked.Load(), want)
		}
	}
}
