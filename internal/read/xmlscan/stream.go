package xmlscan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zip"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

const (
	chunkSize   = 1 << 17
	chunksAhead = 8
	// smallChunkSize is for a part that is not inflated ahead. It stays in the
	// processor's cache, and spares a small file most of its page faults.
	smallChunkSize = 1 << 13
	// maxEscape is the most bytes that XML spends on a byte of text, as in &#x00000D;.
	maxEscape = 10
)

// stream inflates a part into chunks that each end just before a '<', so that
// no tag and no run of text lies in two chunks. A large part is inflated ahead, on
// another goroutine.
type stream struct {
	archive *Archive
	part    *zip.File
	ctx     context.Context

	inflater io.ReadCloser
	reader   io.Reader // the inflater's bytes as UTF-8
	tail     []byte    // what followed the last chunk
	err      error     // why no chunk follows; io.EOF at the end

	ahead chan []byte // nil for a part that is not inflated ahead
	stop  chan struct{}
	chunk []byte // the chunk that next returned last
}

func (a *Archive) open(ctx context.Context, part *zip.File) (*stream, error) {
	if part.Flags&1 != 0 {
		return nil, fmt.Errorf("%w; save a copy without the password", grid.ErrPassword)
	}
	if err := a.verify(ctx, part); err != nil {
		return nil, err
	}
	inflater, err := part.Open()
	if err != nil {
		return nil, inflateError(part, err)
	}
	s := &stream{archive: a, part: part, ctx: ctx, inflater: inflater}
	if part.UncompressedSize64 > max(2*chunkSize, a.InlineUpTo) {
		s.ahead, s.stop = make(chan []byte, chunksAhead), make(chan struct{})
		go s.runAhead()
	} else {
		s.chunk = make([]byte, 0, min(part.UncompressedSize64+1, smallChunkSize)) // one byte more, so that a read reaches the end
	}
	return s, nil
}

// verify makes a first pass over a part that is huge, or that is large and
// compressed far better than real cells are. If the part is longer than it says,
// or has too many cells, it is refused before it has cost any memory.
func (a *Archive) verify(ctx context.Context, part *zip.File) error {
	if size := part.UncompressedSize64; a.CountCells == nil || size < 1<<26 || size < 1<<30 && size/32 < part.CompressedSize64 {
		return nil
	}
	inflater, err := part.Open()
	if err != nil {
		return inflateError(part, err)
	}
	defer func() { _ = inflater.Close() }()
	var values int64
	for buffer := make([]byte, chunkSize); err == nil && ctx.Err() == nil; {
		var n int
		n, err = inflater.Read(buffer)
		if values += a.CountCells(buffer[:n]); values > a.Meter.Cells {
			return a.Meter.CheckCells(values)
		}
	}
	if err == nil || errors.Is(err, io.EOF) {
		return ctx.Err()
	}
	return inflateError(part, err)
}

func inflateError(part *zip.File, err error) error {
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return fmt.Errorf("%w: the workbook is zipped by a method that is not read; open it and save it again as XLSX", grid.ErrUnsupported)
	case errors.Is(err, zip.ErrFormat):
		return grid.Damaged("%s has a broken header, or inflates to more than its stated size", subject(part))
	}
	return grid.Damaged("%s does not inflate (%v)", subject(part), err)
}

func (s *stream) runAhead() {
	defer close(s.ahead)
	defer parallel.Recover(&s.err)
	for s.err == nil {
		select {
		case s.ahead <- s.inflate(s.archive.buffers.Get().(*[chunkSize]byte)[:]):
		case <-s.stop:
			return
		}
	}
}

// next returns the next chunk, which is valid until the next call. At the end of
// the part it returns io.EOF.
func (s *stream) next() ([]byte, error) {
	s.archive.advance(len(s.chunk))
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	var ok bool
	if s.ahead != nil {
		s.release()
		s.chunk, ok = <-s.ahead
	} else if ok = s.err == nil; ok {
		s.chunk = s.inflate(s.chunk)
	}
	if !ok {
		return nil, s.err
	}
	return s.chunk, nil
}

func (s *stream) release() {
	if cap(s.chunk) == chunkSize {
		s.archive.buffers.Put((*[chunkSize]byte)(s.chunk[:chunkSize]))
	}
	s.chunk = nil
}

func (s *stream) close() {
	if s.ahead != nil {
		close(s.stop)
		for range s.ahead { // waits for the goroutine to end
		}
	}
	s.release()
	_ = s.inflater.Close() // reading has reported any error
}

// inflate makes the next chunk, in the memory of the one given if that is large
// enough. After a failure, the chunk is empty.
func (s *stream) inflate(chunk []byte) []byte {
	chunk = append(chunk[:0], s.tail...)
	for {
		if chunk = s.fill(chunk); errors.Is(s.err, io.EOF) {
			return chunk
		} else if s.err != nil {
			return nil
		}
		if cut := bytes.LastIndexByte(chunk, '<'); cut > 0 {
			s.tail = append(s.tail[:0], chunk[cut:]...)
			return chunk[:cut]
		}
		if len(chunk) > chunkSize {
			if s.err = s.archive.Meter.CheckCell(len(chunk) / maxEscape); s.err != nil {
				return nil
			}
		}
		chunk = append(make([]byte, 0, 2*len(chunk)), chunk...)
	}
}

// fill reads until chunk is full or s.err is set.
func (s *stream) fill(chunk []byte) []byte {
	if s.reader == nil {
		s.reader = asUTF8(s.inflater)
	}
	for len(chunk) < cap(chunk) && s.err == nil {
		var n int
		n, s.err = s.reader.Read(chunk[len(chunk):cap(chunk)])
		chunk = chunk[:len(chunk)+n]
	}
	if s.err != nil && !errors.Is(s.err, io.EOF) {
		s.err = inflateError(s.part, s.err)
	}
	return chunk
}

// asUTF8 decodes a part that starts with a UTF-16 byte order mark, or declares a legacy encoding.
func asUTF8(r io.Reader) io.Reader {
	head := make([]byte, 64)
	n, _ := io.ReadFull(r, head) // the zip reader repeats its error
	r = io.MultiReader(bytes.NewReader(head[:n]), r)
	if Has(head, 0, "\xff\xfe") || Has(head, 0, "\xfe\xff") {
		return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	}
	declaration, _, _ := bytes.Cut(head, []byte(">"))
	if attributes, ok := bytes.CutPrefix(declaration, []byte("<?xml")); ok {
		label := strings.ToLower(string(findAttribute(attributes, "encoding")))
		if strings.HasPrefix(label, "utf") || label == "us-ascii" {
			return r
		}
		if charset, _ := ianaindex.IANA.Encoding(label); charset != nil {
			return charset.NewDecoder().Reader(r)
		}
	}
	return r
}
