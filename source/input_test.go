package source_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/rowcall/rowcall/source"
)

// streamedFile has the size of one file and the bytes of a reader.
type streamedFile struct {
	fs.File
	body io.Reader
}

func (f streamedFile) Read(p []byte) (int, error)   { return f.body.Read(p) }
func (f streamedFile) Open(string) (fs.File, error) { return f, nil }

type cancelling context.CancelFunc

func (cancel cancelling) Read([]byte) (int, error) { cancel(); return 0, nil }

func TestLargeReadThatStopsMidway(t *testing.T) {
	text := "a,b\n" + strings.Repeat("1,2\n", 1<<20)
	files := fstest.MapFS{"t.csv": {Data: []byte(text)}}
	for _, at := range []int{1 << 20, 2<<20 + 1024, len(text) - 4} {
		ctx, cancel := context.WithCancel(t.Context())
		for want, rest := range map[error]io.Reader{
			source.ErrDamaged: strings.NewReader(""),
			iotest.ErrTimeout: iotest.ErrReader(iotest.ErrTimeout),
			context.Canceled:  cancelling(cancel),
		} {
			file, err := files.Open("t.csv")
			check(t, err)
			from := source.FS(streamedFile{file, io.MultiReader(iotest.HalfReader(strings.NewReader(text[:at])), rest)}, "t.csv")
			loadCtx := t.Context()
			if errors.Is(want, context.Canceled) {
				loadCtx = ctx
			}
			if _, err := source.Load(loadCtx, from, nil); !errors.Is(err, want) {
				t.Errorf("stopped at %d: error %v, want %v", at, err, want)
			}
		}
		cancel()
	}
}
