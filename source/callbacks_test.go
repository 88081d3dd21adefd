package source_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// hostCode is a reader, a file system and a store, all of which call a function.
type hostCode func()

func (f hostCode) Read([]byte) (int, error)                  { f(); return 0, io.EOF }
func (f hostCode) Open(string) (fs.File, error)              { f(); return nil, fs.ErrNotExist }
func (f hostCode) Delete(context.Context, string) error      { f(); return nil }
func (f hostCode) Put(context.Context, string, []byte) error { f(); return nil }
func (f hostCode) Get(context.Context, string) (io.ReadCloser, error) {
	return io.NopCloser(f), nil
}

// emptyStore has nothing to get.
type emptyStore struct{ hostCode }

func (emptyStore) Get(context.Context, string) (io.ReadCloser, error) { return nil, fs.ErrNotExist }

func open(ctx context.Context, from *source.Origin, opts *source.Options) error {
	s, err := source.Open(ctx, from, opts)
	if err == nil {
		err = s.Close()
	}
	return err
}

// callbacks has a way to reach each kind of the host's code.
var callbacks = map[string]func(context.Context, hostCode) error{
	"Progress in Load": func(ctx context.Context, f hostCode) error {
		_, err := source.Load(ctx, upload(1), &source.Options{Progress: func(float64) { f() }})
		return err
	},
	"Progress": func(ctx context.Context, f hostCode) error {
		return open(ctx, upload(1), &source.Options{Progress: func(float64) { f() }})
	},
	"a reader in Load": func(ctx context.Context, f hostCode) error {
		_, err := source.Load(ctx, source.Reader("a.csv", f), nil)
		return err
	},
	"a reader":      func(ctx context.Context, f hostCode) error { return open(ctx, source.Reader("a.csv", f), nil) },
	"a file system": func(ctx context.Context, f hostCode) error { return open(ctx, source.FS(f, "a.csv"), nil) },
	"a file system in Replace": func(ctx context.Context, f hostCode) error {
		s, _ := source.Open(ctx, upload(1), nil)
		return errors.Join(s.Replace(ctx, source.FS(f, "a.csv")), s.Close())
	},
	"Func": func(ctx context.Context, f hostCode) error {
		return open(ctx, source.Func("a.csv", func(context.Context, string) (io.ReadCloser, string, error) { f(); return nil, "", io.EOF }), nil)
	},
	"Check": func(ctx context.Context, f hostCode) error {
		return open(ctx, upload(1), &source.Options{Check: func(context.Context, *tabular.Dataset, *tabular.Dataset) error { f(); return nil }})
	},
	"Get": func(ctx context.Context, f hostCode) error {
		return open(ctx, source.Stored(), &source.Options{Store: f, Key: "a"})
	},
	"Put": func(ctx context.Context, f hostCode) error {
		return open(ctx, upload(1), &source.Options{Store: &emptyStore{f}, Key: "a"})
	},
	"Put in Delete": func(ctx context.Context, f hostCode) error {
		s, _ := source.Start(ctx, source.Stored(), &source.Options{Store: &emptyStore{f}, Key: "a"})
		return s.Delete(ctx)
	},
}

func TestPanicInTheHostsCodeIsAnError(t *testing.T) {
	for name, call := range callbacks {
		if err := call(t.Context(), func() { panic("boom") }); err == nil || !strings.Contains(err.Error(), "panic: boom") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// idleReader never gives a byte, and never ends.
type idleReader struct{ cancel context.CancelFunc }

func (r idleReader) Read([]byte) (int, error) { r.cancel(); return 0, nil }

func TestCancelledLoadStopsReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // It ends only once every goroutine has.
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := source.Load(ctx, source.Reader("a.csv", idleReader{cancel}), nil); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestBlockedCallbackDoesNotOutlastTheDeadline(t *testing.T) {
	for name, call := range callbacks {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				blocked, start := make(chan struct{}), time.Now()
				defer close(blocked)
				ctx, cancel := context.WithTimeout(t.Context(), time.Second)
				defer cancel()
				if err := call(ctx, func() { <-blocked }); !errors.Is(err, context.DeadlineExceeded) || time.Since(start) != time.Second {
					t.Errorf("got %v after %v", err, time.Since(start))
				}
			})
		})
	}
}
