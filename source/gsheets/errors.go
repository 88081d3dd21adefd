package gsheets

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"slices"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// The failures that decide which request is made next.
var (
	errNotNative = origin.Errorf(origin.ErrLink, "not a Google Sheet")
	errSetup     = origin.Errorf(origin.ErrDenied, "an API or a scope is missing")
	errTimeout   = origin.Errorf(origin.ErrUnavailable, "the request timed out")
)

var errUnreadable = origin.Errorf(origin.ErrUnavailable, "the reply from Google cannot be read; a proxy may be in the way")

// api is a kind of request.
type api uint8

const (
	outlineAPI api = iota
	cellsAPI
	driveAPI
)

// failure is the body of an error. Sheets gives reasons in Details, and Drive in Errors.
type failure struct {
	Message         string
	Status          string
	Details, Errors []cause
}

type cause struct{ Domain, Reason string }

func (f *failure) is(reasons ...string) bool {
	return slices.ContainsFunc(slices.Concat(f.Details, f.Errors), func(c cause) bool { return slices.Contains(reasons, c.Reason) })
}

// isOverQuota reports whether some quota is used up. Google has many reasons
// for that, such as dailyLimitExceeded and downloadQuotaExceeded.
func (f *failure) isOverQuota() bool {
	return f.Status == "RESOURCE_EXHAUSTED" || slices.ContainsFunc(slices.Concat(f.Details, f.Errors), func(c cause) bool {
		return c.Domain == "usageLimits" || quotaReason.MatchString(c.Reason)
	})
}

var quotaReason = regexp.MustCompile(`(?i)(quota|limit)_?exceeded`)

// explain turns a request's error into one that says what to do about it.
func (c *Connection) explain(err error, asked api) error {
	refusal, refused := errors.AsType[*remote.Refusal](err)
	switch {
	case asked == cellsAPI && (errors.Is(err, remote.ErrSilent) || refused && refusal.Status == http.StatusGatewayTimeout):
		return origin.Errorf(errTimeout, "Google takes too long to give the cells; the spreadsheet may have slow formulas")
	case refused:
		return c.explainRefusal(refusal, asked)
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		return err
	case err == nil || errors.Is(err, origin.ErrUnavailable) || errors.Is(err, origin.ErrDenied) || errors.Is(err, grid.ErrLimit):
		return err
	}
	return remote.Transient(errUnreadable)
}

func (c *Connection) explainRefusal(refusal *remote.Refusal, asked api) error {
	var body struct{ Error failure }
	_ = json.Unmarshal(refusal.Body, &body) // some errors are HTML
	f := &body.Error
	fail := func(kind error, sentence string) error {
		if f.Message == "" || refusal.Status == http.StatusNotFound || f.is("appNotAuthorizedToFile") { // these repeat the file's ID
			return origin.Errorf(kind, "%s (%v)", sentence, refusal)
		}
		return origin.Errorf(kind, "%s (%v: %s)", sentence, refusal, remote.Quote(f.Message))
	}
	// withdrawn takes only Google's own word that the file is out of reach, and not a proxy's.
	withdrawn := func(err error) error {
		if f.Message != "" && (refusal.Status == http.StatusForbidden || refusal.Status == http.StatusNotFound) {
			return origin.Withdrawn(err)
		}
		return err
	}
	name, scope := "Google Sheets API", Scope
	if asked == driveAPI {
		name, scope = "Google Drive API", DriveScope
	}
	account, _ := c.accountAndProject()
	account = cmp.Or(account, "this account")

	switch status := refusal.Status; {
	case status == http.StatusTooManyRequests || f.is("rateLimitExceeded", "userRateLimitExceeded", "RATE_LIMIT_EXCEEDED"):
		return remote.Throttled(fail(origin.ErrUnavailable, "the quota of the "+name+" is used up; refresh less often, or raise it in the Google Cloud console"), refusal.RetryAfter)
	case status >= 500 || status == http.StatusRequestTimeout:
		return remote.Transient(fail(origin.ErrUnavailable, "the "+name+" is failing; try again later"))
	case f.is("SERVICE_DISABLED", "accessNotConfigured"):
		return fail(errSetup, "the "+name+" is not enabled for the credentials' project; enable it in the Google Cloud console")
	case f.is("insufficientPermissions", "ACCESS_TOKEN_SCOPE_INSUFFICIENT"):
		return fail(errSetup, "the token lacks the scope "+scope+"; get one that has it")
	case f.is("USER_PROJECT_DENIED"):
		return fail(origin.ErrDenied, account+" may not use the quota project; give it the Service Usage Consumer role there")
	case f.isOverQuota(): // not one that refills each minute, so a retry is of no use
		return fail(origin.ErrUnavailable, "a quota of the "+name+" is used up, such as the day's requests or this file's downloads; try again later")
	case f.is("appNotAuthorizedToFile"):
		return fail(errSetup, "the token covers only files that were opened with its app; get one with the scope "+scope)
	case f.is("domainPolicy"):
		return fail(origin.ErrDenied, "the administrator of the account's domain does not allow this app to use Drive")
	case f.is("cannotDownloadFile", "cannotDownloadAbusiveFile"):
		return fail(origin.ErrDenied, "the file may not be downloaded; its owner can allow that in the sharing settings")
	case status == http.StatusUnauthorized:
		return fail(origin.ErrDenied, "Google refused the token; it has expired or was revoked, so get a new one")
	case status == http.StatusForbidden:
		return withdrawn(fail(origin.ErrDenied, "the spreadsheet is not shared with "+account+"; share it as a viewer"))
	case status == http.StatusBadRequest && asked == outlineAPI:
		return fail(errNotNative, "the link is not to a Google Sheet")
	case status == http.StatusBadRequest && asked == cellsAPI:
		return fail(origin.ErrChanging, "a tab was renamed or shortened while it was being read; try again")
	}
	return withdrawn(fail(origin.ErrLink, "Google finds no spreadsheet at this link; check that it was copied whole, and is shared with "+account))
}
