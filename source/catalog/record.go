package catalog

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/source"
)

const metadataFormat = 1

// metadata is the catalog's part of a source's record. Its JSON names, and those
// of its fields' types, are part of the stored format.
type metadata struct {
	Format int    `json:"format"`
	Key    string `json:"key"`
	Link   string `json:"link,omitempty"`
	// Revision is a random text that changes whenever the settings do.
	Revision string   `json:"revision"`
	Settings Settings `json:"settings"`
	Contents Contents `json:"contents,omitzero"`
	// Failure is why the last update failed. If that was an upload, RefusedName
	// is its name, and the record has its bytes.
	Failure     *Failure `json:"failure,omitempty"`
	RefusedName *string  `json:"refused_name,omitempty"`
	// ViewFailure is why the view does not fit the tables.
	ViewFailure *Failure `json:"view_failure,omitempty"`
}

// state is an entry as the store has it. The metadata is zero if there is no such entry.
type state struct {
	*stored.Record
	metadata
}

func (s *state) exists() bool { return s.Revision != "" }

// hasTables reports whether the entry has had a good version.
func (s *state) hasTables() bool { return s.Update != "" }

// errChanged means that an entry was added, deleted or reconfigured since it was
// read. Whoever gets it starts again.
var errChanged = errors.New("catalog: the source's settings changed during the update")

func stateOf(record *stored.Record) (*state, error) {
	s := &state{Record: record}
	if record.Catalog == nil {
		return s, nil
	}
	err := json.Unmarshal(record.Catalog, &s.metadata)
	if err != nil || s.Format != metadataFormat {
		return nil, errors.Join(fmt.Errorf("catalog: %w: a later release wrote its settings; upgrade rowcall", source.ErrSnapshot), err)
	}
	return s, nil
}

// object returns the place of the entry's record.
func (e *Entry) object() *stored.Object {
	return &stored.Object{Store: e.tenant.catalog.store, Name: e.name, Written: e.announceChange}
}

// read returns the entry's state, whether or not it exists.
func (e *Entry) read(ctx context.Context, parts stored.Parts) (*state, error) {
	if err := e.tenant.catalog.check(ctx); err != nil {
		return nil, err
	}
	record, err := e.object().Read(ctx, parts, nil)
	if err != nil {
		return nil, err
	}
	return stateOf(record)
}

// readExisting is read for an entry that must exist.
func (e *Entry) readExisting(ctx context.Context, parts stored.Parts) (*state, error) {
	s, err := e.read(ctx, parts)
	if err == nil && !s.exists() {
		return nil, s.whyMissing()
	}
	return s, err
}

func (s *state) whyMissing() error {
	if s.Damage != nil {
		return fmt.Errorf("catalog: %w", s.Damage)
	}
	return ErrNotFound
}

// amend changes the entry's record outside of any source. It fails with
// errChanged unless the entry has the given revision, which is empty for one
// that does not exist.
func (e *Entry) amend(ctx context.Context, revision string, edit func(*state) error) error {
	for {
		current, err := e.read(ctx, stored.Whole)
		if err != nil {
			return err
		}
		if current.Revision != revision {
			return errChanged
		}
		next := &state{new(*current.Record), current.metadata}
		if !current.exists() {
			next.Record = &stored.Record{Header: stored.Header{Generation: current.Generation, Version: current.Version}}
		}
		if err := edit(next); err != nil {
			return err
		}
		if err := next.encodeMetadata(); err != nil {
			return err
		}
		switch err := e.object().Write(ctx, current.Record, next.Record); {
		case err == nil:
			return nil
		case !errors.Is(err, stored.ErrConflict):
			return fmt.Errorf("catalog: %w: %w", source.ErrNotSaved, err)
		}
	}
}

// encodeMetadata puts the metadata into the record.
func (s *state) encodeMetadata() (err error) {
	s.Format = metadataFormat
	s.Catalog, err = json.Marshal(s.metadata)
	return err
}

func (s *state) clearFailure() { s.Failure, s.RefusedName, s.Refused = nil, nil, nil }
