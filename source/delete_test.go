package source_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

func isDeleted(t *testing.T, s *source.Source) {
	t.Helper()
	if answer, err := query.Run(t.Context(), s, query.Query{}); !errors.Is(err, tabular.ErrNotReady) {
		t.Errorf("a deleted source answers %+v, %v", answer, err)
	}
	if status := s.Status(); status.State != source.Deleted || status.Version != 0 || !errors.Is(status.Err, source.ErrDeleted) {
		t.Errorf("the status of a deleted source is %+v", status)
	}
}

func TestDeleteWithNoStore(t *testing.T) {
	s := openSource(t, upload(1), nil)
	succeed(t, s.Delete(t.Context()))
	isDeleted(t, s)
	if err := s.Replace(t.Context(), upload(2)); !errors.Is(err, source.ErrClosed) || !errors.Is(err, source.ErrDeleted) {
		t.Errorf("got %v", err)
	}
}

func TestNoOtherWriterBringsADeletedSourceBack(t *testing.T) {
	eachStore(t, func(t *testing.T, opts *source.Options) {
		path := filepath.Join(t.TempDir(), "Stock.csv")
		saveEarlier(t, path, stock(1))
		first, second, late := openSource(t, source.File(path), opts), openSource(t, source.File(path), opts), openSource(t, source.File(path), opts)
		replica := openSource(t, source.Stored(), opts)
		succeed(t, first.Delete(t.Context()))

		saveEarlier(t, path, stock(2))
		for s, err := range map[*source.Source]error{second: second.Refresh(t.Context()), replica: replica.Replace(t.Context(), upload(3))} {
			if isDeleted(t, s); !errors.Is(err, source.ErrDeleted) {
				t.Errorf("a write after the deletion gave %v", err)
			}
		}
		if _, err := source.Open(t.Context(), source.Stored(), opts); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a new replica got %v", err)
		}

		// The key can be used again. No version number is, and no writer of the old source can touch the new.
		serves(t, openSource(t, upload(4), opts), 2, false, 4)
		if err := late.Refresh(t.Context()); !errors.Is(err, source.ErrDeleted) {
			t.Errorf("a writer of the old source got %v", err)
		}
		succeed(t, late.Delete(t.Context()))
		succeed(t, replica.Refresh(t.Context()))
		serves(t, replica, 2, false, 4)
	})
}

func TestDeleteLeavesNoCellInTheStore(t *testing.T) {
	dir := t.TempDir()
	succeed(t, openSource(t, upload(1), &source.Options{Store: source.Dir(dir), Key: "stock"}).Delete(t.Context()))
	succeed(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("A-1")) || bytes.Contains(data, []byte("Stock")) {
			t.Errorf("%s holds %q", path, data)
		}
		return err
	}))
}
