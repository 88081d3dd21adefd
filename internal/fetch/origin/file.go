package origin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync/atomic"
	"time"

	"github.com/rowcall/rowcall/internal/read/grid"
)

const (
	// quiet is how long a file must have been left alone to count as saved.
	// quietInMidLine takes its place if the file looks cut off.
	quiet          = 250 * time.Millisecond
	quietInMidLine = 5 * time.Second
	// settleTimeout is the longest that a read waits for a file to be left alone.
	settleTimeout = 10 * time.Second
)

// File is a file in some file system.
type File struct {
	Name string
	Open func() (fs.File, error)
	Stat func() (fs.FileInfo, error)

	endedLine atomic.Bool // whether it ended with a line break when it was last read
}

// Origin returns the origin that reads f.
func (f *File) Origin(place, address string) *Origin {
	return &Origin{Name: f.Name, Place: place, Address: address, Fetch: f.fetch, Stamp: f.stamp, Settle: f.settle}
}

func (f *File) fetch(context.Context, *grid.Meter) (*Content, error) {
	file, err := f.Open()
	if err != nil {
		return nil, withoutPath(err)
	}
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		err = errors.New("it is a folder; name one file in it")
	}
	if err != nil {
		_ = file.Close()
		return nil, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return &Content{Name: f.Name, Body: file, Size: -1}, nil
	}
	body := &steadyFile{File: file, opened: info, left: info.Size(), endedLine: &f.endedLine}
	return &Content{Name: f.Name, Body: body, Size: info.Size(), Stamp: Stamp(info), Modified: info.ModTime()}, nil
}

// withoutPath drops the path from an error, since the origin's Place gives it.
func withoutPath(err error) error {
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		return withPath.Err
	}
	return err
}

func (f *File) stamp(context.Context) (string, error) {
	info, err := f.Stat()
	if err != nil {
		return "", withoutPath(err)
	}
	return Stamp(info), nil
}

// settle waits until the file has been left alone for a while.
func (f *File) settle(ctx context.Context) error {
	var (
		before  fs.FileInfo
		touched time.Time
	)
	for start := time.Now(); time.Since(start) < settleTimeout; {
		info, err := f.Stat()
		if err != nil || !info.Mode().IsRegular() {
			return withoutPath(err)
		}
		if before == nil && info.ModTime().Before(start) {
			touched = info.ModTime()
		} else if before == nil || !sameState(before, info) {
			touched = time.Now() // a file server's clock may be ahead of ours
		}
		before = info
		left := quiet - time.Since(touched)
		if left <= 0 && time.Since(touched) < quietInMidLine && f.endsInMidLine(info) {
			left = quiet
		}
		if left <= 0 {
			return nil
		}
		select {
		case <-time.After(left):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return Errorf(ErrChanging, "the file is still being written")
}

// endsInMidLine reports whether the file ended with a line break before, and no longer does.
func (f *File) endsInMidLine(info fs.FileInfo) bool {
	if !f.endedLine.Load() {
		return false
	}
	file, err := f.Open()
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	var last [1]byte
	at, ok := file.(io.ReaderAt)
	if ok {
		_, _ = at.ReadAt(last[:], info.Size()-1)
	}
	return ok && last[0] != '\n'
}

// Stamp returns a text that changes whenever the file does. It is empty where
// a later write could leave the same times behind, as one within the same tick
// of the file system's clock does.
func Stamp(info fs.FileInfo) string {
	modified, tick := info.ModTime(), 20*time.Millisecond
	if modified.Nanosecond()%int(10*time.Millisecond) == 0 {
		tick = 2 * time.Second // FAT, HFS+ and some network shares
	}
	if !info.Mode().IsRegular() || modified.IsZero() || time.Since(modified).Abs() < tick {
		return ""
	}
	return fmt.Sprint(info.Size(), modified.UnixNano(), changeTime(info))
}

func sameState(a, b fs.FileInfo) bool { return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) }
