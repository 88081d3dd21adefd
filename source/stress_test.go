package source_test

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/sourcetest"
)

// TestCallersThroughUpdates has 32 callers query through 1,000 updates, of
// which every third fails. The nth good content has n in every row, so an
// answer's version says what its numbers must be. The calls start refreshes too.
func TestCallersThroughUpdates(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	for kind, updates := range map[string]int{"bytes": 201, "file": 201, "sheets": 300, "onedrive": 300} {
		t.Run(kind, func(t *testing.T) {
			p := newPlace(t, kind)
			s := openSource(t, p.put(stock(1)), &source.Options{MaxAge: time.Millisecond, MaxWait: time.Millisecond})
			var (
				callers sync.WaitGroup
				turns   = make(chan struct{}, 32)
				calls   atomic.Int64
			)
			for range 32 {
				callers.Go(func() {
					seen := 0
					for range turns {
						seen = checkAnswer(t, s, seen)
						calls.Add(1)
						runtime.Gosched()
					}
				})
			}
			defer callers.Wait()
			defer close(turns)
			good := 1
			for i := range updates {
				for range 32 {
					turns <- struct{}{}
				}
				if i%3 != 1 {
					good++
					succeed(t, p.update(t.Context(), s, stock(good)))
				} else if failUpdate(t, p, s, i/3, stock(good+1)) == nil {
					t.Fatalf("update %d did not fail", i)
				}
			}
			if status := s.Status(); status.Version != good || calls.Load() == 0 {
				t.Errorf("after %d calls and %d good contents, the status is %+v", calls.Load(), good, status)
			}
		})
	}
}

func checkAnswer(t *testing.T, s *source.Source, seen int) (version int) {
	result, err := query.Run(t.Context(), s, query.Query{Aggregates: []query.Aggregate{query.Min("Count"), query.Sum("Count")}})
	if err != nil {
		t.Errorf("a call failed: %v", err)
		return seen
	}
	if got := fmt.Sprint(result.Rows); got != fmt.Sprintf("[[%d %d]]", result.Version, 3*result.Version) || result.Version < seen {
		t.Errorf("after version %d, version %d answered %s", seen, result.Version, got)
	}
	return result.Version
}

// failUpdate makes an update fail in the nth way.
func failUpdate(t *testing.T, p place, s *source.Source, n int, next string) error {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	faults := []sourcetest.Fault{sourcetest.RateLimited, sourcetest.ServerError, sourcetest.CutConnection, sourcetest.Hang}
	switch way := n % 5; {
	case way == len(faults) || p.fail == nil && n%2 == 0:
		return p.update(ctx, s, "")
	case p.fail == nil:
		cancel()
	default:
		p.fail(faults[way], sourcetest.Always)
		defer p.heal()
		if faults[way] == sourcetest.Hang {
			p.onRequest(func(*http.Request) { cancel() })
			defer p.onRequest(nil)
			// A caller's refresh may hang ahead of this one.
			defer time.AfterFunc(20*time.Millisecond, cancel).Stop()
		}
	}
	return p.update(ctx, s, next)
}
