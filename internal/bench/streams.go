package main

import (
	"bufio"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"os"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"
)

// streamed is what a reader that neither types nor keeps cells saw of them.
type streamed []tableDigest

func (streamed) kept(context.Context) (int64, error) { return 0, nil }

func (s streamed) digests(context.Context) ([]tableDigest, error) { return s, nil }

func splitCSV(_ context.Context, job loadJob) (loaded, error) {
	file, err := os.Open(job.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	r := csv.NewReader(bufio.NewReaderSize(file, 1<<16))
	r.ReuseRecord = true
	if job.European {
		r.Comma = ';'
	}
	var seen tableDigest
	for {
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return streamed{seen}, nil
		} else if err != nil {
			return nil, err
		}
		seen.addRecord(record)
	}
}

// iterateExcelize takes raw values, which is faster than having them formatted.
func iterateExcelize(_ context.Context, job loadJob) (loaded, error) {
	// With this limit no part goes to a temporary file.
	book, err := excelize.OpenFile(job.Path, excelize.Options{UnzipXMLSizeLimit: 1 << 30})
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()
	seen := make(streamed, book.SheetCount)
	for i, sheet := range book.GetSheetList() {
		rows, err := book.Rows(sheet)
		if err != nil {
			return nil, err
		}
		for rows.Next() {
			record, err := rows.Columns(excelize.Options{RawCellValue: true})
			if err != nil {
				return nil, err
			}
			seen[i].addRecord(record)
		}
		if err := errors.Join(rows.Error(), rows.Close()); err != nil {
			return nil, err
		}
	}
	return seen, nil
}

// inflate unpacks a workbook on one core, and reads none of it.
func inflate(_ context.Context, job loadJob) (loaded, error) {
	archive, err := zip.OpenReader(job.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = archive.Close() }()
	for _, file := range archive.File {
		part, err := file.Open()
		if err != nil {
			return nil, err
		}
		_, err = io.Copy(io.Discard, part)
		if err := errors.Join(err, part.Close()); err != nil {
			return nil, err
		}
	}
	return streamed{}, nil
}
