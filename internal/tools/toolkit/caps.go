package toolkit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rowcall/rowcall/tabular/tool"
)

const (
	defaultRows    = 50
	defaultMaxRows = 200
	defaultWindow  = 1000
	defaultBytes   = 32 << 10
	defaultSeconds = 30
	defaultMemory  = 256 << 20
	leastBytes     = 1 << 10
)

// CheckCaps returns caps with its defaults filled in. Where caps disagree, the
// lower one holds.
func CheckCaps(caps tool.Caps) (tool.Caps, error) {
	if min(caps.DefaultRows, caps.MaxRows, caps.Window, caps.MaxBytes, caps.MaxMemory) < 0 || !(caps.MaxSeconds >= 0) {
		return caps, errors.New("a cap is negative")
	}
	caps.MaxSeconds, caps.MaxMemory = cmp.Or(caps.MaxSeconds, defaultSeconds), cmp.Or(caps.MaxMemory, defaultMemory)
	caps.DefaultRows = cmp.Or(caps.DefaultRows, defaultRows)
	caps.MaxRows = cmp.Or(caps.MaxRows, max(defaultMaxRows, caps.DefaultRows))
	caps.Window = cmp.Or(caps.Window, max(defaultWindow, caps.MaxRows))
	if caps.MaxBytes = cmp.Or(caps.MaxBytes, defaultBytes); caps.MaxBytes < leastBytes {
		return caps, fmt.Errorf("the cap MaxBytes must be at least %d", leastBytes)
	}
	return caps, nil
}

// Within calls work with a context that ends once the time in caps, which
// [CheckCaps] returned, is up. To run out of that time is the model's mistake,
// while the end of ctx is the host's error.
func Within[T any](ctx context.Context, caps tool.Caps, work func(context.Context) (T, error)) (T, error) {
	const longest = 1e9 // seconds, which a time.Duration can hold
	bounded, cancel := context.WithTimeout(ctx, time.Duration(min(caps.MaxSeconds, longest)*float64(time.Second)))
	defer cancel()
	result, err := work(bounded)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = &tool.Error{Code: tool.LimitExceeded, Message: fmt.Sprintf(
			"This call passed the limit of %g seconds. Ask for less, or split it into several calls.", caps.MaxSeconds)}
	}
	return result, err
}
