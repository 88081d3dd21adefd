package catalog

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/source"
)

// listedStore adds List to a store with one writer. It keeps the names of each
// tenant's records in one more object.
type listedStore struct{ source.Store }

const namesFormat = 1

// names is the stored form of that object.
type names struct {
	Format int               `json:"format"`
	Tags   map[string]string `json:"tags"`
}

func namesObject(name string) string {
	tenant, _, _ := strings.Cut(name, ".")
	return tenant + ".names"
}

// List returns the records of the tenant whose prefix is given.
func (s *listedStore) List(ctx context.Context, prefix string) (map[string]string, error) {
	n, err := stored.Get(ctx, s.Store, namesObject(prefix), func(_ context.Context, body io.Reader) (n names, err error) {
		err = json.NewDecoder(body).Decode(&n)
		return n, err
	})
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return map[string]string{}, nil
	case err != nil:
		return nil, err
	case n.Format != namesFormat || n.Tags == nil:
		return nil, fmt.Errorf("catalog: %w: its list of names has format %d; upgrade rowcall", source.ErrSnapshot, n.Format)
	}
	return n.Tags, nil
}

// Put lists a record before it writes it, so that a process which dies in
// between leaves none unlisted.
func (s *listedStore) Put(ctx context.Context, name string, data []byte) error {
	if !strings.HasSuffix(name, stored.Suffix) {
		return s.Store.Put(ctx, name, data)
	}
	if err := s.setTag(ctx, name, ""); err != nil {
		return err
	}
	if err := s.Store.Put(ctx, name, data); err != nil {
		return err
	}
	_ = s.setTag(ctx, name, rand.Text()) // Without a tag, the record is only read more often.
	return nil
}

func (s *listedStore) setTag(ctx context.Context, name, tag string) error {
	unlock, err := stored.Lock(ctx, s.Store, namesObject(name))
	if err != nil {
		return err
	}
	defer unlock()
	tags, err := s.List(ctx, name)
	if err != nil {
		return err
	}
	tags[name] = tag
	data, err := json.Marshal(names{namesFormat, tags})
	if err != nil {
		return err
	}
	return s.Store.Put(ctx, namesObject(name), data)
}
