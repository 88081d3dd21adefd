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
	"time"

	"github.com/gofrs/flock"

	"github.com/rowcall/rowcall/internal/fetch/origin"
)

// Dir is a [Store] in the folder at this path, which is made when first needed.
// Only the process's user can read what it writes. It is a [LockingStore] and a
// [ListingStore], so any number of processes can write to it. On a network
// share, that needs working file locks.
type Dir string

// A Dir has these folders besides its files.
const (
	drafts = ".drafts" // files that are being written
	locks  = ".locks"  // empty files, which the operating system locks
)

func (d Dir) path(name string) (string, error) {
	if d == "" || !filepath.IsLocal(name) || filepath.Base(name) != name {
		return "", fmt.Errorf("source: no file %q can be in the store %q", name, string(d))
	}
	return filepath.Join(string(d), name), nil
}

// Get implements [Store].
func (d Dir) Get(_ context.Context, name string) (io.ReadCloser, error) {
	if _, err := d.path(name); err != nil {
		return nil, err
	}
	// On Windows, a file that os.Open has opened could not be replaced meanwhile.
	file, err := os.OpenInRoot(string(d), name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Put implements [Store]. It writes a draft, syncs it and renames it.
func (d Dir) Put(ctx context.Context, name string, data []byte) error {
	if _, err := d.path(name); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(string(d), drafts), 0o700); err != nil {
		return err
	}
	unlock, err := d.claimDrafts(ctx, name)
	if err != nil {
		return err
	}
	defer unlock()
	draft, err := os.CreateTemp(filepath.Join(string(d), drafts), name+"-*")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Sync(), draft.Close(), ctx.Err()); err == nil {
		err = d.rename(filepath.Join(drafts, filepath.Base(draft.Name())), name)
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

// rename renames a file. Unlike os.Rename, it can replace an open file on Windows too.
func (d Dir) rename(from, to string) error {
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return err
	}
	return errors.Join(root.Rename(from, to), root.Close())
}

// Delete implements [Store].
func (d Dir) Delete(ctx context.Context, name string) error {
	path, err := d.path(name)
	if err != nil {
		return err
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if _, err := os.Stat(filepath.Join(string(d), drafts)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	unlock, err := d.claimDrafts(ctx, name)
	if err == nil {
		unlock()
	}
	return err
}

// List implements [ListingStore].
func (d Dir) List(ctx context.Context, prefix string) (map[string]string, error) {
	folder, err := os.Open(string(d))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	names, err := folder.Readdirnames(-1)
	if err := errors.Join(err, folder.Close()); err != nil {
		return nil, err
	}
	tags := map[string]string{}
	for _, name := range names {
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		switch info, err := os.Stat(filepath.Join(string(d), name)); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, err
		case !info.IsDir():
			tags[name] = origin.Stamp(info)
		}
	}
	return tags, ctx.Err()
}

// Lock implements [LockingStore]. The operating system releases the locks of a
// process that dies.
func (d Dir) Lock(ctx context.Context, name string) (unlock func(), err error) {
	if _, err := d.path(name); err != nil {
		return nil, err
	}
	return d.lock(ctx, "name", name)
}

// lock takes one of the 256 locks of a kind. Names share them, since a lock's
// file can never be removed safely.
func (d Dir) lock(ctx context.Context, kind, name string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Join(string(d), locks), 0o700); err != nil {
		return nil, err
	}
	file := flock.New(filepath.Join(string(d), locks, kind+"-"+hash(name)[:2]))
	if _, err := file.TryLockContext(ctx, time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = file.Unlock() }, nil
}

// claimDrafts waits until nobody else is writing a draft of a name, and removes
// any draft that a killed writer left behind.
func (d Dir) claimDrafts(ctx context.Context, name string) (unlock func(), err error) {
	if unlock, err = d.lock(ctx, "draft", name); err != nil {
		return nil, err
	}
	folder := filepath.Join(string(d), drafts)
	entries, _ := os.ReadDir(folder) // At worst, a draft stays until the next Put.
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), name+"-") {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
	return unlock, nil
}
