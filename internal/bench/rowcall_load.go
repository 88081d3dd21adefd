package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// loadRowcall sets no option but limits that the largest file fits.
func loadRowcall(ctx context.Context, job loadJob) (*tabular.Dataset, error) {
	return source.Load(ctx, source.File(job.Path), &source.Options{Limits: source.Limits{InputBytes: 16 << 30, Cells: 2e9}})
}

func storeOptions(job loadJob) *source.Options {
	return &source.Options{Store: source.Dir(job.Store), Key: "orders"}
}

func saveSnapshot(ctx context.Context, job loadJob) error {
	s, err := source.Open(ctx, source.File(job.Path), storeOptions(job))
	if err != nil {
		return err
	}
	// A refresh returns once its version is saved.
	return errors.Join(s.Refresh(ctx), s.Status().SaveErr, s.Close())
}

func openSnapshot(ctx context.Context, job loadJob) (*tabular.Dataset, error) {
	s, err := source.Open(ctx, source.Stored(), storeOptions(job))
	if err != nil {
		return nil, err
	}
	dataset, err := s.Dataset(ctx)
	return dataset, errors.Join(err, s.Close())
}

// rowcallTables is a dataset, and the size of the heap before it was loaded.
type rowcallTables struct {
	dataset    *tabular.Dataset
	heapBefore int64
}

func measuringHeap(load func(context.Context, loadJob) (*tabular.Dataset, error)) loadFunc {
	before := liveHeap()
	return func(ctx context.Context, job loadJob) (loaded, error) {
		dataset, err := load(ctx, job)
		return rowcallTables{dataset, before}, err
	}
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // a sync.Pool lasts through one collection
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func (t rowcallTables) kept(context.Context) (int64, error) {
	defer runtime.KeepAlive(t.dataset)
	return liveHeap() - t.heapBefore, nil
}

func (t rowcallTables) digests(context.Context) ([]tableDigest, error) {
	if warnings := t.dataset.Info().Warnings; len(warnings) > 0 {
		return nil, fmt.Errorf("a clean file gave warnings: %v", warnings)
	}
	var digests []tableDigest
	for _, table := range t.dataset.Tables() {
		d := tableDigest{Rows: table.Len()}
		for _, column := range table.Columns() {
			c := columnDigest{Name: column.Name(), Type: column.Type().String()}
			for row := range table.Len() {
				if value := column.Value(row); !value.IsEmpty() {
					c.Filled++
					c.Sum += summand(value)
				}
			}
			d.Columns = append(d.Columns, c)
		}
		digests = append(digests, d)
	}
	return digests, nil
}

// summand returns what a cell adds to columnDigest.Sum.
func summand(v tabular.Value) int64 {
	if number, ok := v.Float64(); ok {
		return int64(math.Round(100 * number))
	}
	if date, ok := v.Time(); ok {
		return date.Unix() / (24 * 60 * 60)
	}
	if isTrue, ok := v.Bool(); isTrue {
		return 1
	} else if ok {
		return 0
	}
	return int64(len(v.String()))
}
