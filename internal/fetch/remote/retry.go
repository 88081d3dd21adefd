package remote

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	// A quota refills each minute, and seven doubling delays outlast that.
	// Any other failure ends quickly or needs a person.
	throttledRetries = 7
	transientRetries = 3
	// maxRetryTime bounds all the tries of one request together.
	maxRetryTime = 10 * time.Minute
)

// retryable is a failure that may pass.
type retryable struct {
	error
	retries int
	after   time.Duration
}

func (r *retryable) Unwrap() error { return r.error }

// Transient marks err as worth a few more tries.
func Transient(err error) error { return &retryable{err, transientRetries, 0} }

// Throttled marks err as a used-up quota. after is how long the service asked
// the client to wait, or 0.
func Throttled(err error, after time.Duration) error { return &retryable{err, throttledRetries, after} }

// Retry calls try until it succeeds, fails for good or has used up the retries
// of its kind of failure. Delays double from first, which is a second if zero;
// if it is negative there are no retries. The error that Retry returns is no
// longer marked as retryable, so an outer Retry does not try again.
func Retry[T any](ctx context.Context, first time.Duration, try func() (T, error)) (T, error) {
	first = cmp.Or(first, time.Second)
	delays := &backoff.ExponentialBackOff{InitialInterval: first, RandomizationFactor: 0.25, Multiplier: 2, MaxInterval: 30 * first}
	var (
		last     error
		failures int
	)
	result, err := backoff.Retry(ctx, func() (T, error) {
		result, err := try()
		if err == nil {
			return result, nil
		}
		last = withoutURL(err)
		again, ok := errors.AsType[*retryable](err)
		if ok {
			last = again.error
		}
		if failures++; !ok || first < 0 || failures > again.retries {
			return result, backoff.Permanent(last)
		}
		if again.after > 0 {
			return result, &backoff.RetryAfterError{Duration: again.after}
		}
		return result, last
	}, backoff.WithBackOff(delays), backoff.WithMaxElapsedTime(maxRetryTime))
	switch {
	case err == nil:
		return result, nil
	case ctx.Err() != nil && !errors.Is(last, ctx.Err()):
		return result, errors.Join(ctx.Err(), last)
	}
	return result, last
}

// withoutURL drops the layers of an error that print a URL, which may be signed.
func withoutURL(err error) error {
	for {
		withURL, ok := errors.AsType[*url.Error](err)
		if !ok {
			return err
		}
		err = withURL.Err
	}
}

// Quote quotes a service's message for an error, and shortens a long one.
func Quote(s string) string {
	const most = 300
	if runes := []rune(s); len(runes) > most {
		s = string(runes[:most]) + "…"
	}
	return strconv.Quote(s)
}
