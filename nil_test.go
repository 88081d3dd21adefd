package rowcall_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// A failed Open, and a Get or Table that finds nothing, give a nil that is easy to pass on.
func TestNilArgumentsAreErrors(t *testing.T) {
	ctx := t.Context()
	errOf := func(_ any, err error) error { return err }
	holed := tool.Set{nil}
	for name, c := range map[string]struct {
		err  error
		says string
	}{
		"reader":      {errOf(source.Load(ctx, source.Reader("a.csv", nil), nil)), "is nil"},
		"file system": {errOf(source.Load(ctx, source.FS(nil, "a.csv"), nil)), "is nil"},
		"source":      {errOf(query.Run(ctx, (*source.Source)(nil), query.Query{})), "not ready"},
		"table":       {errOf(query.Run(ctx, tabular.NewDataset(tabular.Info{}, nil), query.Query{})), "no tables"},
		"call":        {errOf(holed.Call(ctx, "a", nil)), "is nil"},
		"exposes":     {errOf(holed.Exposes(ctx)), "is nil"},
	} {
		if !strings.Contains(fmt.Sprint(c.err), c.says) {
			t.Errorf("%s: error %v, want %q", name, c.err, c.says)
		}
	}
	if holed.Get("a") != nil {
		t.Error("Get found a tool in a set of nil")
	}
}
