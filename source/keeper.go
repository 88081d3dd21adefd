package source

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/table/snapshot"
	"github.com/rowcall/rowcall/tabular"
)

// storeTimeout bounds each use of a store, which may have no limit of its own.
const storeTimeout = 10 * time.Minute

// keeper keeps one source's version in a store.
type keeper struct {
	store   Store
	name    string
	options string // a hash of the read options
	release string // of this module
	relabel func(*tabular.Dataset) *tabular.Dataset

	// turn is held while the store is used, and guards the rest.
	turn     chan struct{}
	stored   *version // what the store is known to hold
	checksum uint64
	pulsed   time.Time
}

// pulse tells replicas that the writer has seen the origin still to hold a
// snapshot's content, which is cheaper than writing the snapshot again.
type pulse struct {
	Checksum uint64    `json:"checksum,string"`
	Checked  time.Time `json:"checked"`
}

func newKeeper(opts *Options, from *origin.Origin) *keeper {
	k := &keeper{store: opts.Store, name: opts.storeName(from), options: opts.readingHash(), relabel: opts.relabel, turn: make(chan struct{}, 1)}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(build.Deps, &build.Main) {
			if module.Path == "github.com/rowcall/rowcall" {
				k.release = module.Version
			}
		}
	}
	return k
}

func (k *keeper) snapshotName() string { return k.name + ".snapshot" }
func (k *keeper) pulseName() string    { return k.name + ".pulse" }

// use waits for the turn and calls f.
func (k *keeper) use(ctx context.Context, f func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	select {
	case k.turn <- struct{}{}:
		defer func() { <-k.turn }()
		return f(ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// restore returns the stored version, which it reads only if that is new.
func (k *keeper) restore(ctx context.Context) (stored *version, err error) {
	err = k.use(ctx, func(ctx context.Context) error {
		r, err := k.store.Get(ctx, k.snapshotName())
		if err != nil {
			return err
		}
		defer func() { _ = r.Close() }()
		preamble, err := snapshot.ReadPreamble(r)
		if err != nil {
			return err
		}
		if k.stored == nil || preamble.Checksum != k.checksum {
			read, err := snapshot.Read(ctx, preamble, r)
			if err != nil {
				return err
			}
			// Another release may read the same content better, so it must read it again.
			if stamp, ok := strings.CutPrefix(read.Stamp, k.release+" "); ok {
				read.Stamp = stamp
			} else {
				read.Stamp = ""
			}
			read.Dataset = k.relabel(read.Dataset)
			k.stored, k.checksum, k.pulsed = read, preamble.Checksum, read.Checked
		}
		k.readPulse(ctx)
		stored = new(*k.stored)
		stored.Checked = k.pulsed
		return nil
	})
	return stored, err
}

// readPulse does without one that it cannot read, which only makes the version seem older.
func (k *keeper) readPulse(ctx context.Context) {
	if k.stored.MaxAge == 0 {
		return
	}
	r, err := k.store.Get(ctx, k.pulseName())
	if err != nil {
		return
	}
	defer func() { _ = r.Close() }()
	var p pulse
	if json.NewDecoder(io.LimitReader(r, 4096)).Decode(&p) == nil && p.Checksum == k.checksum && p.Checked.After(k.pulsed) {
		k.pulsed = p.Checked
	}
}

// checkKin refuses a stored version that the source would not have made.
func (k *keeper) checkKin(stored *version, from *origin.Origin) error {
	switch {
	case stored.Options != k.options:
		return fmt.Errorf("%w: it was made with other read options", ErrSnapshot)
	case !from.Stored && stored.Origin != hash(from.Address):
		return fmt.Errorf("%w: it was made from another origin", ErrSnapshot)
	}
	return nil
}

// follow is a refresh of the origin [Stored]. With an error, it may give the
// version that it refused.
func (k *keeper) follow(ctx context.Context, from *origin.Origin, last *version) (*outcome, error) {
	stored, err := k.restore(ctx)
	if err != nil {
		return nil, describe(from, err)
	}
	if err := k.checkKin(stored, from); err != nil {
		return &outcome{version: *stored}, describe(from, err)
	}
	if last != nil && last.Dataset != stored.Dataset && last.Loaded.Equal(stored.Loaded) && snapshot.Equal(last.Dataset, stored.Dataset) {
		stored.Dataset = last.Dataset
	}
	return &outcome{version: *stored, behind: stored.MaxAge > 0 && time.Since(stored.Checked)/2 > pulsePeriod(stored.MaxAge)}, nil
}

func pulsePeriod(maxAge time.Duration) time.Duration { return max(maxAge, defaultMaxAge) }

// put makes the store hold v. The caller has the turn.
func (k *keeper) put(ctx context.Context, v version) error {
	if old := k.stored; old == nil || old.Dataset != v.Dataset || old.Stamp != v.Stamp || old.Origin != v.Origin || old.MaxAge != v.MaxAge {
		written := v
		written.Options, written.Stamp = k.options, k.release+" "+v.Stamp
		data, checksum, err := written.Encode(ctx)
		if err != nil {
			return err
		}
		k.stored = nil // a Put that fails may yet have landed
		if err := k.store.Put(ctx, k.snapshotName(), data); err != nil {
			return err
		}
		k.stored, k.checksum, k.pulsed = &v, checksum, v.Checked
	}
	if v.MaxAge == 0 || v.Checked.Sub(k.pulsed) < pulsePeriod(v.MaxAge)/2 {
		return nil
	}
	data, err := json.Marshal(pulse{k.checksum, v.Checked})
	if err == nil {
		err = k.store.Put(ctx, k.pulseName(), data)
	}
	if err == nil {
		k.pulsed = v.Checked
	}
	return err
}

func (k *keeper) delete(ctx context.Context) error {
	return errors.Join(k.store.Delete(ctx, k.snapshotName()), k.store.Delete(ctx, k.pulseName()))
}

// save brings the store up to the source's version at the time that its turn
// comes, so that an older one never lands last. Only Close cuts it short. Unless
// somebody waits for the outcome, it leaves the work to a save that is in line.
func (s *Source) save(awaited bool) error {
	if s.keeper == nil {
		return nil
	}
	s.mu.Lock()
	inLine := s.saveInLine
	s.saveInLine = true
	s.mu.Unlock()
	if inLine && !awaited {
		return nil
	}
	began := false
	err := s.keeper.use(s.ctx, func(ctx context.Context) error {
		s.mu.Lock()
		v, follows := *s.good, s.from.Stored
		v.MaxAge, s.saveInLine, began = s.maxAge(), false, true
		s.mu.Unlock()
		if follows {
			return nil
		}
		// Within the turn, so that an older save's outcome never shows last.
		return s.noteSave(s.keeper.put(ctx, v))
	})
	if began {
		return err
	}
	s.mu.Lock()
	s.saveInLine = false
	s.mu.Unlock()
	return s.noteSave(err)
}

func (s *Source) noteSave(err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.storeErr = nil
	if err != nil {
		s.storeErr = notSaved(err)
	}
	return s.storeErr
}

func notSaved(cause error) error { return fmt.Errorf("source: %w: %w", ErrNotSaved, cause) }
