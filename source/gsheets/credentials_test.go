package gsheets

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"

	"github.com/rowcall/rowcall/source"
)

// TestFoundCredentials stands in for the search, so that the machine's own are never looked for.
func TestFoundCredentials(t *testing.T) {
	t.Setenv("GOOGLE_CLOUD_QUOTA_PROJECT", "")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Goog-User-Project") != "billed" || r.Header.Get("Authorization") != "Bearer found" {
			t.Errorf("the headers are %v", r.Header)
		}
		w.WriteHeader(http.StatusForbidden)
	}))
	defer server.Close()
	missing := errors.New("none here")
	connection := New(&credentials{find: func(context.Context, ...string) (*google.Credentials, error) {
		return &google.Credentials{
			JSON:        []byte(`{"client_email": "bot@project.example", "quota_project_id": "billed"}`),
			TokenSource: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: "found"}),
		}, missing
	}}, &Options{Endpoint: server.URL, Transport: server.Client().Transport})
	from, _ := connection.Origin("https://docs.google.com/spreadsheets/d/abc/edit")
	for _, want := range []string{"set GOOGLE_APPLICATION_CREDENTIALS", "not shared with bot@project.example"} {
		if _, err := source.Load(t.Context(), from, nil); !errors.Is(err, source.ErrDenied) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		missing = nil
	}
}
