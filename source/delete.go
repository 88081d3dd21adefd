package source

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/stored"
)

// Delete closes the source, drops its tables and removes them from the store.
// Its tools answer not_ready from then on, and so do those of its replicas once
// they have refreshed. No source that is open now can save it again. After an
// error, call Delete again.
func (s *Source) Delete(ctx context.Context) error {
	_ = s.Close()
	s.mu.Lock()
	seen, follows := s.seen, s.from.Stored
	s.markDeleted()
	s.mu.Unlock()
	switch {
	case s.storage == nil:
		return nil
	case !s.storage.needsProof || s.storage.proven.Load():
	case seen != nil && seen.Update == "": // There is nothing to delete.
		return nil
	default:
		return origin.Errorf(ErrDenied, "source: the stored version was not deleted: a link with no Options.Key must be read first, since it may be another tenant's")
	}
	err := s.storage.Erase(ctx, func(current *stored.Record) bool {
		// A source that was added since an earlier deletion is not this one.
		return follows || seen == nil || seen.Generation >= current.Generation
	})
	if err != nil {
		return fmt.Errorf("source: deleting the stored version: %w", err)
	}
	return nil
}

// markDeleted drops the source's tables. A replica goes on watching the store,
// in case its key is used again. The caller holds the lock.
func (s *Source) markDeleted() {
	s.dropTables()
	s.deletions++
	s.deleted, s.stale, s.err, s.refused = true, false, ErrDeleted, replacement{}
	if !s.from.Stored {
		s.cancel(ErrClosed)
	}
	s.schedule(time.Now(), s.maxAge())
}

// generation returns the [tabular.Info] Generation of the version that answers.
// Sources that have read one record agree on it. The caller holds the lock.
func (s *Source) generation() string {
	record := s.good.base
	if record == nil {
		return hash(s.instance, strconv.Itoa(s.deletions))
	}
	// The first release deleted a record outright, and left no count in the store.
	return hash(s.storage.Name, strconv.Itoa(record.Generation), strconv.Itoa(s.deletions))
}
