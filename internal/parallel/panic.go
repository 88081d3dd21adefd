package parallel

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
)

// PanicError is a panic that was turned into an error, so that it does not end
// the host's process.
type PanicError struct {
	Value string // what was passed to panic, as text
	Stack string // of the goroutine that panicked
	cause error  // what was passed to panic, if that was an error
}

// Error returns the panic's value and its stack.
func (e *PanicError) Error() string { return "panic: " + e.Value + "\n\n" + e.Stack }

// Unwrap returns the value of the panic, if that was an error.
func (e *PanicError) Unwrap() error { return e.cause }

// errExited is the outcome of a function that called [runtime.Goexit], as a test's Fatal does.
var errExited = errors.New("a callback ended its goroutine without returning")

// Recover stores a panic in *err as a [PanicError]. Defer it directly, at the
// top of each goroutine and of each public function that does real work.
func Recover(err *error) {
	switch value := recover().(type) {
	case nil:
	case *PanicError: // passed on by Each, with the stack where it began
		*err = value
	default:
		cause, _ := value.(error)
		*err = &PanicError{fmt.Sprint(value), string(debug.Stack()), cause}
	}
}

// Try calls f, and returns its error or its panic. A memory fault counts as a
// panic, such as reading from the mapping of a file that has been cut short.
func Try(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer Recover(&err)
	return f()
}

// Call calls a function that the host supplied, and returns its result or its
// panic. If ctx ends first, Call returns ctx's error at once and leaves f
// running, so f must not write to memory that the caller goes on using.
func Call[T any](ctx context.Context, f func() (T, error)) (value T, err error) {
	if ctx.Done() == nil {
		defer Recover(&err)
		return f()
	}
	if err := ctx.Err(); err != nil {
		return value, err
	}
	var (
		result  T
		failure = errExited
		done    = make(chan struct{})
	)
	go func() {
		defer close(done)
		defer Recover(&failure)
		result, failure = f()
	}()
	select {
	case <-done:
		return result, failure
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

// Run is [Call] for a function with no result.
func Run(ctx context.Context, f func() error) error {
	_, err := Call(ctx, func() (struct{}, error) { return struct{}{}, f() })
	return err
}

// Notify tells the host of something by calling f, and returns f's panic if it
// has one. Unlike [Call], it calls f even if ctx has ended. It waits for f only
// while ctx lasts, and then returns ctx's error.
func Notify(ctx context.Context, f func()) error {
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer Recover(&err)
		f()
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
