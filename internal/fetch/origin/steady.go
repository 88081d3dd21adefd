package origin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/parallel"
)

// steadyFile is an open file that reports a write made since it was opened.
type steadyFile struct {
	fs.File
	opened    fs.FileInfo
	left      int64 // the bytes that are still to be read
	endedLine *atomic.Bool
	mapping   []byte
}

// Read withholds the last bytes of a file that has changed.
func (f *steadyFile) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	f.left -= int64(n)
	if f.left <= 0 || errors.Is(err, io.EOF) {
		if err := f.finish(p[:n]); err != nil {
			return 0, err
		}
	}
	return n, err
}

// finish checks that the file has not changed, and notes how it ends.
func (f *steadyFile) finish(last []byte) error {
	if now, err := f.Stat(); err == nil && !sameState(f.opened, now) {
		return fmt.Errorf("%w; try again once it is saved", ErrChanging)
	}
	if len(last) > 0 {
		f.endedLine.Store(last[len(last)-1] == '\n')
	}
	return nil
}

// readShares reads all but the end of a large file on every core, and returns how many bytes
// that is. It must come before any Read. It leaves failures, and the checks at the end, to Read.
func (f *steadyFile) readShares(ctx context.Context, buffer []byte) int {
	file, ok := f.File.(*os.File)
	shares := int(min(f.left-1, int64(len(buffer))) / shareBytes)
	if !ok || shares < 2 {
		return 0
	}
	err := parallel.Do(ctx, shares, func(i int) error {
		_, err := file.ReadAt(buffer[i*shareBytes:][:shareBytes], int64(i)*shareBytes)
		return err
	})
	if err != nil {
		return 0
	}
	read, _ := file.Seek(int64(shares)*shareBytes, io.SeekStart) // 0 if it fails
	f.left -= read
	return int(read)
}

// lend maps the file, unless it is so small that a copy is quicker.
func (f *steadyFile) lend() []byte {
	if file, ok := f.File.(*os.File); ok && f.left >= shareBytes && f.left <= math.MaxInt {
		f.mapping = mapFile(file, int(f.left))
	}
	return f.mapping
}

func (f *steadyFile) checkLoan() error {
	return parallel.Try(func() error { return f.finish(f.mapping) }) // reading the last byte may fault
}

func (f *steadyFile) Close() error {
	if f.mapping != nil {
		unmapFile(f.mapping)
	}
	return f.File.Close()
}
