// Package remote is what the connections to Google and Microsoft share:
// pasted links, a transport that sends the token to one host only, and retries.
package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

const (
	maxRedirects = 5
	maxErrorBody = 64 << 10
	// maxSilence is a little more than the 180 seconds that Google gives a request.
	maxSilence = 200 * time.Second
)

// ErrSilent is the failure of a request on which nothing arrived for minutes.
var ErrSilent = errors.New("the service stopped answering")

// Transport sends GET requests to a service. It follows redirects itself, so
// that only the first request has the token or any other header. A response
// comes back whole and in memory, or else as an error that holds no URL: a
// [*Refusal] if its status is not 200.
type Transport struct {
	Base   http.RoundTripper // nil for http.DefaultTransport
	Tokens oauth2.TokenSource
	// Header, if not nil, adds to a request's headers once there is a token.
	Header func(http.Header)
	// Limits bounds the size of a response.
	Limits grid.Limits
}

// Refusal is a response that is not a success.
type Refusal struct {
	Status int
	Body   []byte
	// Redirected is set if the response came after a redirect.
	Redirected bool
	// RetryAfter is how long the service asked the client to wait, or 0.
	RetryAfter time.Duration
}

func (r *Refusal) Error() string { return "HTTP " + strconv.Itoa(r.Status) }

// RoundTrip implements [http.RoundTripper].
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	body, err := t.Get(req)
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(bytes.NewReader(body)), Request: req}, nil
}

// Get sends a request and returns the body of its response.
func (t *Transport) Get(req *http.Request) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(req.Context())
	defer cancel(nil)
	silence := time.AfterFunc(maxSilence, func() { cancel(ErrSilent) })
	defer silence.Stop()

	token, err := t.token(ctx)
	if err != nil {
		return nil, err
	}
	req = req.Clone(ctx)
	token.SetAuthHeader(req)
	if t.Header != nil {
		t.Header(req.Header)
	}
	for hop := range maxRedirects + 1 {
		resp, err := t.exchange(req, silence)
		switch {
		case errors.Is(err, grid.ErrLimit):
			return nil, err
		case err != nil:
			return nil, unreachable(ctx, err)
		case resp.status == http.StatusOK:
			return resp.body, nil
		case resp.status/100 != 3:
			seconds, _ := strconv.ParseFloat(resp.header.Get("Retry-After"), 64)
			body := bytes.ReplaceAll(resp.body, []byte(token.AccessToken), []byte("[token]"))
			return nil, &Refusal{resp.status, body, hop > 0, time.Duration(min(max(seconds, 0), 1e6) * float64(time.Second))}
		}
		next, err := req.URL.Parse(resp.header.Get("Location"))
		if err != nil || resp.header.Get("Location") == "" || next.Scheme != "https" && next.Scheme != req.URL.Scheme {
			break
		}
		req = (&http.Request{Method: http.MethodGet, URL: next, Header: http.Header{"User-Agent": req.Header["User-Agent"]}}).WithContext(ctx)
	}
	return nil, origin.Errorf(origin.ErrUnavailable, "the service redirected in a circle, or to an address that is missing or not HTTPS")
}

// response is an HTTP response that has been read to its end.
type response struct {
	status int
	header http.Header
	body   []byte
}

func (t *Transport) exchange(req *http.Request, silence *time.Timer) (response, error) {
	base := t.Base
	if signing, ok := base.(*oauth2.Transport); ok {
		base = signing.Base // it would give its token to every host
	}
	if base == nil {
		base = http.DefaultTransport
	}
	resp, err := base.RoundTrip(req)
	if err != nil {
		return response{}, err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode != http.StatusOK {
		body, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBody)) // the status is enough
		return response{resp.StatusCode, resp.Header, body}, nil
	}
	if err := t.Limits.CheckInput(resp.ContentLength); err != nil {
		return response{}, err
	}
	body, err := io.ReadAll(&watchedBody{body: resp.Body, limits: t.Limits, silence: silence})
	return response{resp.StatusCode, resp.Header, body}, err
}

type watchedBody struct {
	body    io.Reader
	limits  grid.Limits
	silence *time.Timer
	read    int64
}

func (w *watchedBody) Read(p []byte) (int, error) {
	w.silence.Reset(maxSilence)
	n, err := w.body.Read(p)
	w.read += int64(n)
	if over := w.limits.CheckInput(w.read); over != nil {
		return 0, over
	}
	return n, err
}

// token gets a token. A TokenSource takes no context, so token stops waiting
// for it when ctx ends.
func (t *Transport) token(ctx context.Context) (*oauth2.Token, error) {
	if t.Tokens == nil {
		return nil, origin.Errorf(origin.ErrDenied, "the connection has no token source")
	}
	token, err := parallel.Call(ctx, t.Tokens.Token)
	if err != nil && ctx.Err() != nil {
		return nil, unreachable(ctx, err)
	}
	if _, panicked := errors.AsType[*parallel.PanicError](err); panicked {
		return nil, origin.Errorf(origin.ErrUnavailable, "the token source failed: %w", err)
	}
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refused.Response != nil {
		// Its own text is the whole response, which may echo the request's secret.
		cause := fmt.Sprintf("HTTP %d %s", refused.Response.StatusCode, Quote(refused.ErrorCode))
		if status := refused.Response.StatusCode; status >= 500 || status == http.StatusTooManyRequests {
			return nil, Transient(origin.Errorf(origin.ErrUnavailable, "the sign-in service failed (%s)", cause))
		}
		return nil, origin.Errorf(origin.ErrDenied, "the credentials were refused (%s); sign in again or renew them", cause)
	}
	switch {
	case isNetworkFailure(err):
		return nil, unreachable(ctx, err)
	case err != nil:
		return nil, origin.Errorf(origin.ErrDenied, "no token: %w", withoutURL(err))
	case token == nil || token.AccessToken == "":
		return nil, origin.Errorf(origin.ErrDenied, "the access token is empty")
	}
	return token, nil
}

// isNetworkFailure reports whether a token source could not reach the sign-in
// service. A service account's token source keeps only the text of such an error.
func isNetworkFailure(err error) bool {
	_, ok := errors.AsType[*url.Error](err)
	return ok || err != nil && strings.Contains(err.Error(), "oauth2: cannot fetch token: Post ")
}

func unreachable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return Transient(origin.Errorf(origin.ErrUnavailable, "the service could not be reached: %w", withoutURL(err)))
}
