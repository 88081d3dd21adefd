package xls

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"

	"github.com/rowcall/rowcall/internal/read/grid"
)

const compoundMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

var errPassword = fmt.Errorf("%w; open it, remove the password or protection and save it again", grid.ErrPassword)

// Sniff reports whether data is for [Read] to read or to refuse: a compound
// file, as an encrypted XLSX is too, or bare BIFF records.
func Sniff(data []byte) bool { return bytes.HasPrefix(data, []byte(compoundMagic)) || isBIFF(data) }

// isBIFF reports whether data starts with the BOF record of any BIFF version.
func isBIFF(data []byte) bool {
	if len(data) < 8 || data[0] != 0x09 || data[1] > 8 || data[1]%2 != 0 {
		return false
	}
	size, kind := u16(data, 2), u16(data, 6)
	return 4 <= size && size <= 20 && (kind == 0x05 || kind == 0x10 || kind == 0x20 || kind == 0x40 || kind == 0x100)
}

// workbookStream returns the BIFF records that data holds.
func workbookStream(data []byte) (stream []byte, err error) {
	if isBIFF(data) {
		return data, nil
	}
	defer func() { // mscfb trusts the file more than we may
		if fault := recover(); fault != nil {
			stream, err = nil, damaged("its container is broken")
		}
	}()
	guard := &guardedReader{data: bytes.NewReader(data), budget: directoryBudget}
	compound, err := mscfb.New(guard)
	if err != nil {
		return nil, damaged("its container is incomplete or broken")
	}
	guard.budget = len(data)

	streams := map[string]*mscfb.File{}
	for _, file := range compound.File {
		if len(file.Path) == 0 { // not part of an embedded object
			streams[strings.ToLower(file.Name)] = file
		}
	}
	unsupported := func(what string) error {
		return fmt.Errorf("%w: the file is %s; copy its table into a spreadsheet and save that as XLSX or CSV", grid.ErrUnsupported, what)
	}
	switch {
	case streams["encryptedpackage"] != nil:
		return nil, errPassword
	case streams["workbook"] != nil:
		return readStream(streams["workbook"], len(data))
	case streams["book"] != nil:
		return readStream(streams["book"], len(data))
	case streams["worddocument"] != nil:
		return nil, unsupported("a Word document")
	case streams["powerpoint document"] != nil:
		return nil, unsupported("a PowerPoint presentation")
	}
	return nil, unsupported("an Office file that holds no Excel workbook")
}

func readStream(file *mscfb.File, fileSize int) ([]byte, error) {
	if file.Size > int64(fileSize) {
		return nil, damaged("it is shorter than its workbook")
	}
	const step = 16 << 10 // a read takes mscfb time in the square of its length
	stream := make([]byte, file.Size)
	for at := 0; at < len(stream); at += step {
		if _, err := io.ReadFull(file, stream[at:min(at+step, len(stream))]); err != nil {
			return nil, damaged("part of its workbook is missing")
		}
	}
	return stream, nil
}

// directoryBudget lets mscfb read a directory of about 6,000 entries, where a
// workbook has a few. Nested entries take it memory in the square of their number.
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

func damaged(fault string) error {
	return fmt.Errorf("%w: %s; download or save it again", grid.ErrDamaged, fault)
}
