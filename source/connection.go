package source

import (
	"errors"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rowcall/rowcall/internal/fetch/origin"
)

// The causes of a failure to reach an origin, for use with [errors.Is]. The
// error that wraps one says what to do about it.
var (
	// ErrNoConnection means that none of the host's connections reads such a link.
	ErrNoConnection = origin.ErrNoConnection
	// ErrLink means that a link is malformed, dead, or not a spreadsheet's.
	ErrLink = origin.ErrLink
	// ErrDenied means that the token, its scopes or the file's sharing does not allow the read.
	ErrDenied = origin.ErrDenied
	// ErrUnavailable means that the service was down or over quota, retries included.
	ErrUnavailable = origin.ErrUnavailable
	// ErrChanging means that the origin was being written or was still computing.
	ErrChanging = origin.ErrChanging
)

// Connection turns what a person pastes into an [Origin]. Packages gsheets and
// onedrive have one each, and [LocalFiles] is the one for paths.
type Connection interface {
	// Origin parses a link, and fetches nothing. For a link of another kind,
	// its error wraps [ErrNoConnection].
	Origin(link string) (*Origin, error)
}

// Resolve returns the origin for a pasted URL or path, from the first of the
// connections that knows its kind. It fetches nothing. A path is read only if
// [LocalFiles] is among them, which should come last.
func Resolve(pasted string, connections ...Connection) (*Origin, error) {
	if strings.TrimSpace(pasted) == "" {
		return nil, origin.Errorf(ErrLink, "source: the link is empty")
	}
	for _, connection := range connections {
		if connection == nil {
			continue
		}
		if from, err := connection.Origin(pasted); !errors.Is(err, ErrNoConnection) {
			return from, err
		}
	}
	if match := webHost.FindStringSubmatch(pasted); match != nil {
		return nil, origin.Errorf(ErrNoConnection, "source: no connection reads links to %q; download the file and add that instead", match[1])
	}
	return nil, origin.Errorf(ErrNoConnection, "source: that is not a link that any connection reads; paste the spreadsheet's whole URL")
}

var webHost = regexp.MustCompile(`^\s*<?[A-Za-z][A-Za-z0-9+.-]+://(?:[^/?#]*@)?([^/?#\s]*)`)

// LocalFiles is the connection for paths and file: URLs. It reaches every file
// that the process can read, so leave it out where strangers paste the links.
func LocalFiles() Connection { return localFiles{} }

type localFiles struct{}

func (localFiles) Origin(path string) (*Origin, error) {
	if !webHost.MatchString(path) {
		return File(path), nil
	}
	u, err := url.Parse(strings.TrimSpace(path))
	if err != nil || u.Scheme != "file" || u.Host != "" && u.Host != "localhost" {
		return nil, ErrNoConnection
	}
	if rest := strings.TrimPrefix(u.Path, "/"); filepath.VolumeName(rest) != "" {
		u.Path = rest // file:///C:/...
	}
	return File(filepath.FromSlash(u.Path)), nil
}
