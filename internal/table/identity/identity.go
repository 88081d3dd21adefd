// Package identity asks the host who the caller of a row scope is.
package identity

import (
	"context"
	"errors"
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
)

// Ask returns the values that the host's function gives for the caller. It is an
// error if there is none or one is blank, or if the function panics or outlasts ctx.
func Ask(ctx context.Context, host func(context.Context) ([]string, error)) ([]string, error) {
	values, err := parallel.Call(ctx, func() ([]string, error) { return host(ctx) })
	if err != nil {
		return nil, err
	}
	if len(values) == 0 || slices.ContainsFunc(values, func(s string) bool { return scalar.Trim(s) == "" }) {
		return nil, errors.New("the caller has no identity")
	}
	return values, nil
}
