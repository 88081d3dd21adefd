package source

import (
	"bufio"
	"bytes"
	"context"
	"io"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xls"
	"github.com/rowcall/rowcall/internal/read/xlsx"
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
