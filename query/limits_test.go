package query_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestACallIsBoundedInMemory(t *testing.T) {
	data := tooltest.CSV(t, "a.csv", numberedCSV(20_000, 2))
	medians := func(n int) string {
		return `{"group_by":"N","limit":1,"aggregates":[` + strings.Repeat(`,{"fn":"median","column":"N"}`, n)[1:] + `]}`
	}
	const step = `{"derive":[{"as":"X","fn":"abs","of":["N"]}],"aggregates":[{"fn":"max","column":"X"}]}`
	for _, c := range []struct {
		memory     int
		args, want string
	}{
		{0, medians(1000), `"limit_exceeded","path":"aggregates"…256 MiB`},
		{0, medians(5), `"rows":[[1,1,1,1,1,1]]`},
		{100_000, step, `"limit_exceeded","path":"derive[0]"`},
		{1 << 20, step, `"rows":[[20000]]`},
		{100_000, `{"then":[{"as":"X","fn":"running_total","of":["N"]}]}`, `"limit_exceeded","path":"then[0]"`},
		{100_000, `{"unpivot":["N"]}`, `"limit_exceeded","path":"unpivot"`},
	} {
		ask, _ := salesTools(data, tool.Caps{MaxMemory: c.memory})
		tooltest.Expect(t, tooltest.Call(t, ask, c.args), c.want)
	}
}

func TestACallIsBoundedInTime(t *testing.T) {
	data := tooltest.CSV(t, "a.csv", "A\n1\n")
	ask, _ := salesTools(data, tool.Caps{MaxSeconds: 1e-12}) // which is over when it starts
	tooltest.Expect(t, tooltest.Call(t, ask, `{}`), "limit_exceeded…seconds")

	// The host's own deadline is no mistake of the model's.
	ctx, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	if _, err := ask.Call(ctx, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

type panicking struct{}

func (panicking) Dataset(context.Context) (*tabular.Dataset, error) { panic("no data") }

func TestAPanicComesBackAsAnError(t *testing.T) {
	if _, err := query.Run(t.Context(), panicking{}, query.Query{}); err == nil || !strings.Contains(err.Error(), "no data") {
		t.Errorf("got %v", err)
	}
}
