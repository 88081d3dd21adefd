package origin

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/rowcall/rowcall/internal/read/grid"
)

func TestReadAllOfALargeFile(t *testing.T) {
	for _, c := range []struct {
		name               string
		size, sizeOnceOpen int64
		want               error
	}{
		{"whole shares", 3 * shareBytes, 3 * shareBytes, nil},
		{"one byte more", 3*shareBytes + 1, 3*shareBytes + 1, nil},
		{"cut short", 3*shareBytes + 1, shareBytes, ErrChanging},
		{"grown", 3 * shareBytes, 4 * shareBytes, ErrChanging},
	} {
		t.Run(c.name, func(t *testing.T) {
			path, data := filepath.Join(t.TempDir(), "large"), make([]byte, c.size)
			_, _ = rand.NewChaCha8([32]byte{}).Read(data)
			if err := os.WriteFile(path, data, 0o600); err != nil {
				t.Fatal(err)
			}
			content, err := (&File{Open: func() (fs.File, error) { return os.Open(path) }}).fetch(t.Context(), nil)
			if err != nil {
				t.Fatal(err)
			}
			if c.sizeOnceOpen != c.size {
				if err := os.Truncate(path, c.sizeOnceOpen); err != nil {
					t.Fatal(err)
				}
			}
			got, err := content.ReadAll(t.Context(), grid.Limits{InputBytes: 8 * shareBytes})
			if !errors.Is(err, c.want) || err == nil && !bytes.Equal(got, data) {
				t.Errorf("got %d bytes and %v, want the file's bytes or %v", len(got), err, c.want)
			}
		})
	}
}
