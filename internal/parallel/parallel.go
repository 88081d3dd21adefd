// Package parallel spreads numbered tasks over the machine's cores, and keeps a
// panic or a blocked callback on any goroutine from harming the host.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is the number of goroutines that Do uses for n tasks.
func Workers(n int) int {
	if n <= 1 { // asking for the number of cores takes a lock
		return 1
	}
	return min(n, runtime.GOMAXPROCS(0))
}

// Do calls task for each i in [0, n) and waits for all calls to return. Tasks
// start in order, and none starts after one has failed or ctx has ended. The
// error is that of the lowest task that failed, so it does not depend on the
// number of cores. A task that panics fails with a [PanicError]. The caller's
// goroutine is one of the workers.
func Do(ctx context.Context, n int, task func(i int) error) error {
	var (
		next     atomic.Int64
		mu       sync.Mutex
		first    error
		failedAt = n
		wg       sync.WaitGroup
	)
	run := func(i int) {
		err := errExited // unless the task returns or panics
		defer func() {
			if err != nil {
				next.Store(int64(n))
				mu.Lock()
				defer mu.Unlock()
				if i < failedAt {
					first, failedAt = err, i
				}
			}
		}()
		if ended := ctx.Err(); ended != nil {
			err = ended
			return
		}
		err = Try(func() error { return task(i) })
	}
	work := func() {
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
			run(i)
		}
	}
	for range Workers(n) - 1 {
		wg.Go(work)
	}
	work()
	wg.Wait()
	return first
}

// Each is [Do] for tasks that cannot fail and are never cancelled. If one
// panics, Each panics on the caller's goroutine, where [Recover] can catch it.
func Each(n int, task func(i int)) {
	if n == 1 {
		task(0)
		return
	}
	err := Do(context.Background(), n, func(i int) error {
		task(i)
		return nil
	})
	if err != nil {
		panic(err)
	}
}
