// Package gsheets reads Google Sheets, and spreadsheet files in Google Drive.
//
// Each visible tab becomes a table, by the same rules as a workbook's. A read
// is tried again if an edit interrupts it, or if a cell is still loading. The
// token goes to Google's APIs alone, and a pasted link is never fetched.
//
// The package is tested against the fake in package sourcetest. Its authors
// have not called the real service: docs/google-sheets.md has a test that does.
package gsheets

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/source"
)

// The scopes that a token needs. Both are read-only.
const (
	// Scope covers Google Sheets.
	Scope = "https://www.googleapis.com/auth/spreadsheets.readonly"
	// DriveScope is needed for files that were uploaded to Drive, for shortcuts,
	// and to notice that a Google Sheet is in the trash.
	DriveScope = "https://www.googleapis.com/auth/drive.readonly"
)

// Options adjusts a [Connection]. The zero value is right for Google's service.
type Options struct {
	// Account is the address that the tokens belong to. Errors then say whom
	// to share a spreadsheet with.
	Account string
	// QuotaProject is the Google Cloud project whose quota the requests use.
	// A person's sign-in through gcloud needs one; a service account does not.
	QuotaProject string
	// PageCells is about how many cells one reply should hold. Zero means
	// 100,000. A request that times out is made again at half the size, down
	// to a sixteenth, and the size grows back once replies are quick.
	PageCells int
	// RetryDelay is the wait before the first retry, and doubles from there.
	// Zero means a second, and a negative one turns retries off.
	RetryDelay time.Duration
	// Endpoint is the address of a fake or a proxy that serves both Sheets and Drive.
	Endpoint string
	// Transport carries the requests; nil means [http.DefaultTransport]. It
	// must add no credentials.
	Transport http.RoundTripper
}

// Connection reads the spreadsheets that are shared with one Google account.
// It is a [source.Connection], and is safe for concurrent use.
type Connection struct {
	tokens oauth2.TokenSource
	opts   Options
}

// New returns a connection that signs its requests with tokens, which need
// [Scope]. opts may be nil.
func New(tokens oauth2.TokenSource, opts *Options) *Connection {
	c := &Connection{tokens: tokens}
	if opts != nil {
		c.opts = *opts
	}
	c.opts.Endpoint = strings.TrimRight(c.opts.Endpoint, "/")
	c.opts.PageCells = cmp.Or(max(c.opts.PageCells, 0), 100_000)
	return c
}

// Origin returns the spreadsheet behind a link from a browser's address bar or
// from Share > Copy link. The link's gid, or an added ?tab=Name, pins a tab for
// lookups. Nothing is fetched yet.
func (c *Connection) Origin(link string) (*source.Origin, error) {
	to, err := parseLink(link)
	if err != nil {
		return nil, err
	}
	s := &spreadsheet{Connection: c, link: to}
	return opaque.Seal[source.Origin](&origin.Origin{
		// The whole ID opens a spreadsheet that is shared with anyone who has the link.
		Place:   "the Google spreadsheet " + to.id[:min(6, len(to.id)/2)] + "…",
		Address: "gsheets:" + to.id + "#" + to.gid + "?tab=" + to.tab,
		Remote:  true,
		Tab:     to.tab,
		TabID:   to.gid,
		Fetch:   s.fetch,
		Stamp:   s.stamp,
	}), nil
}
