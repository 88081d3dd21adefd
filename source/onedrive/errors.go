package onedrive

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
)

// explain turns a refusal into an error that says what to do. It leaves out
// Graph's own message, which can repeat the sharing link.
func explain(err error, download bool) error {
	refusal, ok := errors.AsType[*remote.Refusal](err)
	if !ok {
		return err
	}
	var body struct {
		Error struct {
			Code  string `json:"code"`
			Inner struct {
				Code string `json:"code"`
			} `json:"innerError"` // also matches innererror
		} `json:"error"`
	}
	_ = json.Unmarshal(refusal.Body, &body) // some errors are HTML
	cause := refusal.Error()
	if body.Error.Code != "" {
		cause += " " + remote.Quote(body.Error.Code)
	}
	fail := func(kind error, sentence string) error { return origin.Errorf(kind, "%s (%s)", sentence, cause) }
	// withdrawn takes only Microsoft's own word that the file is out of reach, and not a proxy's.
	withdrawn := func(err error) error {
		if body.Error.Code != "" && slices.Contains([]int{http.StatusForbidden, http.StatusNotFound, http.StatusGone}, refusal.Status) {
			return origin.Withdrawn(err)
		}
		return err
	}

	switch status := refusal.Status; {
	case body.Error.Code == "malwareDetected" || body.Error.Inner.Code == "malwareDetected":
		return errMalware()
	case status == http.StatusTooManyRequests || status == 509 || status == http.StatusServiceUnavailable && refusal.RetryAfter > 0:
		return remote.Throttled(fail(origin.ErrUnavailable, "Microsoft is throttling this application; refresh less often"), refusal.RetryAfter)
	case status >= 500 || status == http.StatusRequestTimeout:
		return remote.Transient(fail(origin.ErrUnavailable, "Microsoft Graph is failing; try again later"))
	case status == http.StatusLocked:
		return remote.Transient(fail(origin.ErrUnavailable, "the file is locked; try again once it is closed or checked in"))
	case refusal.Redirected: // the address may have expired, and a retry gets a new one
		return remote.Transient(fail(origin.ErrDenied, blockedDownload))
	case download && (status == http.StatusUnauthorized || status == http.StatusForbidden):
		return fail(origin.ErrDenied, blockedDownload)
	case status == http.StatusUnauthorized:
		return fail(origin.ErrDenied, "Microsoft refused the token; it has expired or is not for Graph, so get a new one")
	case status == http.StatusForbidden:
		return withdrawn(fail(origin.ErrDenied, "the file is not shared with this account, or the link was withdrawn; "+
			"share it and use Share > Copy link, and check that the token has Files.Read.All and Sites.Read.All"))
	}
	return withdrawn(fail(origin.ErrLink, "Microsoft finds no file at this link; open the file and use Share > Copy link"))
}

const blockedDownload = "this account may see the file but not download it; " +
	`turn off "Block download" on the link, and check the file's sensitivity label and the token's Files.Read.All scope`

func errMalware() error {
	return origin.Errorf(origin.ErrDenied, "Microsoft has flagged the file as malware and withholds it; upload a clean copy")
}
