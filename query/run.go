package query

import (
	"context"
	"errors"

	"github.com/rowcall/rowcall/tabular"
)

// Run answers q from the current version of a source.
func Run(ctx context.Context, from tabular.Provider, q Query) (*Result, error) {
	dataset, err := from.Dataset(ctx)
	if err != nil {
		return nil, err
	}
	return run(ctx, dataset, q)
}

// run answers q from one version of a source.
func run(context.Context, *tabular.Dataset, Query) (*Result, error) {
	return nil, errors.ErrUnsupported
}
