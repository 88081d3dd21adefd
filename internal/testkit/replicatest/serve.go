package replicatest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/catalog"
)

const locationVariable = "ROWCALL_TEST_REPLICA"

// Serve makes the process a replica if [Run] started it, and otherwise returns
// at once. Call it first in TestMain.
func Serve(open func(location string) (source.Store, error)) {
	location := os.Getenv(locationVariable)
	if location == "" {
		return
	}
	store, err := open(location)
	if err != nil {
		log.Fatal(err)
	}
	c, err := catalog.Open(store, nil)
	if err != nil {
		log.Fatal(err)
	}
	requests, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for op := (operation{}); answers.Encode(op.answer) == nil && requests.Decode(&op) == nil; op.Done = true {
		if err := op.apply(context.Background(), c.Tenant(op.Tenant)); err != nil {
			op.Problem = err.Error()
		}
	}
	os.Exit(0)
}

func (op *operation) apply(ctx context.Context, tenant *catalog.Tenant) error {
	entry := tenant.Entry(op.Key)
	switch op.Kind {
	case remove:
		return entry.Delete(ctx)
	case read:
		return errors.Join(op.readFrom(ctx, entry), op.search(ctx, tenant))
	}
	file := source.Bytes(op.Tenant+".csv", fmt.Appendf(nil, "Owner,Amount\n%s,%d\n", op.Tenant, op.Value))
	for {
		if err := entry.Replace(ctx, file); !errors.Is(err, catalog.ErrNotFound) {
			return err
		}
		if err := entry.Add(ctx, file, nil); !errors.Is(err, catalog.ErrExists) {
			return err
		}
	}
}

func (op *operation) readFrom(ctx context.Context, entry *catalog.Entry) error {
	dataset, err := entry.Dataset(ctx)
	if errors.Is(err, catalog.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	row := dataset.Tables()[0].Row(0)
	if row[0].String() != op.Tenant {
		return fmt.Errorf("it was served the row %v", row)
	}
	op.Version = dataset.Info().Version
	op.Read, err = strconv.Atoi(row[1].String())
	return err
}

// search checks that a question finds no other tenant's source.
func (op *operation) search(ctx context.Context, tenant *catalog.Tenant) error {
	found, err := tenant.Find(ctx, "the amount of each owner", nil)
	if err != nil {
		return err
	}
	for _, candidate := range found.Candidates {
		if candidate.Table != op.Tenant {
			return fmt.Errorf("it found the table %q", candidate.Table)
		}
	}
	return nil
}
