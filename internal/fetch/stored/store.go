package stored

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/rowcall/rowcall/internal/parallel"
)

// ErrConflict means that a conditional write found other data than it expected.
var ErrConflict = errors.New("another writer has changed the stored data")

// Store is source.Store, where its methods and the optional ones are documented.
type Store interface {
	Get(ctx context.Context, name string) (io.ReadCloser, error)
	Put(ctx context.Context, name string, data []byte) error
	Delete(ctx context.Context, name string) error
}

type conditional interface {
	PutIf(ctx context.Context, name string, data, prefix []byte) error
}

type locking interface {
	Lock(ctx context.Context, name string) (unlock func(), err error)
}

// IsShared reports whether several processes can safely write to a store.
func IsShared(store Store) bool {
	switch store.(type) {
	case conditional, locking:
		return true
	}
	return false
}

// timeout bounds each use of a store, which may have no limit of its own.
const timeout = 10 * time.Minute

// Call runs a function that uses a store. A panic in the store comes back as an
// error, and a store that blocks does not outlast ctx.
func Call[T any](ctx context.Context, use func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return parallel.Call(ctx, func() (T, error) { return use(ctx) })
}

// Do is [Call] for a function with no result.
func Do(ctx context.Context, use func(context.Context) error) error {
	_, err := Call(ctx, func(ctx context.Context) (struct{}, error) { return struct{}{}, use(ctx) })
	return err
}

// Get opens an object and reads it with a function, under the guard of [Call].
func Get[T any](ctx context.Context, store Store, name string, read func(context.Context, io.Reader) (T, error)) (T, error) {
	return Call(ctx, func(ctx context.Context) (value T, err error) {
		body, err := store.Get(ctx, name)
		if err != nil {
			return value, err
		}
		defer func() { _ = body.Close() }()
		return read(ctx, body)
	})
}
