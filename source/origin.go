package source

import (
	"bytes"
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
		return upload(name, -1, func() (io.Reader, error) { return nil, errors.New("the file system is nil") })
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
	return upload(name, int64(len(data)), func() (io.Reader, error) { return bytes.NewReader(data), nil })
}

// Reader is a file that r gives, named as for [Bytes]. It can be read once.
// The caller closes r. A Read that blocks holds up cancellation and
// [Source.Close] until it returns, so give a network stream a deadline.
func Reader(name string, r io.Reader) *Origin {
	var used atomic.Bool
	return upload(name, -1, func() (io.Reader, error) {
		if r == nil {
			return nil, errors.New("the reader is nil")
		}
		if used.Swap(true) {
			return nil, errors.New("a Reader can be read only once; give the file again")
		}
		return r, nil
	})
}

// Stored is the version in Options.Store under Options.Key, which another
// [Source] put there. Open it with that source's read options.
//
// A replica follows its writer this way: it looks for a newer version once
// Options.MaxAge has passed, and never writes. A restarted host gets an upload
// back this way, and becomes its writer with the next [Source.Replace].
func Stored() *Origin {
	return opaque.Seal[Origin](&origin.Origin{
		Place:  "the stored version",
		Stored: true,
		Fetch: func(context.Context, *grid.Meter) (*origin.Content, error) {
			return nil, errors.New("only Open and Start can read it")
		},
	})
}

func upload(name string, size int64, open func() (io.Reader, error)) *Origin {
	// A browser may send the whole path, and models see the name.
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	return opaque.Seal[Origin](&origin.Origin{
		Name:  name,
		Place: name,
		Fixed: true,
		Fetch: func(context.Context, *grid.Meter) (*origin.Content, error) {
			r, err := open()
			if err != nil {
				return nil, err
			}
			return &origin.Content{Name: name, Body: io.NopCloser(r), Size: size}, nil
		},
	})
}
