package xlsx

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zip"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// archive is the zip file of one read. It is safe for concurrent use.
type archive struct {
	meter *grid.Meter
	parts map[string]*zip.File // by partKey

	buffers  sync.Pool // of *[chunkSize]byte
	admitted atomic.Int64
	done     atomic.Int64
	total    int64 // of the bytes that count as progress
}

func openArchive(data []byte, meter *grid.Meter) (*archive, error) {
	if len(data) == 0 {
		return nil, grid.ErrEmpty
	}
	if err := meter.CheckInput(int64(len(data))); err != nil {
		return nil, err
	}
	reader, _ := zip.NewReader(bytes.NewReader(data), int64(len(data))) // an unsafe path is an error too, but no path is used
	if reader == nil {
		return nil, fmt.Errorf("%w: its zip directory is missing or incomplete; download or save it again", grid.ErrDamaged)
	}
	a := &archive{meter: meter, parts: make(map[string]*zip.File, len(reader.File))}
	a.buffers.New = func() any { return new([chunkSize]byte) }
	for _, file := range reader.File {
		a.parts[partKey(file.Name)] = file
	}
	return a, nil
}

// partKey spells a part's name in one way, as writers differ in case and slashes.
func partKey(name string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), "/")
}

// part returns the part of that name, or nil.
func (a *archive) part(name string) *zip.File { return a.parts[partKey(name)] }

// admit counts a part that is to be read against the limit. The size that the
// part claims will do, because the zip reader fails as soon as it passes that.
func (a *archive) admit(part *zip.File) error {
	size := int64(min(part.UncompressedSize64, math.MaxInt64/2))
	return a.meter.CheckInflated(max(size, a.admitted.Add(size)))
}

// parse admits a part and scans it. A nil part is passed over.
func (a *archive) parse(ctx context.Context, part *zip.File, read func(*scanner) error) error {
	if part == nil {
		return nil
	}
	if err := a.admit(part); err != nil {
		return err
	}
	return a.scan(ctx, part, read)
}

// scan calls read with a scanner at the root element of an admitted part, and
// then checks that the part is whole.
func (a *archive) scan(ctx context.Context, part *zip.File, read func(*scanner) error) error {
	stream, err := a.open(ctx, part)
	if err != nil {
		return err
	}
	defer stream.close()
	s := &scanner{stream: stream, limits: a.meter.Limits}
	if !s.next() {
		s.fail(damaged(part, "is empty"))
	} else if err := read(s); err != nil {
		s.fail(err)
	}
	return s.finish()
}

// advance reports that n more bytes are scanned.
func (a *archive) advance(n int) {
	if a.total > 0 {
		a.meter.Report(min(a.done.Add(int64(n)), a.total), a.total)
	}
}

func damaged(part *zip.File, fault string) error {
	return fmt.Errorf("%w: its part %q %s; download or save it again", grid.ErrDamaged, part.Name, fault)
}

// foreign explains a zip file that holds no XLSX workbook. The main part is
// the one that its relationships name, or nil.
func (a *archive) foreign(main *zip.File) error {
	refuse := func(what, cure string) error {
		return fmt.Errorf("%w: the file is %s; %s", grid.ErrUnsupported, what, cure)
	}
	const copyTable = "copy its table into a spreadsheet and save that as XLSX or CSV"
	switch {
	case main != nil && strings.HasSuffix(partKey(main.Name), ".bin"), a.part("xl/workbook.bin") != nil:
		return refuse("an Excel binary workbook (XLSB)", "save it as XLSX or CSV")
	case a.part("content.xml") != nil:
		return refuse("an OpenDocument file (such as ODS)", "save it as XLSX or CSV")
	case a.holds("word/"):
		return refuse("a Word document", copyTable)
	case a.holds("ppt/"):
		return refuse("a PowerPoint presentation", copyTable)
	case a.holds("xl/"):
		return fmt.Errorf("%w: its list of sheets is missing; download or save it again", grid.ErrDamaged)
	}
	for name := range a.parts {
		if strings.HasSuffix(name, ".iwa") || strings.HasSuffix("/"+name, "/index.zip") {
			return refuse("an Apple Numbers (or Pages or Keynote) document", "export it as XLSX or CSV")
		}
	}
	return refuse("a zip archive, not a workbook", "unpack it and give the XLSX or CSV file inside")
}

func (a *archive) holds(folder string) bool {
	for name := range a.parts {
		if strings.HasPrefix(name, folder) {
			return true
		}
	}
	return false
}
