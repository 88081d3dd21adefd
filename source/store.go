package source

import (
	"context"
	"io"

	"github.com/rowcall/rowcall/internal/fetch/stored"
)

// Store keeps each source's last good version, so that it survives a restart
// and replicas can follow it. [Dir] is one. Names are made of ASCII letters,
// digits and dots. The methods must be safe for concurrent use.
//
// These three methods are enough for one process that writes and any number
// that read. For several to write, a store must also be a [ConditionalStore]
// or a [LockingStore].
//
// A store holds whole tables and uploaded files unencrypted, and what it gives
// back is trusted once its checksum is right: guard it as you would the spreadsheets.
type Store interface {
	// Get opens what was last put under a name. The caller may close it before
	// its end. If there is nothing, the error wraps [io/fs.ErrNotExist].
	Get(ctx context.Context, name string) (io.ReadCloser, error)
	// Put replaces what is under a name, atomically: whenever it fails or the
	// process dies, Get gives all of the old data or all of the new.
	Put(ctx context.Context, name string, data []byte) error
	// Delete removes what is under a name, if there is anything.
	Delete(ctx context.Context, name string) error
}

// ErrConflict is what [ConditionalStore.PutIf] returns if its condition does not hold.
var ErrConflict = stored.ErrConflict

// ConditionalStore is a store whose writers coordinate by conditional writes, as
// object storage and databases allow.
type ConditionalStore interface {
	Store
	// PutIf is Put on a condition, which it checks in the same atomic step: the
	// data under the name starts with prefix or, if prefix is nil, there is no
	// data. Otherwise the error wraps [ErrConflict]. A prefix has at most 40
	// bytes, and no two writes start with the same 40.
	PutIf(ctx context.Context, name string, data, prefix []byte) error
}

// LockingStore is a store whose writers coordinate by locks.
type LockingStore interface {
	Store
	// Lock waits until no other caller, in any process, has the lock of a name.
	// It does not hold up the store's other methods. A lock lasts until unlock is
	// called or its process dies.
	Lock(ctx context.Context, name string) (unlock func(), err error)
}

// ListingStore is a store that can list its names. A catalog with several
// writers needs one.
type ListingStore interface {
	Store
	// List returns the names that start with prefix. Each comes with a tag that
	// changes whenever its data does, or with "" where that cannot be told.
	List(ctx context.Context, prefix string) (tags map[string]string, err error)
}
