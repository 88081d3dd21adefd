package source

import (
	"bytes"
	"context"
	"errors"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/ods"
	"github.com/rowcall/rowcall/internal/read/xls"
	"github.com/rowcall/rowcall/internal/read/xlsx"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
	"github.com/rowcall/rowcall/tabular"
)

// readFile reads a file of any format into cells, and records in info what it found.
func readFile(ctx context.Context, content *origin.Content, opts *Options, meter *grid.Meter, info *tabular.Info) (*grid.Workbook, error) {
	data, err := content.Borrow(ctx, meter.Limits)
	if err == nil && (isZipped(data) || xls.Sniff(data)) {
		// A workbook's readers have goroutines of their own, and may wait for a password.
		data, err = content.ReadAll(ctx, meter.Limits)
	}
	if err != nil {
		return nil, err
	}
	f := &fileReader{opts: opts, meter: meter, info: info}
	book, err := f.read(ctx, data)
	if errors.Is(err, xls.ErrEncrypted) {
		if data, err = xls.Decrypt(ctx, data, func() (string, error) { return f.password(ctx) }); err == nil {
			book, err = f.read(ctx, data)
		}
	}
	return book, err
}

func isZipped(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

// fileReader chooses the reader for one file.
type fileReader struct {
	opts  *Options
	meter *grid.Meter
	info  *tabular.Info
}

func (f *fileReader) read(ctx context.Context, data []byte) (*grid.Workbook, error) {
	switch {
	case len(data) == 0:
		return nil, ErrEmpty
	case isZipped(data):
		return f.readZipped(ctx, data)
	case xls.Sniff(data):
		f.info.Format = "xls"
		return xls.Read(ctx, data, f.meter)
	}
	if err := refuseForeign(data); err != nil {
		return nil, err
	}
	return f.readText(ctx, data)
}

func (f *fileReader) readZipped(ctx context.Context, data []byte) (*grid.Workbook, error) {
	archive, err := xmlscan.OpenArchive(data, f.meter)
	switch {
	case err != nil:
		return nil, err
	case ods.Sniff(archive):
		f.info.Format = "ods"
		return ods.Read(ctx, archive)
	}
	f.info.Format = "xlsx"
	return xlsx.Read(ctx, archive)
}

// password asks the host for the workbook's password. It returns "" if there is none.
func (f *fileReader) password(ctx context.Context) (string, error) {
	if f.opts.Password == nil {
		return "", nil
	}
	return f.opts.Password(ctx)
}
