package xls

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

const compoundMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

// Sniff reports whether data is for [Read] to read or to refuse: a compound
// file, as an encrypted XLSX is too, or bare BIFF records.
func Sniff(data []byte) bool { return bytes.HasPrefix(data, []byte(compoundMagic)) || isBIFF(data) }

// isBIFF reports whether data starts with the BOF record of any BIFF version.
func isBIFF(data []byte) bool {
	if len(data) < 8 || data[0] != 0x09 || data[1] > 8 || data[1]%2 != 0 {
		return false
	}
	size, kind := u16(data, 2), u16(data, 6)
	return 4 <= size && size <= 20 && (kind == kindGlobals || kind == kindWorksheet || kind == kindChart || kind == kindMacros || kind == kindWorkspace)
}

// workbookStream returns the BIFF records that data holds.
func workbookStream(data []byte) ([]byte, error) {
	if isBIFF(data) {
		return data, nil
	}
	c, err := openContainer(data)
	if err != nil {
		return nil, err
	}
	return c.workbook()
}

// The streams of an encrypted XLSX workbook.
const (
	infoStream    = "encryptioninfo"
	packageStream = "encryptedpackage"
)

// container is a compound file, which holds named streams as a folder holds files.
type container struct {
	streams map[string]*mscfb.File // by name, in lower case
	size    int
}

func openContainer(data []byte) (*container, error) {
	guard := &guardedReader{data: bytes.NewReader(data), budget: directoryBudget}
	var compound *mscfb.Reader
	// mscfb panics on some damaged files.
	if parallel.Try(func() (err error) { compound, err = mscfb.New(guard); return err }) != nil {
		return nil, grid.Damaged("its container is incomplete or broken")
	}
	guard.budget = len(data)
	c := &container{streams: map[string]*mscfb.File{}, size: len(data)}
	for _, file := range compound.File {
		if len(file.Path) == 0 { // not part of an embedded object
			c.streams[strings.ToLower(file.Name)] = file
		}
	}
	return c, nil
}

func (c *container) has(name string) bool { return c.streams[name] != nil }

// workbook returns the container's BIFF records, or says what it holds instead.
func (c *container) workbook() ([]byte, error) {
	switch {
	case c.has(packageStream):
		return nil, ErrEncrypted
	case c.has("workbook"):
		return c.read("workbook")
	case c.has("book"):
		return c.read("book")
	case c.has("worddocument"):
		return nil, grid.NotAWorkbook("a Word document")
	case c.has("powerpoint document"):
		return nil, grid.NotAWorkbook("a PowerPoint presentation")
	}
	return nil, grid.NotAWorkbook("an Office file that holds no Excel workbook")
}

// read returns a stream that the container has.
func (c *container) read(name string) ([]byte, error) {
	file := c.streams[name]
	if file.Size < 0 || file.Size > int64(c.size) {
		return nil, grid.Damaged("it is shorter than its workbook")
	}
	const step = 16 << 10 // the time that mscfb takes for one read grows with the square of its length
	stream := make([]byte, file.Size)
	err := parallel.Try(func() (err error) {
		for at := 0; at < len(stream) && err == nil; at += step {
			_, err = io.ReadFull(file, stream[at:min(at+step, len(stream))])
		}
		return err
	})
	if err != nil {
		return nil, grid.Damaged("part of its workbook is missing")
	}
	return stream, nil
}

// directoryBudget lets mscfb read a directory of about 6,000 entries, where a
// workbook has a few. The memory that it needs grows with the square of their number.
const directoryBudget = 768 << 10

// guardedReader bounds how much mscfb reads, and so how much it keeps.
type guardedReader struct {
	data   *bytes.Reader
	budget int
}

func (g *guardedReader) ReadAt(p []byte, offset int64) (int, error) {
	if len(p) > 4 { // not a link in a chain, whose cycles mscfb finds
		if g.budget -= len(p); g.budget < 0 {
			return 0, errors.New("too many sectors")
		}
	}
	return g.data.ReadAt(p, offset)
}
