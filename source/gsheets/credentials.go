package gsheets

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"sync"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"
)

// Default returns a connection that uses Google's Application Default
// Credentials: the key file that GOOGLE_APPLICATION_CREDENTIALS names, a gcloud
// sign-in, or the identity of a machine in Google Cloud. They are looked for
// when the first spreadsheet is read. They also supply Account and QuotaProject
// if opts, which may be nil, leaves those empty.
func Default(opts *Options) *Connection {
	return New(&credentials{find: google.FindDefaultCredentials}, opts)
}

// credentials is a token source that finds its credentials when first asked.
type credentials struct {
	find func(ctx context.Context, scopes ...string) (*google.Credentials, error)

	mu     sync.Mutex
	tokens oauth2.TokenSource
	file   struct {
		Account      string `json:"client_email"`
		QuotaProject string `json:"quota_project_id"`
	}
}

func (c *credentials) Token() (*oauth2.Token, error) {
	tokens, err := c.source()
	if err != nil {
		return nil, err
	}
	return tokens.Token()
}

func (c *credentials) source() (oauth2.TokenSource, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.tokens == nil {
		// The token source keeps this context for every later renewal, so it must not be a request's.
		found, err := c.find(context.Background(), Scope, DriveScope)
		if err != nil {
			return nil, fmt.Errorf("set GOOGLE_APPLICATION_CREDENTIALS to a service account's key file (%w)", err)
		}
		_ = json.Unmarshal(found.JSON, &c.file) // a machine's identity has no file
		c.file.QuotaProject = cmp.Or(os.Getenv("GOOGLE_CLOUD_QUOTA_PROJECT"), c.file.QuotaProject)
		c.tokens = found.TokenSource
	}
	return c.tokens, nil
}

// accountAndProject returns the account and the quota project, as far as they are known.
func (c *Connection) accountAndProject() (account, quotaProject string) {
	found, ok := c.tokens.(*credentials)
	if !ok {
		return c.opts.Account, c.opts.QuotaProject
	}
	found.mu.Lock()
	defer found.mu.Unlock()
	return cmp.Or(c.opts.Account, found.file.Account), cmp.Or(c.opts.QuotaProject, found.file.QuotaProject)
}
