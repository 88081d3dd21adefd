// Package csv reads delimited text into a grid. It finds the dialect from the
// data, and a stray quote costs at most its own cell.
package csv

import (
	"context"
	"strings"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// File is a text file's cells and how they were written.
type File struct {
	Sheet *grid.Sheet
	// Separator is empty for a file of one column.
	Separator string
	// Repaired lists the rows whose quotes did not pair up.
	Repaired []int
}

// Read splits UTF-8 text into cells, which refer to text and are not copies.
func Read(ctx context.Context, text string, given Dialect, meter *grid.Meter) (*File, error) {
	text = strings.TrimRight(text, "\x00\x1a") // padding, and the end-of-file mark of DOS
	if (given == Dialect{} || given == Dialect{Separator: '|'}) && isBoxed(text) {
		return readBoxed(ctx, text, meter)
	}
	declared, start := cutSeparatorLine(text)
	if given.Separator == 0 {
		given.Separator = declared
	}
	found := detect(text, start, given)
	blank := scanner{text: text, dialect: found.dialect, shape: found.shape(), limits: meter.Limits}
	blank.arena = newArena(blank)

	// Each chunk guesses where its first record starts. A chunk is read again
	// below if the chunk before it turns out to end somewhere else.
	chunks := make([]chunk, (len(text)-start)/chunkBytes+1)
	var done, cells atomic.Int64
	err := parallel.Do(ctx, len(chunks), func(i int) error {
		c := chunk{start: start, stop: min(start+(i+1)*chunkBytes, len(text))}
		if i > 0 {
			c.start = found.dialect.guessRecordStart(text, start+i*chunkBytes)
		}
		c.read(blank)
		chunks[i] = c
		meter.Report(done.Add(1), int64(len(chunks)))
		if i == 0 && c.err != nil { // a later chunk's error may come of a wrong guess
			return c.err
		}
		return meter.CheckCells(cells.Add(int64(c.cells)))
	})
	if err != nil {
		return nil, err
	}

	file := &File{Sheet: &grid.Sheet{Separator: found.separator()}}
	if found.dialect.Separator != noSeparator {
		file.Separator = string(found.dialect.Separator)
	}
	records := 0
	for _, c := range chunks {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if c.start != start {
			c = chunk{start: start, stop: c.stop}
			c.read(blank)
		}
		if c.err == nil {
			c.err = meter.AddCells(c.cells)
		}
		if c.err != nil {
			return nil, c.err
		}
		file.add(&c, records)
		start, records = c.end, records+c.records
	}
	return file, nil
}

// add appends a chunk that comes after the given number of records.
func (f *File) add(c *chunk, before int) {
	for _, batch := range c.batches {
		for i := range batch.Rows {
			batch.Rows[i] += int32(before)
		}
	}
	f.Sheet.Batches = append(f.Sheet.Batches, c.batches...)
	for _, run := range c.fields {
		f.Sheet.Fields.Add(before+int(run.Row), int(run.Count))
	}
	for _, row := range c.repaired {
		f.Repaired = append(f.Repaired, before+row)
	}
}
