package catalog

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// Import says how one source was opened before the catalog had it. A store holds
// only hashes of these things, so they must come from the host.
type Import struct {
	// Key is the key that the source gets in the catalog.
	Key string
	// Options are the ones that it was opened with. Their Key or, if that is empty,
	// the Link finds it in the store. Their Store and their functions are ignored.
	Options source.Options
	// Link is the link or path that it should go on following, if any.
	Link string
	// View is the view that it was served through, if any.
	View []tabular.Rule
}

// Import copies sources that [source.Open] saved in a store, under any release,
// into the tenant. They keep their tables, version numbers and IDs. The store is
// only read, and may be the catalog's own. Keys that are in use or were deleted
// are skipped, so it is safe to call again, as after an error or at each start.
func (t *Tenant) Import(ctx context.Context, from source.Store, sources ...Import) error {
	if from == nil {
		return errors.New("catalog: the store is nil")
	}
	return inParallel(ctx, len(sources), func(ctx context.Context, i int) error {
		name, err := t.formerName(ctx, sources[i])
		if err == nil {
			err = t.importRecord(ctx, &stored.Object{Store: from, Name: name}, sources[i])
		}
		if err != nil {
			return fmt.Errorf("catalog: importing %q: %w", sources[i].Key, err)
		}
		return nil
	})
}

// ImportAll is [Tenant.Import] for a whole store, all of which must belong to
// this tenant. A source that is not among those given is imported as an upload
// that is not approved and has no view, with its name in the store as its key.
func (t *Tenant) ImportAll(ctx context.Context, from source.ListingStore, known ...Import) error {
	if err := t.Import(ctx, from, known...); err != nil {
		return err
	}
	tags, err := listRecords(ctx, from, "")
	if err != nil {
		return err
	}
	for _, given := range known {
		name, err := t.formerName(ctx, given)
		if err != nil {
			return err
		}
		delete(tags, name)
	}
	names := slices.Sorted(maps.Keys(tags))
	return inParallel(ctx, len(names), func(ctx context.Context, i int) error {
		err := t.importRecord(ctx, &stored.Object{Store: from, Name: names[i]}, Import{Key: names[i]})
		if err != nil && !errors.Is(err, errNothingToImport) {
			return fmt.Errorf("catalog: importing %q: %w", names[i], err)
		}
		return nil
	})
}

// formerName returns the name under which [source.Open] stored a source.
func (t *Tenant) formerName(ctx context.Context, given Import) (string, error) {
	if given.Options.Key != "" {
		return stored.NameOfKey(given.Options.Key), nil
	}
	if given.Link == "" {
		return "", errors.New("it needs the Options.Key or the Link that it was opened with")
	}
	from, err := t.Entry(given.Key).resolve(ctx, given.Link)
	if err != nil {
		return "", err
	}
	return stored.NameOfAddress(opaque.Open(from).Address), nil
}

var errNothingToImport = errors.New("the store has no such source")

func (t *Tenant) importRecord(ctx context.Context, from *stored.Object, given Import) error {
	old, err := from.Read(ctx, stored.Dataset|stored.Upload, nil)
	switch {
	case err != nil:
		return err
	case old.Damage != nil:
		return old.Damage
	case old.Dataset == nil || old.Catalog != nil: // A catalog's records belong to their own tenants.
		return errNothingToImport
	}
	e, settings := t.Entry(given.Key), Settings{View: given.View}
	if settings.Options, err = copyJSON(given.Options); err != nil {
		return err
	}
	if settings.Options.Key = ""; given.Options.Key == "" && given.Link == "" {
		settings.Options = descriptionsIn(old.Dataset)
	}
	u, err := e.newUpdate(given.Link, &settings)
	if err != nil {
		return err
	}
	if given.Link == "" && !old.Uploaded { // With no link to follow, the record is its only copy.
		if !old.HasUpload() {
			old.Digest = ""
		}
		old.Uploaded, old.Remote, old.MaxAge = true, false, 0
	}
	err = e.add(ctx, func(ctx context.Context, _ *state) error {
		return e.amend(ctx, "", func(s *state) error {
			if s.Generation > 0 { // It has been deleted from the catalog, and must stay so.
				return ErrExists
			}
			s.Header, s.Dataset, s.Upload, s.metadata = old.Header, old.Dataset, old.Upload, u.next
			s.Generation = 0
			return t.catalog.describe(ctx, s, s.Dataset)
		})
	})
	if errors.Is(err, ErrExists) {
		return nil
	}
	return err
}

// descriptionsIn returns options that describe a dataset as it is described now.
func descriptionsIn(d *tabular.Dataset) source.Options {
	opts := source.Options{Description: d.Info().Description, Tables: map[string]source.TableOptions{}}
	for _, table := range d.Tables() {
		t := opaque.Open(table)
		columns := map[string]source.ColumnOptions{}
		for _, c := range t.Columns {
			if c.Description != "" || len(c.Aliases) > 0 {
				columns[c.Name] = source.ColumnOptions{Description: c.Description, Aliases: c.Aliases}
			}
		}
		if t.Description != "" || len(t.Aliases)+len(columns) > 0 {
			opts.Tables[t.Name] = source.TableOptions{Description: t.Description, Aliases: t.Aliases, Columns: columns}
		}
	}
	return opts
}
