package source_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/source"
)

// TestStoredDigestNeverChanges pins a digest that stores already hold. With another
// one, an unchanged file would count as a new one after an upgrade.
func TestStoredDigestNeverChanges(t *testing.T) {
	const text, want = "Name,Qty\na,1\nb,2\n", `"digest":"07e7ee8e7a2b4908204cce633b76d91d"`
	for name, from := range map[string]*source.Origin{
		"Bytes":  source.Bytes("t.csv", []byte(text)),
		"Reader": source.Reader("t.csv", strings.NewReader(text)),
	} {
		dir := t.TempDir()
		s, err := source.Open(t.Context(), from, &source.Options{Key: "k", Store: source.Dir(dir)})
		check(t, err)
		check(t, s.Close())
		found := false
		check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			record, err := os.ReadFile(path)
			found = found || bytes.Contains(record, []byte(want))
			return err
		}))
		if !found {
			t.Errorf("%s: no record has %s", name, want)
		}
	}
}
