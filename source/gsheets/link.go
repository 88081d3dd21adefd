package gsheets

import (
	"regexp"
	"strings"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
)

// link is what a pasted URL says.
type link struct {
	id, resourceKey string
	tab, gid        string
	drive           bool // it may lead to any kind of Drive item
}

var (
	// accountPart matches what says which of a browser's accounts to use.
	accountPart = regexp.MustCompile(`^/a/[^/]+|/u/\d+\b`)
	itemPath    = regexp.MustCompile(`^/(spreadsheets|file)/d/([\w-]+)(?:/|$)`)
	token       = regexp.MustCompile(`^[\w-]+$`)
	digits      = regexp.MustCompile(`^\d+`)
)

func parseLink(pasted string) (link, error) {
	parsed := remote.ParseLink(pasted)
	switch parsed.Host {
	case "docs.google.com", "drive.google.com", "sheets.google.com", "spreadsheets.google.com", "drive.usercontent.google.com":
	default:
		return link{}, origin.Errorf(origin.ErrNoConnection, "gsheets: that is not a Google Sheets or Drive link")
	}
	path := accountPart.ReplaceAllString(parsed.Path, "")
	to := link{id: parsed.Parameter("id"), drive: true, tab: parsed.Tab, gid: digits.FindString(parsed.Parameter("gid"))}
	if match := itemPath.FindStringSubmatch(path); match != nil {
		to.id, to.drive = match[2], match[1] == "file"
	}
	if key := parsed.Parameter("resourcekey"); token.MatchString(key) {
		to.resourceKey = key
	}
	switch {
	case strings.HasPrefix(path, "/spreadsheets/d/e/"):
		return link{}, origin.Errorf(origin.ErrLink, "gsheets: the link is to a copy published to the web; open the spreadsheet itself and use Share > Copy link")
	case strings.Contains(path, "/folders/"):
		return link{}, origin.Errorf(origin.ErrLink, "gsheets: %s", isFolder)
	case !token.MatchString(to.id):
		return link{}, origin.Errorf(origin.ErrLink, "gsheets: the link names no spreadsheet; open one and use Share > Copy link")
	}
	return to, nil
}

const isFolder = "the link is to a folder; open a spreadsheet in it and use Share > Copy link"
