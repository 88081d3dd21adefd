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

// dataFile is a file that is generated when it is first needed.
type dataFile struct {
	dir, name string
	tables    []synth.Table
	write     func(io.Writer, ...synth.Table) error
	european  bool          // its numbers have a decimal comma
	isReport  bool          // its tables share one sheet, and have titles and totals
	truth     []tableDigest // set by digestsFor
}

func (f *dataFile) rows() (n int) {
	for _, t := range f.tables {
		n += t.Len
	}
	return n
}

// input is a file, with what the peers must be told of it.
type input struct {
	Path     string
	European bool
	// ReportRows, for a report, is how many rows of data lie under its first title and header.
	ReportRows int
}

// generate writes the file, unless an earlier run has.
func (f *dataFile) generate() (input, error) {
	path, err := f.path()
	if err != nil {
		return input{}, err
	}
	in := input{Path: path, European: f.european}
	if f.isReport {
		in.ReportRows = f.tables[0].Len
	}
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
