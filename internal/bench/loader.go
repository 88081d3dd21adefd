package main

import (
	"context"
	"fmt"
)

// loaded is what a library holds after a load.
type loaded interface {
	// kept returns the size of its tables in bytes, or 0 if it keeps none.
	kept(ctx context.Context) (int64, error)
	digests(ctx context.Context) ([]tableDigest, error)
}

// loadFunc is the part of a load that is timed.
type loadFunc func(ctx context.Context, job loadJob) (loaded, error)

// startLoader starts a library up, which is not timed.
func startLoader(ctx context.Context, l library) (loadFunc, error) {
	switch l {
	case rowcall, rowcallCSV:
		return measuringHeap(loadRowcall), nil
	case snapshot:
		return measuringHeap(openSnapshot), nil
	case duckDB, duckDBWholeColumns:
		duck, _, err := startDuckDB(ctx)
		if err == nil && l == duckDBWholeColumns {
			duck.loadOptions = ", sample_size = -1"
		}
		return func(ctx context.Context, job loadJob) (loaded, error) { return duck, duck.load(ctx, job.input) }, err
	case excelizeLib:
		return iterateExcelize, nil
	case encodingCSV:
		return splitCSV, nil
	case inflating:
		return inflate, nil
	}
	return nil, fmt.Errorf("no loader for %q", l)
}
