package sourcetest

import (
	"cmp"
	"crypto/md5"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/source/gsheets"
)

// Sheets is a fake of the Google Sheets and Drive APIs. It is safe for concurrent use.
type Sheets struct {
	server
	items map[string]driveItem
}

type driveItem struct {
	name, mimeType string
	locale         string
	trashed        bool
	tabs           []Tab
	data           []byte
	target         string
}

const nativeType = "application/vnd.google-apps."

// uploadTypes holds the MIME types that Drive gives uploaded files.
var uploadTypes = map[string]string{
	".csv":  "text/csv",
	".html": "text/html",
	".ods":  "application/vnd.oasis.opendocument.spreadsheet",
	".xls":  "application/vnd.ms-excel",
	".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
	".xml":  "text/xml",
}

// NewSheets starts a fake with no spreadsheets. The caller closes it.
func NewSheets() *Sheets {
	s := &Sheets{items: map[string]driveItem{}}
	s.start(s.answer)
	return s
}

// Connection returns a real connection to the fake, which retries with next to no delay.
func (s *Sheets) Connection() *gsheets.Connection { return gsheets.New(Tokens(), s.Options()) }

// Options returns the options of [Sheets.Connection], for a test to adjust.
func (s *Sheets) Options() *gsheets.Options {
	return &gsheets.Options{Endpoint: s.URL(), Transport: s.Transport(), RetryDelay: retryDelay}
}

// Put creates or replaces the spreadsheet with an ID of letters and digits,
// and returns the link that a person would paste.
func (s *Sheets) Put(id string, content Spreadsheet) string {
	tabs := slices.Clone(content.Tabs)
	for i := range tabs {
		t := &tabs[i]
		t.ID, t.Merges, t.HiddenColumns, t.Rows = cmp.Or(t.ID, i), slices.Clone(t.Merges), slices.Clone(t.HiddenColumns), slices.Clone(t.Rows)
		t.Tables, t.RowGroups = slices.Clone(t.Tables), slices.Clone(t.RowGroups)
		for j, row := range t.Rows {
			t.Rows[j] = slices.Clone(row)
		}
	}
	s.put(id, driveItem{name: content.Title, mimeType: nativeType + "spreadsheet", locale: cmp.Or(content.Locale, "en_US"), tabs: tabs})
	return "https://docs.google.com/spreadsheets/d/" + id + "/edit"
}

// PutFile is [Sheets.Put] for a file that was uploaded to Drive and not converted.
func (s *Sheets) PutFile(id, name string, data []byte) string {
	return s.put(id, driveItem{name: name, mimeType: cmp.Or(uploadTypes[path.Ext(name)], "application/octet-stream"), data: slices.Clone(data)})
}

// PutShortcut is [Sheets.Put] for a Drive shortcut to the item with another ID.
func (s *Sheets) PutShortcut(id, targetID string) string {
	return s.put(id, driveItem{name: "Shortcut", mimeType: nativeType + "shortcut", target: targetID})
}

// PutFolder is [Sheets.Put] for a Drive folder.
func (s *Sheets) PutFolder(id string) string {
	return s.put(id, driveItem{name: "Folder", mimeType: nativeType + "folder"})
}

// Trash moves an item to its owner's trash, where Google goes on serving it.
// Putting the item again restores it.
func (s *Sheets) Trash(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if item, found := s.items[id]; found {
		item.trashed = true
		s.items[id] = item
	}
}

func (s *Sheets) put(id string, item driveItem) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.items[id] = item
	return "https://drive.google.com/file/d/" + id + "/view"
}

func (s *Sheets) answer(r *http.Request) reply {
	if id, ok := strings.CutPrefix(r.URL.Path, "/drive/v3/files/"); ok {
		return s.answerDrive(r, id)
	}
	item, found := s.items[strings.TrimPrefix(r.URL.Path, "/v4/spreadsheets/")]
	fields, wellFormed := parseMask(r.URL.Query().Get("fields"), spreadsheetFields)
	switch {
	case !s.authorized(r):
		return sheetsError(401, "UNAUTHENTICATED", "", "Request had invalid authentication credentials.")
	case s.failsWith(RateLimited):
		return sheetsError(429, "RESOURCE_EXHAUSTED", "RATE_LIMIT_EXCEEDED", "Quota exceeded for quota metric 'Read requests'.")
	case s.failsWith(ServerError):
		return sheetsError(500, "INTERNAL", "", "Internal error encountered.")
	case s.failsWith(Timeout):
		return sheetsError(504, "DEADLINE_EXCEEDED", "", "Deadline expired before operation could complete.")
	case s.failsWith(SheetsDisabled):
		return sheetsError(403, "PERMISSION_DENIED", "SERVICE_DISABLED", "Google Sheets API has not been used in project 1 before or it is disabled.")
	case s.failsWith(ScopeMissing):
		return sheetsError(403, "PERMISSION_DENIED", "ACCESS_TOKEN_SCOPE_INSUFFICIENT", "Request had insufficient authentication scopes.")
	case s.failsWith(NotShared):
		return sheetsError(403, "PERMISSION_DENIED", "", "The caller does not have permission")
	case !found || item.target != "":
		return sheetsError(404, "NOT_FOUND", "", "Requested entity was not found.")
	case strings.Contains(item.name, ".xls") && item.tabs == nil:
		return sheetsError(400, "FAILED_PRECONDITION", "", "This operation is not supported for this document")
	case item.mimeType != nativeType+"spreadsheet" || !wellFormed:
		return invalid("Request contains an invalid argument.")
	}
	return item.spreadsheet(r.URL.Query()["ranges"], fields)
}

// rowRange matches a tab's name, quoted unless it cannot be taken for a cell,
// and perhaps its rows.
var rowRange = regexp.MustCompile(`^(?:'((?:[^']|'')+)'|([A-Za-z]{4,}\w*))(?:!([1-9]\d*):(\d+))?$`)

func (item driveItem) spreadsheet(ranges []string, fields mask) reply {
	data := make([][]object, len(item.tabs))
	for _, a1 := range ranges {
		match := rowRange.FindStringSubmatch(a1)
		at := slices.IndexFunc(item.tabs, func(t Tab) bool {
			return match != nil && t.Type == "" && strings.EqualFold(t.Name, strings.ReplaceAll(match[1], "''", "'")+match[2])
		})
		if at < 0 {
			return invalid("Unable to parse range: " + a1)
		}
		rows, _ := item.tabs[at].size()
		first, _ := strconv.Atoi(cmp.Or(match[3], "1"))
		last, _ := strconv.Atoi(cmp.Or(match[4], strconv.Itoa(rows)))
		if first > rows || last < first {
			return invalid("Range (" + a1 + ") exceeds grid limits. Max rows: " + strconv.Itoa(rows))
		}
		data[at] = append(data[at], item.tabs[at].data(first-1, last))
	}
	var sheets []object
	for i, tab := range item.tabs {
		if ranges != nil && data[i] == nil {
			continue
		}
		if ranges == nil && tab.Type == "" && fields["sheets"]["data"] != nil {
			data[i] = []object{tab.data(0, len(tab.Rows))}
		}
		sheets = append(sheets, withList(tab.json(i), "data", data[i]))
	}
	properties := object{"title": item.name, "locale": item.locale, "timeZone": "GMT-07:00"}
	return jsonReply(http.StatusOK, fields.apply(object{"properties": properties, "sheets": sheets}))
}

func (s *Sheets) answerDrive(r *http.Request, id string) reply {
	item, found := s.items[id]
	fields, wellFormed := parseMask(r.URL.Query().Get("fields"), fileFields)
	switch {
	case !s.authorized(r):
		return driveError(401, "global", "authError", "Invalid Credentials")
	case s.failsWith(RateLimited):
		return driveError(403, "usageLimits", "userRateLimitExceeded", "User rate limit exceeded.")
	case s.failsWith(ServerError):
		return driveError(500, "global", "internalError", "Internal Error")
	case s.failsWith(DailyQuota):
		return driveError(403, "usageLimits", "dailyLimitExceeded", "Daily Limit Exceeded")
	case s.failsWith(DriveDisabled):
		return driveError(403, "usageLimits", "accessNotConfigured", "Google Drive API has not been used in project 1 before or it is disabled.")
	case s.failsWith(DriveScopeMissing):
		return driveError(403, "global", "insufficientPermissions", "Insufficient Permission")
	case !found || s.failsWith(NotShared):
		return driveError(404, "global", "notFound", "File not found: "+id+".")
	case !wellFormed:
		return driveError(400, "global", "invalidParameter", "Invalid field selection")
	case r.URL.Query().Get("alt") != "media":
		file := object{"id": id, "name": item.name, "mimeType": item.mimeType, "trashed": item.trashed}
		if !strings.HasPrefix(item.mimeType, nativeType) {
			file["md5Checksum"] = fmt.Sprintf("%x", md5.Sum(item.data))
		}
		if item.target != "" {
			file["shortcutDetails"] = object{"targetId": item.target}
		}
		return jsonReply(http.StatusOK, fields.apply(file))
	case strings.HasPrefix(item.mimeType, nativeType):
		return driveError(403, "global", "fileNotDownloadable", "Only files with binary content can be downloaded.")
	case s.failsWith(DownloadQuota):
		return driveError(403, "usageLimits", "downloadQuotaExceeded", "The download quota for this file has been exceeded.")
	}
	return reply{status: http.StatusOK, body: item.data}
}

func invalid(message string) reply { return sheetsError(400, "INVALID_ARGUMENT", "", message) }

func sheetsError(code int, status, reason, message string) reply {
	body := object{"code": code, "message": message, "status": status}
	if reason != "" {
		body["details"] = []object{{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": reason, "domain": "googleapis.com"}}
	}
	return jsonReply(code, object{"error": body})
}

func driveError(code int, domain, reason, message string) reply {
	causes := []object{{"domain": domain, "reason": reason, "message": message}}
	return jsonReply(code, object{"error": object{"code": code, "message": message, "errors": causes}})
}
