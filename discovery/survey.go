package discovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// sourceTimeout is how long a question waits for sources that do not answer at once.
const sourceTimeout = 2 * time.Second

// An available source is a member that a call may use, in the state that the call found it in.
type available struct {
	*member
	// One of these is set: the dataset of a source that was added, or the
	// version of a source that was put.
	dataset *tabular.Dataset
	stored  *version
	// These are from the dataset or the version.
	name     string
	approved bool
}

func (s available) id() string {
	if s.stored != nil {
		return s.stored.id
	}
	return s.dataset.Info().ID
}

// survey asks every source what it has now. It returns the sources that the
// audience may see, and the errors of those that failed and may be visible to it.
func (kb *KnowledgeBase) survey(ctx context.Context, audience tool.Audience) (sources []available, failures []error, err error) {
	kb.mu.RLock()
	members := kb.members
	kb.mu.RUnlock()

	sources = make([]available, 0, len(members))
	preview := tabular.WithPreview(ctx)
	replies := askAll(preview, len(members), func(preview context.Context, i int) (available, error) {
		if !kb.includes(members[i]) {
			return available{}, toolkit.ErrWithheld
		}
		if v := members[i].indexed.Load(); v != nil && v.admit != nil {
			return members[i].admit(ctx, v, audience)
		}
		return members[i].preview(preview, audience)
	})
	for i := range replies {
		switch s, err := replies[i].get(); {
		case err == nil:
			sources = append(sources, s)
		case !errors.Is(err, toolkit.ErrWithheld):
			failures = append(failures, members[i].named(i, err))
		}
	}
	return sources, failures, ctx.Err()
}

func (m *member) preview(ctx context.Context, audience tool.Audience) (available, error) {
	dataset, err := toolkit.Dataset(ctx, m.provider, audience)
	if err != nil {
		return available{}, err
	}
	info := dataset.Info()
	return available{member: m, dataset: dataset, name: cmp.Or(info.Name, untitled), approved: info.Approved}, nil
}

func (m *member) admit(ctx context.Context, v *version, audience tool.Audience) (available, error) {
	approved, err := v.admit(ctx)
	if audience != tool.Internal && !approved {
		err = toolkit.ErrWithheld
	}
	return available{member: m, stored: v, name: cmp.Or(v.name, untitled), approved: approved}, err
}

// untitled is what a model calls a source that has no name.
const untitled = "untitled"

// named adds to a member's error the name that it last had, or else its place among the members.
func (m *member) named(place int, err error) error {
	if v := m.indexed.Load(); v != nil && v.name != "" {
		return fmt.Errorf("source %q: %w", v.name, err)
	}
	return fmt.Errorf("source %d, in the order added: %w", place+1, err)
}

// A reply is the outcome of one call by [askAll].
type reply[T any] struct {
	value T
	err   error
	done  atomic.Bool // the other fields may be read only once this is set
}

// get returns the call's result, or [context.DeadlineExceeded] if it is still running.
func (r *reply[T]) get() (value T, err error) {
	if !r.done.Load() {
		return value, context.DeadlineExceeded
	}
	return r.value, r.err
}

// askAll calls ask for each i in [0, n). It returns when they have all
// returned, when ctx ends, or after [sourceTimeout], even if some are blocked.
// A panic becomes the call's error.
//
// Most sources answer in nanoseconds, so it starts one goroutine, and doubles
// their number each millisecond while calls remain. No source waits long for another.
func askAll[T any](ctx context.Context, n int, ask func(ctx context.Context, i int) (T, error)) []reply[T] {
	if n == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, sourceTimeout)
	defer cancel()
	var (
		replies        = make([]reply[T], n)
		next, finished atomic.Int64
		done           = make(chan struct{})
	)
	work := func() {
		for i := int(next.Add(1) - 1); i < n && ctx.Err() == nil; i = int(next.Add(1) - 1) {
			r := &replies[i]
			r.err = parallel.Try(func() (err error) {
				r.value, err = ask(ctx, i)
				return err
			})
			if r.done.Store(true); finished.Add(1) == int64(n) {
				close(done)
			}
		}
	}
	tick := time.NewTicker(time.Millisecond)
	defer tick.Stop()
	for more := 1; ; more = min(2*more, n) {
		for range min(more, n-int(next.Load())) {
			go work()
		}
		if int(next.Load()) >= n {
			tick.Stop()
		}
		select {
		case <-done:
			return replies
		case <-ctx.Done():
			return replies
		case <-tick.C:
		}
	}
}
