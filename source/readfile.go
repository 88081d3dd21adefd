package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/rowcall/rowcall/internal/bulk"
	"github.com/rowcall/rowcall/internal/grid"
	"github.com/rowcall/rowcall/internal/origin"
	"github.com/rowcall/rowcall/internal/xls"
	"github.com/rowcall/rowcall/internal/xlsx"
	"github.com/rowcall/rowcall/tabular"
)

// sniffBytes is how much of a file decides its format.
const sniffBytes = 1024

// readFile reads a file of any format into cells, and says in info what it found.
func readFile(ctx context.Context, content *origin.Content, opts *Options, meter *grid.Meter, info *tabular.Info) (*grid.Workbook, error) {
	defer func() { _ = content.Body.Close() }()
	if err := meter.CheckInput(content.Size); err != nil {
		return nil, err
	}
	in := &input{ctx: ctx, body: content.Body, size: content.Size, limits: meter.Limits}
	if in.size < 0 {
		data, _ := io.ReadAll(in) // the input keeps its error
		if in.err != nil {
			return nil, in.err
		}
		in = &input{ctx: ctx, body: bytes.NewReader(data), size: int64(len(data)), limits: meter.Limits}
	}
	body := bufio.NewReaderSize(in, sniffBytes)
	head, _ := body.Peek(sniffBytes)
	var readBook func(context.Context, []byte, *grid.Meter) (*grid.Workbook, error)
	switch {
	case in.err != nil:
		return nil, in.err
	case len(head) == 0:
		return nil, ErrEmpty
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("PK\x05\x06")):
		info.Format, readBook = "xlsx", xlsx.Read
	case xls.Sniff(head):
		info.Format, readBook = "xls", xls.Read
	default:
		if err := refuseForeign(head); err != nil {
			return nil, err
		}
		text, err := decode(body, in, opts.Encoding, info)
		if err != nil {
			return nil, err
		}
		return readText(ctx, text, opts.Dialect, meter, info)
	}
	data := make([]byte, in.size)
	_, _ = io.ReadFull(body, data)
	if err := in.finish(); err != nil {
		return nil, err
	}
	return readBook(ctx, data, meter)
}

// input is a file's bytes within the limit and the context. It keeps the first
// failure, so that none can pass for the end of the file.
type input struct {
	ctx    context.Context
	body   io.Reader
	size   int64 // -1 if unknown
	limits grid.Limits
	read   int64
	err    error
}

func (in *input) Read(p []byte) (int, error) {
	const longestRead = 1 << 22
	if in.err == nil {
		in.err = in.ctx.Err()
	}
	if in.err != nil {
		return 0, in.err
	}
	if in.read <= sniffBytes && in.size > 0 {
		bulk.WillFill(p)
	}
	n, err := in.body.Read(p[:min(len(p), longestRead)])
	in.read += int64(n)
	if in.err = in.limits.CheckInput(in.read); in.err == nil && !errors.Is(err, io.EOF) {
		in.err = err
	}
	return n, err
}

// finish reports whether exactly the whole file was read.
func (in *input) finish() error {
	_, _ = in.Read(make([]byte, 1))
	if in.err == nil && in.read != in.size {
		return fmt.Errorf("%w: it did not have the %d bytes that it said; save or download it again", ErrDamaged, in.size)
	}
	return in.err
}
