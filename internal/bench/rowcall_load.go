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

// load generates the file if need be, and has rowcall load it in this process.
func (f *dataFile) load(ctx context.Context) (*tabular.Dataset, error) {
	in, err := f.generate()
	if err != nil {
		return nil, err
	}
	return loadRowcall(ctx, loadJob{input: in})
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

// measuringHeap notes the size of the heap, and returns a load that can tell how much it has added.
func measuringHeap(load func(context.Context, loadJob) (*tabular.Dataset, error)) loadFunc {
	before := liveHeap()
	return func(ctx context.Context, job loadJob) (loaded, error) {
		dataset, err := load(ctx, job)
		return rowcallTables{dataset, before}, err
	}
}

func (t rowcallTables) kept(context.Context) (int64, error) {
	defer runtime.KeepAlive(t.dataset)
	return liveHeap() - t.heapBefore, nil
}

func (t rowcallTables) digests(context.Context) ([]tableDigest, error) {
	for _, warning := range t.dataset.Info().Warnings {
		// A report does have totals and further tables. If one of these warnings is wrong, the digests differ.
		if warning.Code != tabular.WarnTotalsRow && warning.Code != tabular.WarnSecondTable {
			return nil, fmt.Errorf("a clean file gave a warning: %v", warning)
		}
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
