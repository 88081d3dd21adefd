package xmlscan

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"maps"
	"math"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zip"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// Archive is a zip file that is being read. It is safe for concurrent use.
type Archive struct {
	Meter *grid.Meter
	// Total is how many inflated bytes count as the whole of the progress. While
	// it is zero, no progress is reported.
	Total int64
	// InlineUpTo is a size up to which a part is not inflated ahead on another
	// goroutine. A reader sets it while other parts keep every core busy.
	InlineUpTo uint64
	// CountCells, if not nil, counts the cells in a piece of a part. A very large
	// part is then checked against the limits before it is scanned.
	CountCells func(piece []byte) int64

	parts map[string]*zip.File // by PartKey

	buffers  sync.Pool // of *[chunkSize]byte
	admitted atomic.Int64
	done     atomic.Int64
}

// OpenArchive reads the directory of the zip file in data.
func OpenArchive(data []byte, meter *grid.Meter) (*Archive, error) {
	if len(data) == 0 {
		return nil, grid.ErrEmpty
	}
	if err := meter.CheckInput(int64(len(data))); err != nil {
		return nil, err
	}
	reader, _ := zip.NewReader(bytes.NewReader(data), int64(len(data))) // an unsafe path also gives an error, but no path is used here
	if reader == nil {
		return nil, grid.Damaged("its zip directory is missing or incomplete")
	}
	a := &Archive{Meter: meter, parts: make(map[string]*zip.File, len(reader.File))}
	a.buffers.New = func() any { return new([chunkSize]byte) }
	for _, file := range reader.File {
		a.parts[PartKey(file.Name)] = file
	}
	return a, nil
}

// PartKey normalizes a part's name, since programs differ in letter case and slashes.
func PartKey(name string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), "/")
}

// Part returns the part of that name, or nil.
func (a *Archive) Part(name string) *zip.File { return a.parts[PartKey(name)] }

// Names returns the name of every part, as [PartKey] spells it.
func (a *Archive) Names() iter.Seq[string] { return maps.Keys(a.parts) }

// Admit counts a part against the limit on inflated bytes. It trusts the size
// that the part states, because the zip reader fails as soon as it reads more.
func (a *Archive) Admit(part *zip.File) error {
	size := int64(min(part.UncompressedSize64, math.MaxInt64/2))
	return a.Meter.CheckInflated(max(size, a.admitted.Add(size)))
}

// Parse admits a part and scans it. It does nothing if the part is nil.
func (a *Archive) Parse(ctx context.Context, part *zip.File, read func(*Scanner) error) error {
	if part == nil {
		return nil
	}
	if err := a.Admit(part); err != nil {
		return err
	}
	return a.Scan(ctx, part, read)
}

// Scan calls read with a scanner at the root element of an admitted part, and
// then checks that the part is whole.
func (a *Archive) Scan(ctx context.Context, part *zip.File, read func(*Scanner) error) error {
	stream, err := a.open(ctx, part)
	if err != nil {
		return err
	}
	defer stream.close()
	return (&Scanner{Limits: a.Meter.Limits, nextChunk: stream.next, subject: subject(part)}).run(read)
}

// advance reports that n more bytes are scanned.
func (a *Archive) advance(n int) {
	if a.Total > 0 {
		a.Meter.Report(min(a.done.Add(int64(n)), a.Total), a.Total)
	}
}

// subject is what an error calls a part.
func subject(part *zip.File) string { return fmt.Sprintf("its part %q", part.Name) }
