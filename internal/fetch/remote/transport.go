// Package remote is what the connections to Google and Microsoft share:
// pasted links, a transport that sends the token to one host only, and retries.
package remote

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/oauth2"

	"github.com/rowcall/rowcall/internal/fetch/origin"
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
	body, err := origin.ReadAll(req.Context(), watchedBody{resp.Body, silence}, -1, t.Limits)
	return response{resp.StatusCode, resp.Header, body}, err
}

// watchedBody starts the timer for silence again at every read.
type watchedBody struct {
	body    io.Reader
	silence *time.Timer
}

func (w watchedBody) Read(p []byte) (int, error) {
	w.silence.Reset(maxSilence)
	return w.body.Read(p)
}

func unreachable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return Transient(origin.Errorf(origin.ErrUnavailable, "the service could not be reached: %w", withoutURL(err)))
}
