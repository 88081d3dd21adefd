package sourcetest

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/source/onedrive"
)

// DriveID is the drive that holds every file of a [Graph].
const DriveID = "b!sourcetest"

// signature is the secret in the signed URLs that a [Graph] redirects to.
const signature = "sourcetest%2Bsignature"

// Graph is a fake of Microsoft Graph, with a second host for downloads. It is
// safe for concurrent use.
type Graph struct {
	server
	downloads *httptest.Server
	files     map[string]graphFile
	leaks     int
}

type graphFile struct {
	name     string
	data     []byte
	folder   bool
	revision int
}

// NewGraph starts a fake with no files. The caller closes it.
func NewGraph() *Graph {
	g := &Graph{files: map[string]graphFile{}}
	g.start(g.answer)
	g.downloads = g.listen(g.download)
	return g
}

// Close stops the fake.
func (g *Graph) Close() {
	g.server.Close()
	g.downloads.Close()
}

// Connection returns a real connection to the fake, which retries with next to no delay.
func (g *Graph) Connection() *onedrive.Connection { return onedrive.New(Tokens(), g.Options()) }

// Options returns the options of [Graph.Connection], for a test to adjust.
func (g *Graph) Options() *onedrive.Options {
	return &onedrive.Options{Endpoint: g.URL(), Transport: g.Transport(), RetryDelay: retryDelay}
}

// Put creates or replaces the file with an ID of letters and digits, and
// returns the sharing link that a person would paste.
func (g *Graph) Put(id, name string, data []byte) string {
	return g.put(id, graphFile{name: name, data: slices.Clone(data)})
}

// PutFolder is [Graph.Put] for a folder.
func (g *Graph) PutFolder(id string) string {
	return g.put(id, graphFile{name: "Folder", folder: true})
}

// Leaks returns the number of requests that brought a token or a Referer to
// the host for downloads, which refuses them.
func (g *Graph) Leaks() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.leaks
}

const linkStart, linkEnd = "https://contoso.sharepoint.com/:x:/s/team/", "?e=4AbC9x"

func (g *Graph) put(id string, file graphFile) string {
	g.mu.Lock()
	defer g.mu.Unlock()
	file.revision = g.files[id].revision + 1
	g.files[id] = file
	return linkStart + id + linkEnd
}

var itemPath = regexp.MustCompile(`^/v1\.0/(?:shares/u!([^/]+)/driveItem|drives/` + DriveID + `/items/([^/]+))(/content)?$`)

func (g *Graph) answer(r *http.Request) reply {
	match := itemPath.FindStringSubmatch(r.URL.Path)
	if match == nil {
		return graphError(400, "invalidRequest", "Invalid request")
	}
	id := match[2]
	link, err := base64.RawURLEncoding.DecodeString(match[1])
	if inner, ok := strings.CutSuffix(string(link), linkEnd); ok {
		id = strings.TrimPrefix(inner, linkStart)
	}
	file, found := g.files[id]
	switch {
	case !g.authorized(r):
		return graphError(401, "InvalidAuthenticationToken", "Lifetime validation failed, the token is expired.")
	case g.failsWith(RateLimited):
		throttled := graphError(429, "TooManyRequests", "Please retry again later.")
		throttled.header.Set("Retry-After", "0.0002")
		return throttled
	case g.failsWith(ServerError):
		return graphError(500, "generalException", "General exception while processing")
	case g.failsWith(Timeout):
		return graphError(504, "UnknownError", "")
	case g.failsWith(NotShared):
		return graphError(403, "accessDenied", "Access denied to "+string(link))
	case g.failsWith(Locked):
		return graphError(423, "notAllowed", "The resource you are attempting to access is locked")
	case err != nil:
		return graphError(400, "invalidRequest", "Invalid shares key.")
	case !found || file.folder && match[3] != "":
		return graphError(404, "itemNotFound", "The resource could not be found: "+string(link))
	case match[3] == "":
		return g.describe(id, file)
	case g.failsWith(DownloadBlocked):
		return graphError(403, "accessDenied", "Access denied")
	case g.failsWith(DirectDownload):
		return g.content(file)
	}
	return reply{status: http.StatusFound, header: http.Header{"Location": {g.downloads.URL + "/" + id + "?tempauth=" + signature}}}
}

func (g *Graph) describe(id string, file graphFile) reply {
	contentRevision := file.revision
	if g.failsWith(StuckCTag) {
		contentRevision = 1
	}
	item := object{
		"id": id, "name": file.name, "size": len(file.data), "lastModifiedDateTime": "2026-01-31T08:30:00Z",
		"eTag": fmt.Sprintf(`"{%s},%d"`, id, file.revision), "cTag": fmt.Sprintf(`"c:{%s},%d"`, id, contentRevision),
		"parentReference": object{"driveId": DriveID},
	}
	if file.folder {
		item["folder"] = object{"childCount": 0}
	} else {
		item["file"] = object{"mimeType": "application/octet-stream"}
	}
	if strings.HasSuffix(file.name, ".xlsx") && bytes.HasPrefix(file.data, []byte("PK")) {
		item["size"] = len(file.data) + 1024 // SharePoint rewrites Office files
	}
	return jsonReply(http.StatusOK, item)
}

func (g *Graph) download(r *http.Request) reply {
	leaked := r.Header.Get("Authorization") != "" || r.Referer() != ""
	if leaked {
		g.leaks++
	}
	file, found := g.files[strings.TrimPrefix(r.URL.Path, "/")]
	if leaked || !found || r.URL.RawQuery != "tempauth="+signature || g.failsWith(DownloadExpired) {
		return graphError(401, "unauthenticated", "Unauthenticated: "+r.URL.String())
	}
	return g.content(file)
}

func (g *Graph) content(file graphFile) reply {
	out := reply{status: http.StatusOK, body: file.data}
	if g.failsWith(Malware) {
		out.body = []byte(`{"error":{"code":"malwareDetected","message":"Malware detected"}}`)
	}
	if g.failsWith(DownloadCut) {
		out.fault = CutConnection
	}
	return out
}

func graphError(status int, code, message string) reply {
	inner := object{"request-id": "00000000-0000-0000-0000-000000000000", "date": "2026-01-31T08:30:00"}
	return jsonReply(status, object{"error": object{"code": code, "message": message, "innerError": inner}})
}
