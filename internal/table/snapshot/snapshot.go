// Package snapshot writes one version of a source as bytes, and reads it back
// without copying its cells. docs/storage.md describes the format.
package snapshot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/metadata"
	"github.com/rowcall/rowcall/tabular"
)

// Provenance says where and when a version was read.
type Provenance struct {
	// Origin and Options are hashes of where it was read from, and how.
	Origin  string `json:"origin,omitempty"`
	Options string `json:"options"`
	// Stamp is the origin's own tag for the content, such as an ETag, if it has one.
	Stamp string `json:"stamp,omitempty"`
	// Loaded is when the version was made, and Checked when the origin was last
	// seen to hold it.
	Loaded  time.Time `json:"loaded"`
	Checked time.Time `json:"checked"`
	// MaxAge is how often the writer means to check, or 0 for never.
	MaxAge time.Duration `json:"max_age_ns,omitempty"`
}

// Snapshot is one version of a source.
type Snapshot struct {
	Provenance
	Dataset *tabular.Dataset
}

// header is the first section. Its JSON names are part of the format, and so
// are those of [tabular.Info]: add to them, but never change one.
type header struct {
	Provenance
	Info   tabular.Info      `json:"info"`
	Tables []*metadata.Table `json:"tables"`
}

func headerOf(d *tabular.Dataset) header {
	h := header{Info: d.Info()}
	h.Info.Stale, h.Info.Approved = false, false // the host decides these each time
	for _, table := range d.Tables() {
		h.Tables = append(h.Tables, metadata.Of(opaque.Open(table)))
	}
	return h
}

// Encode returns the snapshot's bytes and their checksum.
func (s Snapshot) Encode(ctx context.Context) ([]byte, uint64, error) {
	h := headerOf(s.Dataset)
	h.Provenance = s.Provenance
	sections := []section{func(w io.Writer) error { return json.NewEncoder(w).Encode(h) }}
	for _, table := range s.Dataset.Tables() {
		for t := opaque.Open(table); t != nil; t = t.Totals {
			sections = append(sections, recordSection(cellsRecord(t)), recordSection(marksRecord(t)))
		}
	}
	return seal(ctx, sections)
}

func cellsRecord(t *columnar.Table) arrow.RecordBatch {
	fields, arrays := make([]arrow.Field, len(t.Columns)), make([]arrow.Array, len(t.Columns))
	for i, column := range t.Columns {
		arrays[i] = column.Cells().Arrow()
		fields[i] = arrow.Field{Name: column.Name, Type: arrays[i].DataType(), Nullable: true}
	}
	return array.NewRecordBatch(arrow.NewSchema(fields, nil), arrays, int64(t.Len))
}

func recordSection(record arrow.RecordBatch) section {
	return func(w io.Writer) error {
		file, err := ipc.NewFileWriter(w, ipc.WithSchema(record.Schema()))
		if err != nil {
			return err
		}
		if err := file.Write(record); err != nil {
			return err
		}
		return file.Close()
	}
}

// Read reads the snapshot whose preamble r has just given.
func Read(ctx context.Context, p Preamble, r io.Reader) (*Snapshot, error) {
	payload, err := p.readPayload(ctx, r)
	if err != nil {
		return nil, err
	}
	sections, err := split(payload)
	if err != nil {
		return nil, err
	}
	var h header
	if len(sections) == 0 || json.NewDecoder(bytes.NewReader(sections[0])).Decode(&h) != nil {
		return nil, damaged("its header cannot be read")
	}
	tables := make([]*tabular.Table, len(h.Tables))
	rest := sectionList(sections[1:])
	for i, m := range h.Tables {
		table, err := rest.takeTable(m)
		if err != nil {
			return nil, damaged(err.Error())
		}
		tables[i] = opaque.Seal[tabular.Table](table)
	}
	if len(rest) > 0 {
		return nil, damaged("it has more tables than its header")
	}
	h.Info.Stale, h.Info.Approved = false, false
	return &Snapshot{h.Provenance, tabular.NewDataset(h.Info, tables...)}, nil
}

// sectionList is the sections that have not been read yet.
type sectionList [][]byte

// takeTable reads the sections of the table that m describes, and then those of
// its total rows.
func (s *sectionList) takeTable(m *metadata.Table) (*columnar.Table, error) {
	if m == nil || len(*s) < 2 {
		return nil, errors.New("it has fewer tables than its header")
	}
	t, err := restore(m, (*s)[0], (*s)[1])
	if *s = (*s)[2:]; err == nil && m.Totals != nil {
		t.Totals, err = s.takeTable(m.Totals)
	}
	return t, err
}

func restore(m *metadata.Table, cellsFile, marksFile []byte) (*columnar.Table, error) {
	record, err := readRecord(cellsFile)
	if err != nil {
		return nil, err
	}
	cells := make([]*columnar.Cells, record.NumCols())
	for i := range cells {
		if cells[i], err = columnar.Adopt(record.Column(i)); err != nil {
			return nil, err
		}
	}
	t, err := m.Build(cells)
	if err != nil {
		return nil, err
	}
	if record, err = readRecord(marksFile); err != nil {
		return nil, err
	}
	return t, restoreMarks(t, record)
}

// readRecord returns the one record of an Arrow file, over the file's memory.
func readRecord(data []byte) (arrow.RecordBatch, error) {
	// Arrow's default limits would refuse a table of over 256 MiB.
	size := int64(len(data))
	file, err := ipc.NewMappedFileReader(data, ipc.WithBodySizeLimit(size), ipc.WithMetadataSizeLimit(size))
	if err != nil {
		return nil, err
	}
	if file.NumRecords() != 1 {
		return nil, fmt.Errorf("a section has %d records", file.NumRecords())
	}
	return file.RecordBatchAt(0)
}
