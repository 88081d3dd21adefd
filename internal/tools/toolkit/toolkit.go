// Package toolkit holds what the tools of query, lookup and discovery share:
// the check of approval, the caps on a result, the rules for names and
// descriptions, and the schema of a query.
package toolkit

import (
	"context"
	"errors"
	"fmt"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// ErrWithheld is the error for a source that an audience may not see. To a
// model it is a source that is not ready.
var ErrWithheld = fmt.Errorf("%w: %w", tabular.ErrNotReady, tool.ErrNotApproved)

// Dataset returns the version of a source that a tool may read. Every tool gets
// its data here, so that approval is checked in one place.
func Dataset(ctx context.Context, from tabular.Provider, audience tool.Audience) (_ *tabular.Dataset, err error) {
	defer parallel.Recover(&err) // the provider may be the host's
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	dataset, err := from.Dataset(ctx)
	switch unready, known := errors.AsType[*tabular.NotReadyError](err); {
	case known && audience != tool.Internal && !unready.Approved:
		return nil, ErrWithheld
	case err != nil:
		return nil, err
	case dataset == nil:
		return nil, tabular.ErrNotReady
	case audience != tool.Internal && !dataset.Info().Approved:
		return nil, ErrWithheld
	}
	return dataset, nil
}

// Reach returns the dataset that a tool can read, if any, for its Spec.
func Reach(dataset *tabular.Dataset, err error) ([]*tabular.Dataset, error) {
	switch {
	case errors.Is(err, ErrWithheld):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return []*tabular.Dataset{dataset}, nil
}

// CheckSource refuses to build a tool on no source. Approval is not checked
// here, because it can change: each call checks it in [Dataset].
func CheckSource(from tabular.Provider) error {
	if from == nil {
		return errors.New("the provider is nil")
	}
	return nil
}
