package query_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
)

// endsInAWait is a context that ends once something waits on it.
type endsInAWait struct {
	context.Context
	cancel context.CancelFunc
}

func (c endsInAWait) Done() <-chan struct{} {
	c.cancel()
	return c.Context.Done()
}

func TestACallerMayLeaveWhileTextIsRanked(t *testing.T) {
	content := []byte("Name,N\n")
	for i := range 70_000 {
		content = fmt.Appendf(content, "name %d,1\n", 169_999-i)
	}
	for _, q := range []query.Query{
		{OrderBy: []query.Order{query.Asc("Name")}, Limit: 5000},
		{Where: query.Lt("Name", "name 100001")},
		aggregating(query.Min("Name")),
	} {
		dataset, err := source.Load(t.Context(), source.Bytes("names.csv", content), nil)
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := query.Run(endsInAWait{ctx, cancel}, dataset, q); !errors.Is(err, context.Canceled) {
			t.Errorf("the caller that left got %v", err)
		}
		if result, err := query.Run(t.Context(), dataset, q); err != nil || result.Rows[0][0].String() != "name 100000" {
			t.Errorf("the next caller got %v, %v", result, err)
		}
	}
}
