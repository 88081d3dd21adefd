package source_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// slowFS holds Stock.csv, counts its reads, and takes a while over each.
type slowFS struct {
	mu    sync.Mutex
	file  fstest.MapFile
	delay time.Duration
	opens atomic.Int32
}

func (f *slowFS) save(csv string, delay time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.file, f.delay = fstest.MapFile{Data: []byte(csv), ModTime: time.Now()}, delay
}

func (f *slowFS) now() (fstest.MapFS, time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return fstest.MapFS{"Stock.csv": new(f.file)}, f.delay
}

func (f *slowFS) Stat(name string) (fs.FileInfo, error) {
	files, _ := f.now()
	return files.Stat(name)
}

func (f *slowFS) Open(name string) (fs.File, error) {
	files, delay := f.now()
	f.opens.Add(1)
	time.Sleep(delay)
	return files.Open(name)
}

// inBubble runs a test on a fake clock, with a source whose maximum age is a minute.
func inBubble(t *testing.T, opts source.Options, test func(*testing.T, *slowFS, *source.Source)) {
	synctest.Test(t, func(t *testing.T) {
		disk := &slowFS{}
		disk.save(stock(1), 0)
		time.Sleep(time.Hour)
		opts.MaxAge = time.Minute
		test(t, disk, openSource(t, source.FS(disk, "Stock.csv"), &opts))
	})
}

func TestMaxAge(t *testing.T) {
	inBubble(t, source.Options{}, func(t *testing.T, disk *slowFS, s *source.Source) {
		time.Sleep(2 * time.Minute)
		if serves(t, s, 1, false, 1); disk.opens.Load() != 1 {
			t.Error("an unchanged file was read again")
		}
		disk.save(stock(2), 0)
		time.Sleep(59 * time.Second)
		serves(t, s, 1, false, 1)
		time.Sleep(time.Second)
		serves(t, s, 2, false, 2)

		disk.save("%PDF-1.7\n", 0)
		time.Sleep(time.Minute)
		serves(t, s, 2, true, 2)
		opens := disk.opens.Load()
		time.Sleep(time.Minute)
		if serves(t, s, 2, true, 2); disk.opens.Load() != opens {
			t.Error("an unchanged bad file was read again")
		}
	})
}

func TestCallsWaitOnlyBriefly(t *testing.T) {
	inBubble(t, source.Options{}, func(t *testing.T, disk *slowFS, s *source.Source) {
		disk.save(stock(2), 30*time.Second)
		time.Sleep(time.Minute)
		start := time.Now()
		_, err := s.Dataset(tabular.WithPreview(t.Context()))
		if err != nil || time.Since(start) != 0 || s.Status().State != source.Processing {
			t.Errorf("a preview gave %v after %v, with %+v", err, time.Since(start), s.Status())
		}
		hasty, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := s.Dataset(hasty); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a call whose context ended gave %v", err)
		}
		serves(t, s, 1, true, 1)
		serves(t, s, 1, true, 1)
		if waited := time.Since(start); waited != 2*time.Second {
			t.Errorf("the calls waited %v in all", waited)
		}
		time.Sleep(30 * time.Second)
		serves(t, s, 2, false, 2)
	})
}

func TestConcurrentRefreshesBecomeOne(t *testing.T) {
	inBubble(t, source.Options{}, func(t *testing.T, disk *slowFS, s *source.Source) {
		var callers sync.WaitGroup
		reads := func(call func() error) int32 {
			before := disk.opens.Load()
			for range 32 {
				callers.Go(func() {
					if err := call(); err != nil {
						t.Error(err)
					}
				})
			}
			callers.Wait()
			return disk.opens.Load() - before
		}
		disk.save(stock(2), time.Second)
		time.Sleep(time.Minute)
		if n := reads(func() error { _, err := s.Dataset(t.Context()); return err }); n != 1 {
			t.Errorf("32 calls read the file %d times", n)
		}

		// An edit comes after one refresh has its content, and before 32 more are asked for.
		disk.save(stock(3), time.Second)
		time.Sleep(10 * time.Second)
		callers.Go(func() { _ = s.Refresh(t.Context()) })
		synctest.Wait()
		disk.save(stock(4), time.Second)
		if n := reads(func() error { return s.Refresh(t.Context()) }); n > 2 { // one is a look at its last byte
			t.Errorf("32 refreshes opened the file %d times", n)
		}
		serves(t, s, 4, false, 4)
	})
}

func TestCancelledCallerLeavesASharedRefreshRunning(t *testing.T) {
	inBubble(t, source.Options{}, func(t *testing.T, disk *slowFS, s *source.Source) {
		disk.save(stock(2), 500*time.Millisecond)
		time.Sleep(time.Hour)
		hasty, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		go func() { _ = s.Refresh(hasty) }()
		synctest.Wait()
		serves(t, s, 2, false, 2)
	})
}

func TestOlderUpdateNeverOverwritesNewer(t *testing.T) {
	inBubble(t, source.Options{}, func(t *testing.T, disk *slowFS, s *source.Source) {
		disk.save(stock(2), time.Minute)
		time.Sleep(time.Hour)
		refreshed, replaced := make(chan error), make(chan error)
		go func() { refreshed <- s.Refresh(t.Context()) }()
		slow, upload := io.Pipe()
		go func() { replaced <- s.Replace(t.Context(), source.Reader("Stock.csv", slow)) }()
		synctest.Wait()
		serves(t, s, 1, true, 1)

		succeed(t, s.Replace(t.Context(), source.Bytes("Stock.csv", []byte(stock(4)))))
		_, _ = io.WriteString(upload, stock(3))
		succeed(t, upload.Close())
		if err := <-replaced; !errors.Is(err, source.ErrSuperseded) {
			t.Errorf("the older replacement gave %v", err)
		}
		succeed(t, <-refreshed)
		serves(t, s, 2, false, 4)
	})
}

func TestHalfWrittenFileMakesNoVersion(t *testing.T) {
	inBubble(t, source.Options{MaxWait: time.Hour}, func(t *testing.T, disk *slowFS, s *source.Source) {
		time.Sleep(time.Minute)
		whole := stock(2000)
		go func() {
			for _, step := range []struct {
				size  int
				pause time.Duration
			}{{0, 100 * time.Millisecond}, {strings.Index(whole, "A-3"), 200 * time.Millisecond}, {len(whole) - 3, 3 * time.Second}} {
				disk.save(whole[:step.size], 0)
				time.Sleep(step.pause)
			}
			disk.save(whole, 0)
		}()
		synctest.Wait()
		serves(t, s, 2, false, 2000)

		disk.save(strings.TrimSpace(stock(3)), 0) // as some editors do save
		succeed(t, s.Refresh(t.Context()))
		serves(t, s, 3, false, 3)
	})
}

// growingFS appends to a file once it has been opened and measured.
type growingFS struct{ dir string }

func (g growingFS) Open(name string) (fs.File, error) {
	file, err := os.OpenFile(filepath.Join(g.dir, name), os.O_RDWR, 0)
	return growingFile{file}, err
}

type growingFile struct{ *os.File }

func (f growingFile) Read(p []byte) (int, error) {
	_, _ = f.WriteAt([]byte("A-4,1\n"), int64(len(stock(1))))
	return f.File.Read(p)
}

func TestFileErrors(t *testing.T) {
	dir := t.TempDir()
	saveEarlier(t, filepath.Join(dir, "Stock.csv"), stock(1))
	for want, test := range map[string]struct {
		from *source.Origin
		is   error
	}{
		"missing.csv: ":     {source.File(filepath.Join(dir, "missing.csv")), fs.ErrNotExist},
		"it is a folder":    {source.File(dir), nil},
		"once it is saved":  {source.FS(growingFS{dir}, "Stock.csv"), source.ErrChanging},
		"no origin":         {&source.Origin{}, nil},
		"needs Options.Sto": {source.Stored(), nil},
	} {
		_, err := source.Open(t.Context(), test.from, nil)
		if err == nil || !strings.Contains(err.Error(), want) || test.is != nil && !errors.Is(err, test.is) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReplaceKeepsTheFormat(t *testing.T) {
	csv, workbook := source.Bytes("Stock.xlsx", []byte(stock(1))), source.Bytes("Stock.csv", stockWorkbook(t, stock(1)))
	for _, pair := range [][2]*source.Origin{{csv, workbook}, {workbook, csv}} {
		s := openSource(t, pair[0], nil)
		if err := s.Replace(t.Context(), pair[1]); !errors.Is(err, source.ErrFormatChanged) || !strings.Contains(err.Error(), "new source") {
			t.Errorf("got %v", err)
		}
		if d, _ := s.Dataset(t.Context()); d.Info().Version != 1 {
			t.Errorf("the version is %d", d.Info().Version)
		}
	}
	remote := openSource(t, newPlace(t, "onedrive").put(stock(1)), nil)
	if err := remote.Replace(t.Context(), csv); err == nil || !strings.Contains(err.Error(), "new source") {
		t.Errorf("replacing a remote source gave %v", err)
	}
}

func TestResolve(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Stock 1.csv")
	saveEarlier(t, path, stock(1))
	for _, pasted := range []string{path, "file:///" + strings.ReplaceAll(strings.TrimPrefix(filepath.ToSlash(path), "/"), " ", "%20")} {
		_, err := source.Load(t.Context(), resolved(t, pasted, source.LocalFiles()), nil)
		succeed(t, err)
		if _, err := source.Resolve(pasted, nil); !errors.Is(err, source.ErrNoConnection) {
			t.Errorf("%s with no connection for files gave %v", pasted, err)
		}
	}
	_, err := source.Resolve("https://me:secret@files.example/a.csv?key=secret", source.LocalFiles())
	if !errors.Is(err, source.ErrNoConnection) || !strings.Contains(err.Error(), "files.example") || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}
