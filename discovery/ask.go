package discovery

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowcall/rowcall/internal/parallel"
)

// sourceTimeout is how long a question waits for sources that do not answer at once.
const sourceTimeout = 2 * time.Second

// askAll calls ask for each i in [0, n) to fill in a value, and returns the values
// and the errors by i. The value of a call that fails is zero, and a panic is an error.
//
// It returns when all calls have, when ctx ends, or after [sourceTimeout]. A call
// that is still blocked then has the error [context.DeadlineExceeded].
//
// Most sources answer in nanoseconds, so it starts one goroutine, and doubles
// their number each millisecond while calls remain. No source waits long for another.
func askAll[T any](ctx context.Context, n int, ask func(ctx context.Context, i int, value *T) error) ([]T, map[int]error) {
	if n == 0 {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, sourceTimeout)
	defer cancel()
	r := &round[T]{ask: ask, values: make([]T, n), done: make([]atomic.Bool, n), errs: map[int]error{}, ended: make(chan struct{})}
	tick := time.NewTicker(time.Millisecond)
	defer tick.Stop()
	for more := 1; ; more = min(2*more, n) {
		waiting := n - int(r.next.Load())
		for range min(more, waiting) {
			go r.work(ctx)
		}
		if waiting <= 0 {
			tick.Stop()
		}
		select {
		case <-r.ended:
			return r.values, r.errs
		case <-ctx.Done():
			return r.soFar()
		case <-tick.C:
		}
	}
}

// A round is one use of [askAll].
type round[T any] struct {
	ask    func(ctx context.Context, i int, value *T) error
	values []T
	done   []atomic.Bool // a value may be read only once this is set for it

	next, finished atomic.Int64
	ended          chan struct{} // closed when every call has finished

	mu   sync.Mutex
	errs map[int]error
}

// work makes calls until none is left.
func (r *round[T]) work(ctx context.Context) {
	var made int64
	for i := int(r.next.Add(1) - 1); i < len(r.values) && ctx.Err() == nil; i = int(r.next.Add(1) - 1) {
		if err := r.call(ctx, i); err != nil {
			r.mu.Lock()
			r.values[i], r.errs[i] = *new(T), err
			r.mu.Unlock()
		}
		r.done[i].Store(true)
		made++
	}
	if made > 0 && r.finished.Add(made) == int64(len(r.values)) {
		close(r.ended)
	}
}

func (r *round[T]) call(ctx context.Context, i int) (err error) {
	defer parallel.Recover(&err)
	return r.ask(ctx, i, &r.values[i])
}

// soFar returns a copy of the results, which the calls that are still running will not change.
func (r *round[T]) soFar() ([]T, map[int]error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	values, errs := make([]T, len(r.values)), maps.Clone(r.errs)
	for i := range values {
		if r.done[i].Load() {
			values[i] = r.values[i]
		} else if errs[i] == nil {
			errs[i] = context.DeadlineExceeded
		}
	}
	return values, errs
}
