package source

import (
	"time"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/stored"
)

// ErrWithdrawn means that a link's spreadsheet was deleted, moved to the trash or
// unshared. Unlike any other failure, it takes the last good version away, also
// from the store, until the link can be read again. An error from Google or
// Microsoft that wraps it also wraps [ErrLink] or [ErrDenied].
var ErrWithdrawn = origin.ErrWithdrawn

// dropTables stops the source from answering until it has a new version. The
// caller holds the lock.
func (s *Source) dropTables() {
	if s.good != nil {
		s.dropped = s.good.number()
	}
	s.good, s.served, s.saving.unsaved = nil, nil, nil
	if s.seen != nil {
		s.seen = s.seen.Without(stored.Whole)
	}
}

// withdraw drops a link's tables. It takes them out of the store too, so that neither
// a replica nor a restart serves them, unless they were read after the refusal.
func (s *Source) withdraw(from *origin.Origin, refused time.Time) error {
	s.mu.Lock()
	s.dropTables()
	s.serve()
	s.mu.Unlock()
	if s.storage == nil || !from.Remote || s.storage.needsProof && !s.storage.proven.Load() {
		return nil // With no proof of access, they may be another tenant's.
	}
	s.storage.turn <- struct{}{} // An earlier save must not land after this.
	defer func() { <-s.storage.turn }()
	return s.storage.Withdraw(s.ctx, func(current *stored.Record) bool {
		return current.Update != "" && current.Origin == hash(from.Address) && !current.Checked.After(refused)
	})
}
