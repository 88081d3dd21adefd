package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Store keeps each source's last good version, so that it survives a restart
// and replicas can follow it. [Dir] is one. Names are made of ASCII letters,
// digits and dots. A source has one writer, and any number of readers.
//
// A store holds whole tables unencrypted, and what it gives back is trusted
// once its checksum is right: guard it as you would the spreadsheets.
type Store interface {
	// Get opens what was last put under a name. The caller may close it before
	// its end. If there is nothing, the error wraps [fs.ErrNotExist].
	Get(ctx context.Context, name string) (io.ReadCloser, error)
	// Put replaces what is under a name, atomically: whenever it fails or the
	// process dies, Get gives all of the old data or all of the new.
	Put(ctx context.Context, name string, data []byte) error
	// Delete removes what is under a name, if there is anything.
	Delete(ctx context.Context, name string) error
}

// Dir is a [Store] in the folder at this path, which is made when first
// needed. Only the process's user can read what it writes.
type Dir string

func (d Dir) path(name string) (string, error) {
	if d == "" || !filepath.IsLocal(name) || filepath.Base(name) != name {
		return "", fmt.Errorf("source: no file %q can be in the store %q", name, string(d))
	}
	return filepath.Join(string(d), name), nil
}

// Get implements [Store].
func (d Dir) Get(_ context.Context, name string) (io.ReadCloser, error) {
	path, err := d.path(name)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Put implements [Store]. It writes a draft, syncs it and renames it.
func (d Dir) Put(ctx context.Context, name string, data []byte) error {
	path, err := d.path(name)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(string(d), drafts), 0o700); err != nil {
		return err
	}
	if err := d.removeDrafts(name); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Join(string(d), drafts), name+"-*")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Sync(), draft.Close(), ctx.Err()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
		return err
	}
	if folder, err := os.Open(string(d)); err == nil {
		_ = folder.Sync() // makes the rename last through a power cut, where the system can
		_ = folder.Close()
	}
	return nil
}

// Delete implements [Store].
func (d Dir) Delete(_ context.Context, name string) error {
	path, err := d.path(name)
	if err != nil {
		return err
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return d.removeDrafts(name)
}

// drafts is the folder for files that are being written.
const drafts = ".drafts"

// removeDrafts removes what a killed writer left behind.
func (d Dir) removeDrafts(name string) error {
	folder := filepath.Join(string(d), drafts)
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), name+"-") {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // at worst it stays until the next Put
		}
	}
	return err
}
