package source

import (
	"context"
	"sync"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// readingShare is the part of a load that reading the cells counts for.
// Deciding their types is the rest.
const readingShare = 0.6

// meter returns the meter of one load, on which the readers' progress fills
// the first share. Nothing is reported once ctx has ended, and a panic in the
// host's Progress goes to abort.
func (o *Options) meter(ctx context.Context, abort func(error)) *grid.Meter {
	m := &grid.Meter{Limits: o.Limits.withDefaults()}
	if o.Progress == nil {
		return m
	}
	var mu sync.Mutex
	var reported float64
	m.Progress = func(done, total int64) {
		mu.Lock()
		defer mu.Unlock()
		if share := min(1, readingShare*float64(done)/float64(max(total, 1))); share > reported && ctx.Err() == nil {
			reported = share
			if err := parallel.Try(func() error { o.Progress(share); return nil }); err != nil {
				abort(err)
			}
		}
	}
	return m
}

// typingProgress reports the progress of typing. The meter scales what it is told by
// readingShare, so typing is reported as reading that goes past 100%.
func typingProgress(m *grid.Meter) func(done, total int64) {
	const steps = 1000
	return func(done, total int64) {
		m.Report(steps+int64(float64(done)/float64(total)*(steps/readingShare-steps+1)), steps)
	}
}
