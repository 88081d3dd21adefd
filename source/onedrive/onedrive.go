// Package onedrive reads workbooks and CSV files from OneDrive and SharePoint,
// through Microsoft Graph.
//
// A file is downloaded and read as a local one is. Before each later download
// the file's tags are compared, so an unchanged file costs one small request.
// The token goes to Graph alone, and a pasted link is never fetched.
//
// The package is tested against the fake in package sourcetest. Its authors
// have not called the real service: docs/onedrive.md has a test that does.
package onedrive

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/source"
)

const globalEndpoint = "https://graph.microsoft.com"

// Options adjusts a [Connection]. The zero value is right for Microsoft's
// global cloud, which has the personal accounts too.
type Options struct {
	// Endpoint is Graph's address in another cloud, such as
	// "https://graph.microsoft.us", or that of a fake.
	Endpoint string
	// Transport carries the requests; nil means [http.DefaultTransport]. It also
	// carries downloads from other hosts, so it must add no credentials.
	Transport http.RoundTripper
	// RetryDelay is the wait before the first retry of a request, and doubles
	// from there. Zero means a second, and a negative one turns retries off.
	RetryDelay time.Duration
}

// Connection reads the files that one Microsoft account or application may
// read. It is a [source.Connection], and is safe for concurrent use.
type Connection struct {
	tokens oauth2.TokenSource
	opts   Options
}

// New returns a connection that signs its requests with tokens for Graph,
// which need Files.Read.All and, for SharePoint, Sites.Read.All. opts may be nil.
func New(tokens oauth2.TokenSource, opts *Options) *Connection {
	c := &Connection{tokens: tokens}
	if opts != nil {
		c.opts = *opts
	}
	c.opts.Endpoint = strings.TrimSuffix(strings.TrimRight(cmp.Or(c.opts.Endpoint, globalEndpoint), "/"), "/v1.0")
	return c
}

// Origin returns the file behind a sharing link or an address copied from a
// browser. Adding ?tab=Name pins a tab for lookups. Nothing is fetched yet.
func (c *Connection) Origin(link string) (*source.Origin, error) {
	parsed := remote.ParseLink(link)
	endpoint := endpointFor(parsed.Host)
	if endpoint == "" {
		return nil, origin.Errorf(source.ErrNoConnection, "onedrive: that is not a OneDrive or SharePoint link")
	}
	if endpoint != globalEndpoint && c.opts.Endpoint == globalEndpoint {
		return nil, origin.Errorf(source.ErrLink, "onedrive: %s is in a national cloud; set Options.Endpoint to %s and use a token from there", parsed.Host, endpoint)
	}
	path := "/shares/u!" + base64.RawURLEncoding.EncodeToString([]byte(parsed.Text)) + "/driveItem"
	if strings.HasSuffix(parsed.Host, ".cloud.microsoft") && strings.HasPrefix(parsed.Path, "/open/onedrive") {
		// Excel's own address is not a sharing link, but it holds the file's IDs.
		itemID := parsed.Parameter("docId")
		owner, _, _ := strings.Cut(itemID, "!") // a personal item's ID starts with its drive's
		driveID := cmp.Or(parsed.Parameter("driveId"), owner)
		if !graphID.MatchString(itemID) || !graphID.MatchString(driveID) || driveID == itemID {
			return nil, origin.Errorf(source.ErrLink, "onedrive: the link names no file; open the workbook and use Share > Copy link")
		}
		path = itemPath(driveID, itemID)
	}
	return c.origin(path, "the file at "+parsed.Host, parsed.Tab), nil
}

// Item returns the file with a drive's and an item's ID, as Graph and its file
// picker give them. It needs only the Files.Read scope for a user's own files.
func (c *Connection) Item(driveID, itemID string) *source.Origin {
	return c.origin(itemPath(driveID, itemID), "the OneDrive item", "")
}

// graphID matches the ID of a drive or an item.
var graphID = regexp.MustCompile(`^\w[\w!.-]*$`)

func itemPath(driveID, itemID string) string {
	return "/drives/" + url.PathEscape(driveID) + "/items/" + url.PathEscape(itemID)
}

func (c *Connection) origin(path, place, tab string) *source.Origin {
	f := &file{c, c.opts.Endpoint + "/v1.0" + path}
	return opaque.Seal[source.Origin](&origin.Origin{
		Place: place, Address: "onedrive:" + path + "?tab=" + tab, Remote: true, Tab: tab, Fetch: f.fetch, Stamp: f.stamp,
	})
}

// endpointFor returns the address of Graph for the cloud that a host is in, or
// "" for a host that is not Microsoft's.
func endpointFor(host string) string {
	for _, cloud := range []struct{ domain, endpoint string }{
		{"1drv.ms", globalEndpoint},
		{"onedrive.live.com", globalEndpoint},
		{"sharepoint.com", globalEndpoint},
		{"cloud.microsoft", globalEndpoint},
		{"sharepoint.us", "https://graph.microsoft.us"},
		{"sharepoint-mil.us", "https://dod-graph.microsoft.us"},
		{"sharepoint.cn", "https://microsoftgraph.chinacloudapi.cn"},
	} {
		if strings.HasSuffix("."+host, "."+cloud.domain) {
			return cloud.endpoint
		}
	}
	return ""
}
