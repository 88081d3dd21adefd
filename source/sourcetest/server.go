// Package sourcetest has fake Google Sheets and Microsoft Graph servers, for
// testing a host with no account and no network. They listen on loopback, and
// the real connections run against them.
//
// The fakes follow the services' documents and recorded replies: field masks,
// omitted zeros, ragged rows, redirects to signed URLs and error bodies. A test
// can switch on each [Fault], and can edit a spreadsheet between two requests.
package sourcetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"time"

	"golang.org/x/oauth2"
)

// Token is the only access token that the fakes accept.
const Token = "sourcetest-access-token"

// retryDelay keeps a fake's connection from slowing a test down.
const retryDelay = 100 * time.Microsecond

// Tokens returns a source of [Token].
func Tokens() oauth2.TokenSource { return oauth2.StaticTokenSource(&oauth2.Token{AccessToken: Token}) }

// Fault is a way in which a service misbehaves.
type Fault string

// The faults of both services.
const (
	RateLimited   Fault = "rate limited"   // 429, or from Drive 403
	ServerError   Fault = "server error"   // 500
	Unavailable   Fault = "unavailable"    // 503, with a body of HTML
	Timeout       Fault = "timeout"        // 504
	CutConnection Fault = "cut connection" // a reply that ends halfway
	Hang          Fault = "hang"           // no reply until the client gives up
	TokenExpired  Fault = "token expired"  // 401
	NotShared     Fault = "not shared"     // 403
)

// The faults of Google alone.
const (
	SheetsDisabled    Fault = "Sheets API disabled"
	DriveDisabled     Fault = "Drive API disabled"
	ScopeMissing      Fault = "Sheets scope missing"
	DriveScopeMissing Fault = "Drive scope missing"
	DailyQuota        Fault = "daily quota"    // 403 from Drive
	DownloadQuota     Fault = "download quota" // 403 for the content of a Drive file
)

// The faults of Microsoft alone.
const (
	Locked          Fault = "locked"           // 423
	DownloadBlocked Fault = "download blocked" // the file is listed, and its content refused
	DownloadExpired Fault = "download expired" // the signed URL is refused
	DownloadCut     Fault = "download cut"     // the content ends halfway
	DirectDownload  Fault = "direct download"  // the content comes with no redirect
	Malware         Fault = "malware"          // a short notice comes in place of the content
	StuckCTag       Fault = "stuck cTag"       // the content tag does not follow edits
)

// Always is the number of times for a fault that lasts until Heal is called.
const Always = -1

// server is the code that both fakes share. Its mutex also guards their content.
type server struct {
	web *httptest.Server

	mu       sync.Mutex
	faults   []plannedFault
	healed   chan struct{} // ends the requests that hang
	requests int
	before   func(*http.Request)
}

type plannedFault struct {
	Fault
	times int
}

// reply is a response that has not been sent yet.
type reply struct {
	status int
	header http.Header
	body   []byte
	fault  Fault // CutConnection or Hang, which make the sending fail
}

// object is a JSON object.
type object = map[string]any

func jsonReply(status int, body object) reply {
	data, _ := json.Marshal(body) // it holds only strings, finite numbers and such objects
	return reply{status: status, header: http.Header{"Content-Type": {"application/json; charset=UTF-8"}}, body: data}
}

func (s *server) start(answer func(*http.Request) reply) {
	s.healed = make(chan struct{})
	s.web = s.listen(func(r *http.Request) reply {
		switch {
		case r.Method != http.MethodGet:
			return reply{status: http.StatusMethodNotAllowed}
		case s.failsWith(Hang):
			return reply{fault: Hang}
		case s.failsWith(Unavailable):
			return reply{status: http.StatusServiceUnavailable, body: []byte("<!DOCTYPE html><title>Error 503</title><p>Try again later.")}
		}
		out := answer(r)
		if s.failsWith(CutConnection) {
			out.fault = CutConnection
		}
		return out
	})
}

func (s *server) listen(answer func(*http.Request) reply) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests++
		before := s.before
		s.mu.Unlock()
		if before != nil {
			before(r)
		}
		s.mu.Lock()
		out, healed := answer(r), s.healed
		s.mu.Unlock()
		if out.fault == Hang {
			select {
			case <-r.Context().Done():
			case <-healed:
			}
			panic(http.ErrAbortHandler)
		}
		out.send(w)
	}))
}

func (out reply) send(w http.ResponseWriter) {
	for name, values := range out.header {
		w.Header()[name] = values
	}
	w.WriteHeader(out.status)
	if out.fault == CutConnection {
		_, _ = w.Write(out.body[:len(out.body)/2])
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}
	_, _ = w.Write(out.body)
}

// failsWith reports whether a fault is switched on, and uses up one of its times.
func (s *server) failsWith(fault Fault) bool {
	at := slices.IndexFunc(s.faults, func(f plannedFault) bool { return f.Fault == fault && f.times != 0 })
	if at >= 0 && s.faults[at].times > 0 {
		s.faults[at].times--
	}
	return at >= 0
}

// URL returns the fake's address, for a connection's Options.Endpoint.
func (s *server) URL() string { return s.web.URL }

// Transport returns a transport whose connections end when the fake closes.
func (s *server) Transport() http.RoundTripper { return s.web.Client().Transport }

// Fail switches a fault on for the next requests that it applies to: that many
// of them, or [Always].
func (s *server) Fail(fault Fault, times int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, plannedFault{fault, times})
}

// Heal switches every fault off, and cuts the requests that hang.
func (s *server) Heal() {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.healed)
	s.faults, s.healed = nil, make(chan struct{})
}

// OnRequest sets a function that is called before each request is answered, or
// removes it if before is nil. It may block, edit the content or switch faults.
func (s *server) OnRequest(before func(*http.Request)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.before = before
}

// Requests returns the number of requests so far.
func (s *server) Requests() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

// Close stops the fake.
func (s *server) Close() {
	s.Heal()
	s.web.Close()
}

func (s *server) authorized(r *http.Request) bool {
	return r.Header.Get("Authorization") == "Bearer "+Token && !s.failsWith(TokenExpired)
}
