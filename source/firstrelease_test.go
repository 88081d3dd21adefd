package source_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// TestUploadOfTheFirstRelease opens an upload that was stored without its bytes.
func TestUploadOfTheFirstRelease(t *testing.T) {
	dir := t.TempDir()
	succeed(t, os.CopyFS(dir, os.DirFS("../testdata/stores/first")))
	opts := &source.Options{Store: source.Dir(dir), Key: "upload", Locale: "de"}
	has := func(s *source.Source, want string) *tabular.Dataset {
		t.Helper()
		d, err := s.Dataset(t.Context())
		succeed(t, err)
		if got := fmt.Sprint(d.Info().Version, d.Tables()[0].Row(0)); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
		return d
	}
	s := openSource(t, source.Stored(), opts)
	if warnings := has(s, "2 [A-1 2]").Info().Warnings; len(warnings) != 1 || warnings[0].Code != tabular.WarnUnusedOption {
		t.Errorf("with options that cannot apply, the warnings are %+v", warnings)
	}

	path := filepath.Join(t.TempDir(), "prices.csv")
	succeed(t, os.WriteFile(path, []byte("SKU,Price\nA-1,1\n"), 0o600))
	succeed(t, os.Chtimes(path, s.Status().Loaded, s.Status().Loaded.AddDate(0, 0, -1)))
	has(openSource(t, source.File(path), opts), "2 [A-1 2]")

	succeed(t, s.Replace(t.Context(), source.Bytes("prices.csv", []byte("SKU,Price\nA-1,\"3,5\"\n"))))
	has(openSource(t, source.Stored(), opts), "3 [A-1 3.5]")

	opts.Key = "file" // Its origin can be read again, so other options are still refused.
	if _, err := source.Open(t.Context(), source.Stored(), opts); !errors.Is(err, source.ErrSnapshot) {
		t.Errorf("got %v", err)
	}
}

func TestUploadIsReadAgainByALaterRelease(t *testing.T) {
	opts := &source.Options{Store: source.Dir(t.TempDir()), Key: "stock"}
	openSource(t, upload(1), opts)

	// An earlier release misread the file, and got other tables from it.
	object := &stored.Object{Store: opts.Store, Name: stored.NameOfKey(opts.Key)}
	current, err := object.Read(t.Context(), stored.Whole, nil)
	succeed(t, err)
	misread := *current
	misread.Reader, misread.Dataset = "v0.0.0-earlier", serves(t, openSource(t, upload(9), nil), 1, false, 9)
	succeed(t, object.Write(t.Context(), current, &misread))

	serves(t, openSource(t, source.Stored(), opts), 2, false, 1)
	serves(t, openSource(t, source.Stored(), opts), 2, false, 1)
}
