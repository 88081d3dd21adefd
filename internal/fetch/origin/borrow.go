package origin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// lender is a body that may be able to show its bytes without a copy. Copying a
// large CSV file into fresh memory would take a seventh of its load.
type lender interface {
	// lend returns the bytes, which are read-only and last until Close, or nil.
	lend() []byte
	// checkLoan returns an error if the bytes that were lent have changed since.
	checkLoan() error
}

// Borrow is [Content.ReadAll] for a caller that does not write to the bytes, and
// keeps no part of them after [Content.Close] or ReadAll.
//
// The bytes may be a mapping of a file. If another program then cuts the file
// short, reading them faults, so every goroutine that does so must run under
// package parallel, which turns the fault into an error.
func (c *Content) Borrow(ctx context.Context, limits grid.Limits) ([]byte, error) {
	if body, ok := c.Body.(lender); ok && c.borrowed == nil && !c.NoBorrowing && limits.CheckInput(c.Size) == nil {
		c.borrowed = body.lend()
	}
	if c.borrowed != nil {
		return c.borrowed, nil
	}
	return c.ReadAll(ctx, limits)
}

// ErrChangedInUse says that a file changed, or could not be read, while its bytes were borrowed.
var ErrChangedInUse = fmt.Errorf("%w; try again once it is saved", ErrChanging)

// Close releases the file, if there is one. The argument is the outcome of
// loading it. Close returns that, or else [ErrChangedInUse].
func (c *Content) Close(outcome error) error {
	if c.borrowed != nil {
		_, faulted := errors.AsType[memoryFault](outcome)
		if c.Body.(lender).checkLoan() != nil || faulted {
			outcome = ErrChangedInUse
		}
	}
	c.closeBody()
	c.copied = nil
	return outcome
}

func (c *Content) closeBody() {
	if c.Body != nil {
		_ = c.Body.Close() // it was only read
	}
	c.Body, c.borrowed = nil, nil
}

// memoryFault is the panic that [runtime/debug.SetPanicOnFault] describes.
type memoryFault interface {
	error
	Addr() uintptr
}

// InMemory returns a body that gives data, which must not change.
func InMemory(data []byte) io.ReadCloser { return memory{bytes.NewReader(data), data} }

type memory struct {
	io.Reader
	data []byte
}

func (m memory) lend() []byte   { return m.data }
func (memory) checkLoan() error { return nil }
func (memory) Close() error     { return nil }
