package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"time"
)

// loaded is what a library holds after a load.
type loaded interface {
	// kept returns the size of its tables in bytes, or 0 if it keeps none.
	kept(ctx context.Context) (int64, error)
	digests(ctx context.Context) ([]tableDigest, error)
}

// loadFunc is the part of a load that is timed.
type loadFunc func(ctx context.Context, job loadJob) (loaded, error)

func isChild() bool { return os.Getenv(jobVariable) != "" }

// runChild does the process's loadJob, and prints the loadResult.
func runChild(ctx context.Context) error {
	var job loadJob
	if err := json.Unmarshal([]byte(os.Getenv(jobVariable)), &job); err != nil {
		return err
	}
	load, err := prepareLoad(ctx, job.Library)
	if err != nil {
		return err
	}
	debug.FreeOSMemory() // so that the load cannot hide in what starting up left behind
	var (
		tables loaded
		result = loadResult{Before: residentMemory()}
	)
	err = profile(ctx, job.Profile, "load", func() (err error) {
		start := time.Now()
		tables, err = load(ctx, job)
		result.Time, result.Peak = time.Since(start), peakMemory()
		return err
	})
	if err != nil {
		return err
	}
	if result.Kept, err = tables.kept(ctx); err != nil {
		return err
	}
	if job.Digest {
		if result.Tables, err = tables.digests(ctx); err != nil {
			return err
		}
	}
	return json.NewEncoder(os.Stdout).Encode(result)
}

// prepareLoad starts a library up, which is not timed.
func prepareLoad(ctx context.Context, l library) (loadFunc, error) {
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
	case splitting:
		return splitCSV, nil
	case inflating:
		return inflate, nil
	}
	return nil, fmt.Errorf("no loader for %q", l)
}
