package webpage

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"path"
	"regexp"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/textenc"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// archiveStart matches the headers of a MIME message, up to the one that gives its version.
var archiveStart = regexp.MustCompile(`(?i)^(?:[\w-]+:.*\n(?:[ \t].*\n)*)*mime-version:[ \t]*1\.0`)

// SniffArchive reports whether data is a web archive, for [ReadArchive] to read or to refuse.
func SniffArchive(data []byte) bool {
	head := bytes.TrimLeft(data[:min(len(data), sniffBytes)], "\ufeff"+whiteSpace)
	firstLine, _, _ := bytes.Cut(head, []byte("\n"))
	return bytes.Contains(firstLine, []byte(":")) && archiveStart.Match(head)
}

var errArchive = fmt.Errorf("%w: it is a web archive (MHTML) that ends early or is malformed; export or download it again", grid.ErrDamaged)

// ReadArchive returns the sheets of a web archive: those that Excel lists in
// its first page, or else every page that has a table of data. An error is
// ctx's, or wraps one of grid's.
func ReadArchive(ctx context.Context, data []byte, decoder *textenc.Decoder, meter *grid.Meter) (*grid.Workbook, error) {
	a := &archive{decoder: decoder, meter: meter, styles: stylesheet{}}
	// Package multipart needs every line to end in the same way.
	data = bytes.ReplaceAll(bytes.TrimLeft(data, "\ufeff"+whiteSpace), []byte("\r\n"), []byte("\n"))
	if err := a.unpack(ctx, data); err != nil {
		return nil, err
	}
	workbook := &grid.Workbook{}
	for i, part := range a.pages {
		p, err := parse(ctx, part.text, a.styles, meter)
		if err != nil {
			return nil, err
		}
		if i == 0 && p.excel.listsPages() {
			return a.readListed(ctx, p.excel)
		}
		if p.keepData() {
			sheet, err := p.sheet(ctx)
			if err != nil {
				return nil, err
			}
			workbook.Sheets = append(workbook.Sheets, sheet)
		}
	}
	if len(workbook.Sheets) == 0 {
		return nil, errNoData
	}
	return workbook, nil
}

// archive is the pages and style sheets of a web archive, as UTF-8.
type archive struct {
	decoder *textenc.Decoder
	meter   *grid.Meter
	pages   []archivedPage
	styles  stylesheet
}

type archivedPage struct {
	name, id string // the last part of its address, and its Content-ID
	text     []byte
}

// readListed reads the sheets that Excel lists.
func (a *archive) readListed(ctx context.Context, book excelInfo) (*grid.Workbook, error) {
	texts := map[string][]byte{}
	for _, part := range a.pages[1:] {
		texts[part.name], texts["cid:"+part.id] = part.text, part.text
	}
	workbook := &grid.Workbook{}
	for _, tab := range book.tabs {
		key := fileName(tab.source)
		text, found := texts[key]
		if !found {
			return nil, fmt.Errorf("%w: the sheet %q is missing; export or download it again", grid.ErrDamaged, tab.name)
		}
		delete(texts, key) // so that no page is read many times
		p, err := parse(ctx, text, a.styles, a.meter)
		if err != nil {
			return nil, err
		}
		sheet := &grid.Sheet{Hidden: true}
		if !tab.hidden && !p.excel.hidden {
			if sheet, err = p.sheet(ctx); err != nil {
				return nil, err
			}
		}
		sheet.Name, sheet.Epoch = tab.name, book.epoch
		workbook.Sheets = append(workbook.Sheets, sheet)
	}
	return workbook, nil
}

func fileName(address string) string { return path.Base(strings.ReplaceAll(address, `\`, "/")) }

func (a *archive) unpack(ctx context.Context, data []byte) error {
	message, err := mail.ReadMessage(bytes.NewReader(data))
	if err != nil {
		return errArchive
	}
	kind, parameters, _ := mime.ParseMediaType(message.Header.Get("Content-Type"))
	if !strings.HasPrefix(kind, "multipart/") {
		return a.add(textproto.MIMEHeader(message.Header), message.Body)
	}
	if !bytes.Contains(data, []byte("--"+parameters["boundary"]+"--")) { // package multipart misses some cuts
		return errArchive
	}
	for parts := multipart.NewReader(message.Body, parameters["boundary"]); ctx.Err() == nil; {
		part, err := parts.NextRawPart()
		if err == io.EOF { // one that is wrapped means that a part was cut off
			return nil
		}
		if err != nil || len(a.pages) > xmlscan.MaxSheets {
			return errArchive
		}
		if err := a.add(part.Header, part); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// add keeps a part if it is a page or a style sheet.
func (a *archive) add(header textproto.MIMEHeader, body io.Reader) error {
	kind, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	if kind != "text/html" && kind != "text/css" {
		return nil
	}
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	}
	data, err := io.ReadAll(body)
	if err != nil {
		return errArchive
	}
	text, err := a.decoder.Decode(data, cmp.Or(parameters["charset"], textenc.Declared(data)))
	if err != nil {
		return err
	}
	if kind == "text/css" {
		a.styles.read(string(text))
	} else {
		a.pages = append(a.pages, archivedPage{fileName(header.Get("Content-Location")), strings.Trim(header.Get("Content-ID"), "<>"), text})
	}
	return nil
}
