package main

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"

	"github.com/rowcall/rowcall/internal/testkit/synth"
)

// fullRows is the size of the main table that the targets are set for.
const fullRows = 1_000_000

// dataFile is a file that is generated when it is first needed.
type dataFile struct {
	dir, name string
	tables    []synth.Table
	write     func(io.Writer, ...synth.Table) error
	european  bool          // peers must be told
	truth     []tableDigest // set by digests
}

// catalog is the files of one run.
type catalog struct {
	dir                                                              string
	main, small, tiny, wide, letters, international, europeanNumbers *dataFile
	deliveries, second, secondXLSX                                   *dataFile
	xlsx, inline, fiftySheets, xls, ods, tinyXLSX                    *dataFile
}

func newCatalog(dir string, rows int) *catalog {
	c := &catalog{dir: dir}
	c.main, c.small, c.tiny = c.orders(rows), c.orders(5000), c.orders(100)
	c.second = c.csv("shipments", synth.Shipments(rows), synth.WriteCSV)
	c.secondXLSX = c.file("shipments.xlsx", synth.WriteXLSX, synth.Shipments(rows/5))
	c.deliveries = c.csv("deliveries", synth.Deliveries(rows), synth.WriteCSV)
	c.wide = c.csv("wide", synth.Wide(rows/20), synth.WriteCSV)
	c.letters = c.csv("letters", synth.Letters(rows/20), synth.WriteCSV)
	c.international = c.csv("international", synth.International(rows/2), synth.WriteCSV)
	c.europeanNumbers = c.csv("european", synth.Orders(rows/2), synth.WriteEuropeanCSV)
	c.europeanNumbers.european = true

	sheets := make([]synth.Table, 50)
	for i := range sheets {
		sheets[i] = synth.Orders(rows / 500)
		sheets[i].Name = fmt.Sprint("Week ", i+1)
	}
	c.xlsx = c.file("orders.xlsx", synth.WriteXLSX, synth.Orders(rows/5))
	c.inline = c.file("inline.xlsx", synth.WriteInlineXLSX, synth.Orders(rows/10))
	c.fiftySheets = c.file("weeks.xlsx", synth.WriteXLSX, sheets...)
	c.xls = c.file("orders.xls", synth.WriteXLS, synth.Orders(min(rows/16, 65_535)))
	c.ods = c.file("orders.ods", synth.WriteODS, synth.Orders(rows/5))
	c.tinyXLSX = c.file("orders.xlsx", synth.WriteXLSX, synth.Orders(100))
	return c
}

func (c *catalog) orders(rows int) *dataFile {
	return c.csv("orders", synth.Orders(rows), synth.WriteCSV)
}

func (c *catalog) csv(name string, t synth.Table, write func(io.Writer, synth.Table) error) *dataFile {
	return c.file(name+".csv", func(w io.Writer, tables ...synth.Table) error { return write(w, tables[0]) }, t)
}

func (c *catalog) file(name string, write func(io.Writer, ...synth.Table) error, tables ...synth.Table) *dataFile {
	return &dataFile{dir: c.dir, name: name, tables: tables, write: write}
}

func (f *dataFile) rows() int { return len(f.tables) * f.tables[0].Len }

// input is a file as a library is told of it.
type input struct {
	Path     string
	European bool
}

// generate writes the file, unless an earlier run has.
func (f *dataFile) generate() (input, error) {
	path, err := f.path()
	if err != nil {
		return input{}, err
	}
	in := input{path, f.european}
	if _, err := os.Stat(path); err == nil {
		return in, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return in, err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "draft-")
	if err != nil {
		return in, err
	}
	// Synced, so that no write is still under way while something is timed.
	if err := errors.Join(f.write(draft, f.tables...), draft.Sync(), draft.Close()); err != nil {
		return in, errors.Join(err, os.Remove(draft.Name()))
	}
	return in, os.Rename(draft.Name(), path)
}

// path names the file after its first rows, so that a change to the generator
// does not find an old file.
func (f *dataFile) path() (string, error) {
	head := f.tables[0]
	head.Len = min(head.Len, 200)
	var sample bytes.Buffer
	if err := f.write(&sample, head); err != nil {
		return "", err
	}
	sum := fnv.New32a()
	_, _ = sum.Write(sample.Bytes())
	return filepath.Join(f.dir, fmt.Sprintf("%d-%08x", f.rows(), sum.Sum32()), f.name), nil
}
