package source

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/kpym/utf8reader"
	"golang.org/x/net/html/charset"

	"github.com/rowcall/rowcall/internal/read/csv"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/shape/warn"
	"github.com/rowcall/rowcall/tabular"
)

// trustedEncodings are the guesses that hold even for a file of a few rows.
var trustedEncodings = []string{"utf-8", "utf-16le", "utf-16be", "windows-1252"}

// decode returns all that body, which reads in, holds as UTF-8.
func decode(body io.Reader, in *input, encoding string, info *tabular.Info) (string, error) {
	var data []byte
	var err error
	given := encoding != ""
	if given {
		if body, err = charset.NewReaderLabel(encoding, body); err == nil {
			data, err = io.ReadAll(body)
		}
	} else {
		r := utf8reader.New(body, utf8reader.WithPeekSize(int(in.size)))
		data, err = r.Peek()
		encoding = r.Encoding()
	}
	if err = cmp.Or(in.finish(), err); err != nil {
		return "", err
	}
	if _, info.Encoding = charset.Lookup(encoding); info.Encoding == "" {
		return "", fmt.Errorf("%w: its text is in no encoding that can be told; save it as CSV UTF-8, or set Options.Encoding", ErrUnsupported)
	}
	if !given && !slices.Contains(trustedEncodings, info.Encoding) {
		info.Warnings = append(info.Warnings, tabular.Warning{Code: tabular.WarnGuessedEncoding,
			Message: "The text was read as " + info.Encoding + ", which is a guess. If it looks wrong, save the file as CSV UTF-8, or set Options.Encoding."})
	}
	return strings.TrimPrefix(unsafe.String(unsafe.SliceData(data), len(data)), "\ufeff"), nil
}

// readText reads delimited text as one sheet, named after the file.
func readText(ctx context.Context, text string, d Dialect, meter *grid.Meter, info *tabular.Info) (*grid.Workbook, error) {
	if err := refuseForeignText(text[:min(len(text), sniffBytes)]); err != nil {
		return nil, err
	}
	if r, size := utf8.DecodeLastRuneInString(text); r == utf8.RuneError && size == 1 {
		return nil, fmt.Errorf("%w: it ends inside a character; download it again or, if it is not UTF-8, set Options.Encoding", ErrDamaged)
	}
	file, err := csv.Read(ctx, text, csv.Dialect{Separator: byte(d.Separator), Quote: byte(d.Quote), Escape: byte(d.Escape)}, meter)
	if err != nil {
		return nil, err
	}
	if len(file.Sheet.Batches) == 0 {
		return nil, fmt.Errorf("%w: it has only blank lines", ErrEmpty)
	}
	info.Format, info.Separator = "csv", file.Separator
	file.Sheet.Name = cmp.Or(strings.TrimSuffix(info.Name, path.Ext(info.Name)), info.Name, "Sheet1")
	var repaired warn.Places
	for _, row := range file.Repaired {
		repaired.Add(row, func() string { return "A" + strconv.Itoa(row) })
	}
	if repaired.Count > 0 {
		info.Warnings = append(info.Warnings, repaired.Warning(tabular.WarnStrayQuote, file.Sheet.Name, "",
			"A quote has no partner in "+repaired.InRows()+", and was kept as a part of its cell."))
	}
	return &grid.Workbook{Sheets: []*grid.Sheet{file.Sheet}}, nil
}
