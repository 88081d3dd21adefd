package stored

import (
	"context"
	"reflect"
	"sync"
)

// held has a channel for each name that this process has locked, which is
// closed when the name is unlocked.
var held sync.Map

// Lock excludes the other writers of a name: all of them if the store has
// locks, and otherwise those in this process.
func Lock(ctx context.Context, store Store, name string) (unlock func(), err error) {
	if store, ok := store.(locking); ok {
		return store.Lock(ctx, name)
	}
	key := struct {
		store Store
		name  string
	}{name: name}
	if reflect.ValueOf(store).Comparable() {
		key.store = store
	}
	for mine := make(chan struct{}); ; {
		theirs, taken := held.LoadOrStore(key, mine)
		if !taken {
			return func() { held.Delete(key); close(mine) }, nil
		}
		select {
		case <-theirs.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
