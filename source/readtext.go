package source

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strconv"
	"strings"
	"unsafe"

	"github.com/rowcall/rowcall/internal/read/csv"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/ods"
	"github.com/rowcall/rowcall/internal/read/textenc"
	"github.com/rowcall/rowcall/internal/read/webpage"
	"github.com/rowcall/rowcall/internal/read/xmlss"
	"github.com/rowcall/rowcall/internal/shape/warn"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular"
)

// readText reads a file in one of the formats that are text. A sheet that has
// no name of its own is named after the file.
func (f *fileReader) readText(ctx context.Context, data []byte) (*grid.Workbook, error) {
	decoder := &textenc.Decoder{Given: f.opts.Encoding, Locale: f.opts.Locale}
	book, err := f.decodeAndRead(ctx, data, decoder)
	if err != nil {
		return nil, err
	}
	for _, sheet := range book.Sheets {
		sheet.Name = cmp.Or(sheet.Name, f.sheetName())
	}
	if f.info.Encoding = decoder.Name; decoder.Guessed {
		if word := textenc.SampleWord(book); word != "" {
			f.info.Warnings = append(f.info.Warnings, tabular.Warning{Code: tabular.WarnGuessedEncoding, Message: fmt.Sprintf(
				"The file's encoding was guessed to be %s, which gives words such as %s. If that looks wrong, so is all text outside ASCII: "+
					"save the file as CSV UTF-8, or set Options.Locale or Options.Encoding.", decoder.Name, suggest.Quote(word))})
		}
	}
	return book, nil
}

func (f *fileReader) sheetName() string {
	return cmp.Or(strings.TrimSuffix(f.info.Name, path.Ext(f.info.Name)), f.info.Name, "Sheet1")
}

func (f *fileReader) decodeAndRead(ctx context.Context, data []byte, decoder *textenc.Decoder) (*grid.Workbook, error) {
	if webpage.SniffArchive(data) { // each of its parts has an encoding of its own
		f.info.Format = "mhtml"
		return webpage.ReadArchive(ctx, data, decoder, f.meter)
	}
	text, err := decoder.Decode(data, textenc.Declared(data))
	switch {
	case err != nil:
		return nil, err
	case xmlss.Sniff(text):
		f.info.Format = "xmlss"
		return xmlss.Read(ctx, text, f.meter)
	case ods.SniffFlat(text):
		f.info.Format = "ods"
		return ods.ReadFlat(ctx, text, f.meter)
	case webpage.Sniff(text):
		f.info.Format = "html"
		return webpage.Read(ctx, text, f.meter)
	}
	f.info.Format = "csv"
	return f.readCSV(ctx, unsafe.String(unsafe.SliceData(text), len(text)))
}

// readCSV reads delimited text as one sheet.
func (f *fileReader) readCSV(ctx context.Context, text string) (*grid.Workbook, error) {
	if err := refuseForeignText(text); err != nil {
		return nil, err
	}
	d := f.opts.Dialect
	file, err := csv.Read(ctx, text, csv.Dialect{Separator: byte(d.Separator), Quote: byte(d.Quote), Escape: byte(d.Escape)}, f.meter)
	if err != nil {
		return nil, err
	}
	if len(file.Sheet.Batches) == 0 {
		return nil, fmt.Errorf("%w: it has only blank lines", ErrEmpty)
	}
	f.info.Separator = file.Separator
	var repaired warn.Places
	for _, row := range file.Repaired {
		repaired.Add(row, func() string { return "A" + strconv.Itoa(row) })
	}
	if repaired.Count > 0 {
		f.info.Warnings = append(f.info.Warnings, repaired.Warning(tabular.WarnStrayQuote, f.sheetName(), "",
			"A quote has no partner in "+repaired.InRows()+", and was kept as a part of its cell."))
	}
	return &grid.Workbook{Sheets: []*grid.Sheet{file.Sheet}}, nil
}
