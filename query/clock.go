package query

import (
	"context"
	"time"
)

type clockKey struct{}

// WithClock returns a context in which relative dates, such as "today" and "last
// month", count from what now returns, in that time's own zone. The default is
// [time.Now] in the local zone. It holds for [Run] and for every tool that is
// called with the context, so each caller may have a zone of their own.
func WithClock(ctx context.Context, now func() time.Time) context.Context {
	return context.WithValue(ctx, clockKey{}, now)
}

// clockOf returns the clock for one query. It is read at most once, so that all
// of the query's dates agree even at midnight.
func clockOf(ctx context.Context) func() time.Time {
	var first time.Time
	return func() time.Time {
		if first.IsZero() {
			now, _ := ctx.Value(clockKey{}).(func() time.Time)
			if now == nil {
				now = time.Now
			}
			first = now()
		}
		return first
	}
}
