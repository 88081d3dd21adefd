package parallel_test

import (
	"context"
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowcall/rowcall/internal/parallel"
)

func TestAPanicComesBackAsAnError(t *testing.T) {
	explode := func() (int, error) { panic(io.ErrShortBuffer) }
	for name, run := range map[string]func() error{
		"Do": func() error {
			return parallel.Do(t.Context(), 64, func(int) error { _, err := explode(); return err })
		},
		"Each": func() error {
			return parallel.Try(func() error {
				parallel.Each(64, func(int) { _, _ = explode() })
				return nil
			})
		},
		"Call":                  func() error { _, err := parallel.Call(t.Context(), explode); return err },
		"Call with no deadline": func() error { _, err := parallel.Call(context.WithoutCancel(t.Context()), explode); return err },
	} {
		err := run()
		if p, ok := errors.AsType[*parallel.PanicError](err); !ok || !errors.Is(err, io.ErrShortBuffer) || !strings.Contains(p.Stack, "parallel_test.go") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestCallDoesNotOutlastItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		blocked := make(chan int)
		defer close(blocked)
		if _, err := parallel.Call(ctx, func() (int, error) { return <-blocked, nil }); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestCallReportsAGoroutineThatExits(t *testing.T) {
	if _, err := parallel.Call(t.Context(), func() (int, error) { runtime.Goexit(); return 1, nil }); err == nil {
		t.Error("got no error")
	}
}

func TestATaskThatEndsItsGoroutineFails(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	started := make(chan struct{})
	err := parallel.Do(t.Context(), 2, func(int) error {
		stack := make([]byte, 1<<14)
		if strings.Contains(string(stack[:runtime.Stack(stack, false)]), "testing.tRunner") {
			<-started // the caller's own goroutine leaves the other task to the second worker
			return nil
		}
		close(started)
		runtime.Goexit()
		return nil
	})
	if err == nil {
		t.Error("a task that never finished counts as done")
	}
}
