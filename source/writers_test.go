package source_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowcall/rowcall/source"
)

func upload(n int) *source.Origin { return source.Bytes("Stock.csv", []byte(stock(n))) }

// eachStore runs a test with a key in each kind of store.
func eachStore(t *testing.T, test func(*testing.T, *source.Options)) {
	for name, store := range map[string]source.Store{
		"locking": source.Dir(t.TempDir()), "conditional": conditionalStore{&memoryStore{}}, "plain": &memoryStore{},
	} {
		t.Run(name, func(t *testing.T) { test(t, &source.Options{Store: store, Key: "stock"}) })
	}
}

func TestReplicaReplacesWithWhatItAlreadyServes(t *testing.T) {
	eachStore(t, func(t *testing.T, opts *source.Options) {
		writer, replica := openSource(t, upload(1), opts), openSource(t, source.Stored(), opts)
		succeed(t, writer.Replace(t.Context(), upload(999)))
		succeed(t, writer.Close())
		succeed(t, replica.Replace(t.Context(), upload(1)))
		serves(t, replica, 3, false, 1)
		serves(t, openSource(t, source.Stored(), opts), 3, false, 1)
	})
}

func TestReplicasNeverShareAVersionNumber(t *testing.T) {
	eachStore(t, func(t *testing.T, opts *source.Options) {
		a, b := openSource(t, upload(1), opts), openSource(t, source.Stored(), opts)
		succeed(t, a.Replace(t.Context(), upload(2)))
		succeed(t, b.Replace(t.Context(), upload(3)))
		serves(t, a, 2, false, 2)
		serves(t, b, 3, false, 3)
		succeed(t, a.Refresh(t.Context()))
		serves(t, a, 3, false, 3)

		var writers sync.WaitGroup
		for i, s := range []*source.Source{a, b} {
			writers.Go(func() {
				for n := range 10 {
					if err := s.Replace(t.Context(), upload(100*(i+1)+n)); err != nil {
						t.Error(err)
					}
				}
			})
		}
		writers.Wait()
		if status := openSource(t, source.Stored(), opts).Status(); status.Version != 23 {
			t.Errorf("after 23 contents, the status is %+v", status)
		}
	})
}

func TestDirWritersKeepEachOthersDrafts(t *testing.T) {
	dir := source.Dir(t.TempDir())
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for range 10 {
				if err := dir.Put(t.Context(), "name", make([]byte, 1<<16)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
}

func TestFailedSaveIsRetried(t *testing.T) {
	for _, shared := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			store := &memoryStore{}
			opts, unsaved := &source.Options{Store: store, Key: "stock"}, 2
			if shared { // Another writer might take the number 2.
				opts.Store, unsaved = conditionalStore{store}, 0
			}
			s := openSource(t, upload(1), opts)
			store.setBroken(true)
			if err := s.Replace(t.Context(), upload(2)); !errors.Is(err, source.ErrNotSaved) {
				t.Fatalf("got %v", err)
			}
			time.Sleep(time.Hour)
			serves(t, s, unsaved, false, 2)
			store.setBroken(false)
			time.Sleep(2 * time.Minute)
			serves(t, openSource(t, source.Stored(), opts), 2, false, 2)
			if serves(t, s, 2, false, 2); s.Status().SaveErr != nil {
				t.Errorf("the status is %+v", s.Status())
			}
		})
	}
}

func TestRetriedSaveNeverOverwritesALaterUpload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := &memoryStore{}
		opts := &source.Options{Store: conditionalStore{store}, Key: "stock"}
		a, b := openSource(t, upload(1), opts), openSource(t, source.Stored(), opts)
		store.setBroken(true)
		_ = a.Replace(t.Context(), upload(2))
		store.setBroken(false)
		succeed(t, b.Replace(t.Context(), upload(3)))
		time.Sleep(2 * time.Second)
		if serves(t, a, 2, false, 3); !errors.Is(a.Status().Err, source.ErrSuperseded) {
			t.Errorf("the status is %+v", a.Status())
		}
		serves(t, openSource(t, source.Stored(), opts), 2, false, 3)
	})
}

func TestUploadOutlivesTheFileThatItReplaced(t *testing.T) {
	eachStore(t, func(t *testing.T, opts *source.Options) {
		path := filepath.Join(t.TempDir(), "Stock.csv")
		write := func(n int) {
			saveEarlier(t, path, stock(n))
			succeed(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute)))
		}
		saveEarlier(t, path, stock(1))
		s, other := openSource(t, source.File(path), opts), openSource(t, source.File(path), opts)
		succeed(t, s.Replace(t.Context(), upload(2)))
		succeed(t, s.Replace(t.Context(), upload(3)))
		succeed(t, other.Refresh(t.Context()))
		serves(t, other, 3, false, 3)

		for what, change := range map[string]func(){
			"unchanged": func() { saveEarlier(t, path, stock(1)) }, "deployed again": func() { write(1) },
			"edited before the upload": func() { saveEarlier(t, path, stock(9)) }, "gone": func() { succeed(t, os.Remove(path)) },
		} {
			t.Run(what, func(t *testing.T) {
				change()
				restarted := openSource(t, source.File(path), opts)
				succeed(t, restarted.Refresh(t.Context()))
				serves(t, restarted, 3, false, 3)
			})
		}
		write(4)
		serves(t, openSource(t, source.File(path), opts), 4, false, 4)
	})
}

func TestUploadIsReadAgainWithNewOptions(t *testing.T) {
	eachStore(t, func(t *testing.T, opts *source.Options) {
		due := func(s *source.Source, want string) {
			t.Helper()
			d, err := s.Dataset(t.Context())
			succeed(t, err)
			if got := fmt.Sprint(d.Info().Version, " ", d.Table("Due").Column("Due").Value(0)); got != want {
				t.Errorf("the version and date are %s, want %s", got, want)
			}
		}
		in := func(locale string) *source.Options {
			return &source.Options{Store: opts.Store, Key: opts.Key, Locale: locale}
		}
		running := openSource(t, source.Bytes("Due.csv", []byte("SKU,Due\nA-1,03/04/2026\nA-2,05/06/2026\n")), opts)
		due(running, "1 03/04/2026")
		due(openSource(t, source.Stored(), in("en-GB")), "2 2026-04-03")
		due(openSource(t, source.Stored(), in("en-US")), "3 2026-03-04")

		// A source that still has the old options keeps to them, and does not fight over the store.
		succeed(t, running.Refresh(t.Context()))
		due(running, "1 03/04/2026")
		due(openSource(t, source.Stored(), in("en-US")), "3 2026-03-04")
	})
}

func TestRowsSurviveARestart(t *testing.T) {
	type item struct {
		SKU   string
		Count int
	}
	eachStore(t, func(t *testing.T, opts *source.Options) {
		rows := func(n int) *source.Origin { return source.Structs("Stock", []item{{"A-1", n}, {"A-2", n}, {"A-3", n}}) }
		succeed(t, openSource(t, rows(1), opts).Replace(t.Context(), rows(2)))
		serves(t, openSource(t, source.Stored(), opts), 2, false, 2)
	})
}

func TestFailedReplacementWaitsForRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openSource(t, upload(1), &source.Options{Store: &memoryStore{}, Key: "stock"})
		_ = s.Replace(t.Context(), source.Bytes("Stock.csv", nil))
		time.Sleep(time.Hour)
		if serves(t, s, 1, false, 1); s.Status().State != source.Failed || !errors.Is(s.Retry(t.Context()), source.ErrEmpty) {
			t.Errorf("after a look at the store, the status is %+v", s.Status())
		}
	})
}

func TestTemporaryFileOutlivesTheFileThatItReplaced(t *testing.T) {
	eachStore(t, func(t *testing.T, opts *source.Options) {
		path, temporary := filepath.Join(t.TempDir(), "Stock.csv"), filepath.Join(t.TempDir(), "Stock.csv")
		saveEarlier(t, path, stock(1))
		succeed(t, os.WriteFile(temporary, []byte(stock(2)), 0o600))
		s, other := openSource(t, source.File(path), opts), openSource(t, source.File(path), opts)
		succeed(t, s.Replace(t.Context(), source.File(temporary)))
		succeed(t, s.Refresh(t.Context()))
		succeed(t, os.Remove(temporary))

		for _, s := range []*source.Source{other, openSource(t, source.File(path), opts)} {
			for range 2 {
				succeed(t, s.Refresh(t.Context()))
				serves(t, s, 2, false, 2)
			}
		}
		opts.AllText = true
		serves(t, openSource(t, source.File(path), opts), 3, false, 2)
		serves(t, openSource(t, source.File(path), opts), 3, false, 2)
	})
}
