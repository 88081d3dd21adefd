package source

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// Origin is where a spreadsheet comes from. Making one reads nothing.
// Packages gsheets and onedrive make the remote ones.
type Origin opaque.Box[origin.Origin]

// File is the file at a path. Reading a missing one gives an error that wraps
// [fs.ErrNotExist].
func File(path string) *Origin {
	absolute, err := filepath.Abs(path)
	if err != nil {
		absolute = path
	}
	return opaque.Seal[Origin]((&origin.File{
		Name: filepath.Base(absolute),
		Open: func() (fs.File, error) { return os.Open(absolute) },
		Stat: func() (fs.FileInfo, error) { return os.Stat(absolute) },
	}).Origin(path, "file:"+absolute))
}

// FS is the named file of a file system, such as an embed.FS.
func FS(fsys fs.FS, name string) *Origin {
	if fsys == nil {
		return upload(name, -1, func() (io.ReadCloser, error) { return nil, errors.New("the file system is nil") })
	}
	return opaque.Seal[Origin]((&origin.File{
		Name: path.Base(name),
		Open: func() (fs.File, error) { return fsys.Open(name) },
		Stat: func() (fs.FileInfo, error) { return fs.Stat(fsys, name) },
	}).Origin(name, ""))
}

// Bytes is a file in memory, such as an upload. The name, like "orders.csv",
// names the source and a CSV's table. Do not change data afterwards.
func Bytes(name string, data []byte) *Origin {
	return upload(name, int64(len(data)), func() (io.ReadCloser, error) { return origin.InMemory(data), nil })
}

// Reader is a file that r gives, named as for [Bytes]. It can be read once.
// The caller closes r, which also ends a Read that was left blocked when a
// context ended.
func Reader(name string, r io.Reader) *Origin {
	var used atomic.Bool
	return upload(name, -1, func() (io.ReadCloser, error) {
		if r == nil {
			return nil, errors.New("the reader is nil")
		}
		if used.Swap(true) {
			return nil, errors.New("a Reader can be read only once; give the file again")
		}
		return io.NopCloser(r), nil
	})
}

// ErrUnchanged is what a [FetchFunc] returns for content that the source has.
var ErrUnchanged = origin.ErrUnchanged

// FetchFunc gets a file for [Func]. It returns the file's bytes, which the source
// closes, and a tag that changes whenever they do, such as an ETag. The tag may
// be empty. lastTag is that of the version that the source has, if any: if it is
// still right, the function may return [ErrUnchanged] instead.
//
// Its errors may wrap [ErrDenied], [ErrLink], [ErrUnavailable] or [ErrWithdrawn].
// It must be safe for concurrent use.
type FetchFunc func(ctx context.Context, lastTag string) (body io.ReadCloser, tag string, err error)

// Func is a remote file that a function fetches, such as one on S3 or behind
// HTTPS. It is refreshed and stored like a link.
//
// The address, such as "s3://reports/prices.csv", tells the file from all others,
// and must be the same after a restart. Its last element names the source, without
// any query string. No other part of it is shown or stored.
func Func(address string, fetch FetchFunc) *Origin {
	name, _, _ := strings.Cut(address, "?")
	name = baseName(name)
	fetchIfChanged := func(ctx context.Context, lastTag string) (*origin.Content, error) {
		if fetch == nil {
			return nil, errors.New("the function is nil")
		}
		body, tag, err := fetch(ctx, lastTag)
		switch {
		case errors.Is(err, ErrUnchanged) && lastTag == "":
			return nil, errors.New("the function returned ErrUnchanged although it was given no tag")
		case err != nil:
			return nil, err
		case body == nil:
			return nil, errors.New("the function returned neither a body nor an error")
		}
		return &origin.Content{Name: name, Body: body, Size: -1, Stamp: tag}, nil
	}
	return opaque.Seal[Origin](&origin.Origin{
		Name: name, Place: name, Address: "func:" + address, Remote: true, FetchIfChanged: fetchIfChanged,
		Fetch: func(ctx context.Context, _ *grid.Meter) (*origin.Content, error) { return fetchIfChanged(ctx, "") },
	})
}

// Stored is the version in Options.Store under Options.Key, which another
// [Source] put there. A replica follows its writer this way, and looks for a
// newer version once Options.MaxAge has passed. A restarted host gets an upload
// back this way.
//
// The version of a file or a link needs the read options that it was made with.
// An upload that is opened with other options is read again, and saved.
func Stored() *Origin {
	return opaque.Seal[Origin](&origin.Origin{
		Place:  "the stored version",
		Stored: true,
		Fetch: func(context.Context, *grid.Meter) (*origin.Content, error) {
			return nil, errors.New("only Open and Start can read it")
		},
	})
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func upload(name string, size int64, open func() (io.ReadCloser, error)) *Origin {
	name = baseName(name) // A browser may send the whole path, and models see the name.
	return opaque.Seal[Origin](&origin.Origin{
		Name:  name,
		Place: name,
		Fixed: true,
		Fetch: func(context.Context, *grid.Meter) (*origin.Content, error) {
			body, err := open()
			if err != nil {
				return nil, err
			}
			return &origin.Content{Name: name, Body: body, Size: size}, nil
		},
	})
}
