package source_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/sourcetest"
)

// memoryStore gives streams, as a store across a network does.
type memoryStore struct {
	mu      sync.Mutex
	objects map[string][]byte
	broken  bool
}

func (m *memoryStore) Get(_ context.Context, name string) (io.ReadCloser, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.objects[name] == nil {
		return nil, fs.ErrNotExist
	}
	return io.NopCloser(bytes.NewReader(m.objects[name])), nil
}

func (m *memoryStore) Put(_ context.Context, name string, data []byte) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.put(name, data)
}

func (m *memoryStore) put(name string, data []byte) error {
	if m.broken {
		return errors.New("the disk is full")
	}
	if m.objects == nil {
		m.objects = map[string][]byte{}
	}
	m.objects[name] = data
	return nil
}

func (m *memoryStore) Delete(context.Context, string) error { return errors.ErrUnsupported }

func (m *memoryStore) setBroken(broken bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.broken = broken
}

// conditionalStore is a memoryStore that several can write to.
type conditionalStore struct{ *memoryStore }

func (c conditionalStore) PutIf(_ context.Context, name string, data, prefix []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old, exists := c.objects[name]; exists != (prefix != nil) || !bytes.HasPrefix(old, prefix) {
		return source.ErrConflict
	}
	return c.put(name, data)
}

func onlySnapshot(t *testing.T, dir string) (path string, data []byte) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.snapshot"))
	if len(paths) != 1 {
		t.Fatalf("the store holds %q", paths)
	}
	data, err := os.ReadFile(paths[0])
	succeed(t, err)
	return paths[0], data
}

func TestDamagedSnapshotIsReportedAndNeverServed(t *testing.T) {
	dir, p := t.TempDir(), newPlace(t, "sheets")
	opts := &source.Options{Store: source.Dir(dir), Key: "stock"}
	openSource(t, p.put(stock(1)), opts)
	path, whole := onlySnapshot(t, dir)
	refused := func(data []byte, want string) {
		t.Helper()
		streamed := &memoryStore{objects: map[string][]byte{filepath.Base(path): data}}
		succeed(t, os.WriteFile(path, data, 0o600))
		for _, store := range []source.Store{source.Dir(dir), streamed} {
			_, err := source.Open(t.Context(), source.Stored(), &source.Options{Store: store, Key: "stock"})
			if !errors.Is(err, source.ErrSnapshot) || !strings.Contains(err.Error(), want) {
				t.Fatalf("got %v, want %q", err, want)
			}
		}
	}
	for at := 0; at < len(whole); at += 1 + at/64 {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 1 << (at % 8)
		refused(flipped, "damaged")
		refused(whole[:at], "cut off")
	}
	later := bytes.Clone(whole)
	later[8] = 99
	binary.LittleEndian.PutUint64(later[32:], xxh3.Hash(later[:32]))
	refused(later, "format 99; upgrade")

	refused(whole[:len(whole)-1], "cut off")
	s := openSource(t, p.put(stock(2)), opts)
	if serves(t, s, 2, false, 2); !errors.Is(s.Status().RestoreErr, source.ErrSnapshot) {
		t.Errorf("status is %+v", s.Status())
	}
	serves(t, openSource(t, source.Stored(), opts), 2, false, 2)
}

func TestSnapshotOfAnotherSourceIsNotServed(t *testing.T) {
	google := sourcetest.NewSheets()
	defer google.Close()
	from := resolved(t, google.PutFile("one", "Stock.csv", []byte(stock(1))), google.Connection())
	other := resolved(t, google.PutFile("two", "Stock.csv", []byte(stock(2))), google.Connection())
	opts := source.Options{Store: &memoryStore{}, Key: "stock"}
	openSource(t, from, &opts)
	serves(t, openSource(t, other, &opts), 2, false, 2)

	google.Fail(sourcetest.ServerError, sourcetest.Always)
	for name, change := range map[string]func(*source.Options){
		"all text": func(o *source.Options) { o.AllText = true },
		"locale":   func(o *source.Options) { o.Locale = "de" },
		"case": func(o *source.Options) {
			o.Columns = map[string]source.ColumnOptions{"SKU": {CaseSensitive: new(false)}}
		},
	} {
		changed := opts
		change(&changed)
		if _, err := source.Open(t.Context(), other, &changed); !errors.Is(err, source.ErrUnavailable) {
			t.Errorf("%s: got %v", name, err)
		}
		if _, err := source.Open(t.Context(), source.Stored(), &changed); !errors.Is(err, source.ErrSnapshot) {
			t.Errorf("%s: a replica got %v", name, err)
		}
	}
	opts.Limits.Cells, opts.MaxAge, opts.Tables = 1000, time.Hour, map[string]source.TableOptions{"Stock": {Description: "Reworded"}}
	if got := serves(t, openSource(t, other, &opts), 2, false, 2).Table("Stock").Description(); got != "Reworded" {
		t.Errorf("the description is %q", got)
	}
}

func TestRestartWithAFileThatIsGoneOrSwapped(t *testing.T) {
	path, opts := filepath.Join(t.TempDir(), "Stock.csv"), &source.Options{Store: &memoryStore{}}
	saveEarlier(t, path, stock(1))
	openSource(t, source.File(path), opts)
	succeed(t, os.Remove(path))
	s := openSource(t, source.File(path), opts)
	if serves(t, s, 1, true, 1); !errors.Is(s.Status().Err, fs.ErrNotExist) {
		t.Errorf("status is %+v", s.Status())
	}
	saveEarlier(t, path, stock(2))
	succeed(t, s.Retry(t.Context()))
	serves(t, s, 2, false, 2)
}

func TestUploadSurvivesARestart(t *testing.T) {
	store := &memoryStore{broken: true}
	opts := &source.Options{Store: store, Key: "stock"}
	if _, err := source.Open(t.Context(), upload(1), &source.Options{Store: store}); err == nil || !strings.Contains(err.Error(), "Options.Key") {
		t.Errorf("with no key: %v", err)
	}
	if _, err := source.Open(t.Context(), upload(1), opts); !errors.Is(err, source.ErrNotSaved) {
		t.Errorf("with a full disk: %v", err)
	}
	store.setBroken(false)
	id := serves(t, openSource(t, upload(1), opts), 1, false, 1).Info().ID

	s := openSource(t, source.Stored(), opts)
	store.setBroken(true)
	if err := s.Replace(t.Context(), upload(2)); !errors.Is(err, source.ErrNotSaved) || s.Status().SaveErr == nil {
		t.Errorf("with a full disk: %v, %+v", err, s.Status())
	}
	serves(t, s, 2, false, 2)
	store.setBroken(false)
	succeed(t, s.Retry(t.Context()))
	if serves(t, openSource(t, source.Stored(), opts), 2, false, 2).Info().ID != id || s.Status().SaveErr != nil {
		t.Errorf("the ID changed, or the status is %+v", s.Status())
	}
}

func TestVersionsGoOnFromAnUploadReadWithOtherOptions(t *testing.T) {
	opts := source.Options{Store: &memoryStore{}, Key: "stock"}
	openSource(t, upload(1), &opts)
	opts.Locale = "de"
	s, err := source.Start(t.Context(), source.Stored(), &opts)
	succeed(t, err)
	defer func() { _ = s.Close() }()
	succeed(t, s.Replace(t.Context(), upload(2)))
	serves(t, s, 2, false, 2)
}

func TestReplicaSaysWhenItsWriterFallsBehind(t *testing.T) {
	opts := source.Options{Store: &memoryStore{}, Key: "stock"}
	inBubble(t, opts, func(t *testing.T, _ *slowFS, writer *source.Source) {
		replica := openSource(t, source.Stored(), &opts)
		for range 5 {
			time.Sleep(time.Minute)
			serves(t, writer, 1, false, 1)
			synctest.Wait()
			serves(t, replica, 1, false, 1)
		}
		time.Sleep(3 * time.Minute)
		serves(t, replica, 1, true, 1)
		succeed(t, writer.Refresh(t.Context()))
		time.Sleep(time.Minute)
		serves(t, replica, 1, false, 1)
	})
}

// slowStore takes a while over each Put.
type slowStore struct {
	source.Store
	delay time.Duration
}

func (s slowStore) Put(ctx context.Context, name string, data []byte) error {
	select {
	case <-time.After(s.delay):
		return s.Store.Put(ctx, name, data)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func TestEveryVersionInUseReachesASlowStore(t *testing.T) {
	hastily := func(t *testing.T, update func(context.Context) error) {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		if err := update(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	}
	for name, last := range map[string]func(*testing.T, *source.Source){
		"a call":              func(t *testing.T, s *source.Source) { serves(t, s, 3, false, 3) },
		"a cancelled Refresh": func(t *testing.T, s *source.Source) { hastily(t, s.Refresh) },
		"a cancelled Replace": func(t *testing.T, s *source.Source) {
			hastily(t, func(ctx context.Context) error { return s.Replace(ctx, source.Bytes("Stock.csv", []byte(stock(3)))) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			opts := source.Options{Store: slowStore{&memoryStore{}, 2 * time.Minute}, Key: "stock"}
			inBubble(t, opts, func(t *testing.T, disk *slowFS, s *source.Source) {
				disk.save(stock(2), 0)
				time.Sleep(time.Minute)
				serves(t, s, 2, false, 2)
				disk.save(stock(3), 0)
				time.Sleep(time.Minute)
				last(t, s) // while version 2 is still being saved
				time.Sleep(time.Hour)
				d, err := openSource(t, source.Stored(), &opts).Dataset(t.Context())
				if succeed(t, err); d.Info().Version != 3 || s.Status().SaveErr != nil {
					t.Errorf("the store has version %d, and the status is %+v", d.Info().Version, s.Status())
				}
			})
		})
	}
}

func TestDirKeepsToItsFolder(t *testing.T) {
	for _, name := range []string{"", "..", "../a", "a/b"} {
		if source.Dir(t.TempDir()).Put(t.Context(), name, nil) == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}

// BenchmarkReopen compares a restart with a load, for a million rows of orders.
func BenchmarkReopen(b *testing.B) {
	csv := []byte("Order,Customer,Region,Product,Quantity,Price,Ordered,Paid,Note\n")
	for i := range 1_000_000 {
		n := int(xxh3.HashString(fmt.Sprint(i)) >> 33)
		csv = fmt.Appendf(csv, "SO-%07d,Customer %d,%s,Product %d,%d,%d.%02d,2026-%02d-%02d,%t,Ship to dock %d by noon\n",
			i, n%20000, []string{"North", "South", "East", "West"}[n%4], n%499, n%19+1, n%997, n%97, n%12+1, n%23+1, n%3 > 0, n)
	}
	path, opts := filepath.Join(b.TempDir(), "orders.csv"), &source.Options{Store: source.Dir(b.TempDir())}
	succeed(b, os.WriteFile(path, csv, 0o600))
	succeed(b, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
	open := func(b *testing.B, opts *source.Options) {
		s, err := source.Open(b.Context(), source.File(path), opts)
		succeed(b, err)
		succeed(b, s.Close())
	}
	open(b, opts)
	for _, way := range []struct {
		name string
		opts *source.Options
	}{{"load", nil}, {"reopen", opts}} {
		b.Run(way.name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				debug.FreeOSMemory() // a restarted process has no memory at hand
				b.StartTimer()
				open(b, way.opts)
			}
		})
	}
}
