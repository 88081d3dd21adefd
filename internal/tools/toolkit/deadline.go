package toolkit

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rowcall/rowcall/tabular/tool"
)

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
