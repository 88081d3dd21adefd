package remote

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/oauth2"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/parallel"
)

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
