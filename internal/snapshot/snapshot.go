// Package snapshot writes one version of a source as bytes, and reads it back
// without copying its cells. docs/sources.md describes the format.
//
// The header's JSON has the field names of columnar.Table and columnar.Spec.
// They are part of the format: a test opens a snapshot of format 1.
package snapshot

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"

	"github.com/rowcall/rowcall/internal/columnar"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/tabular"
)

// Provenance says how a version came to be.
type Provenance struct {
	// Origin and Options are hashes of where it was read from, and how.
	Origin  string `json:"origin,omitempty"`
	Options string `json:"options"`
	// Stamp is the origin's mark of the content, if it has one.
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

// header is the first section.
type header struct {
	Provenance
	Info   tabular.Info  `json:"info"`
	Tables []tableHeader `json:"tables"`
}

// tableHeader is a table without its cells and row numbers, whose fields it shadows.
type tableHeader struct {
	*columnar.Table
	Columns    []columnar.Spec
	RowNumbers struct{} `json:",omitzero"`
}

func headerOf(d *tabular.Dataset) header {
	h := header{Info: d.Info()}
	h.Info.Stale, h.Info.Approved = false, false // these are the host's to say
	for _, table := range d.Tables() {
		t := tableHeader{Table: opaque.Open(table)}
		for _, column := range t.Table.Columns {
			t.Columns = append(t.Columns, column.Spec)
		}
		h.Tables = append(h.Tables, t)
	}
	return h
}

// Encode returns the snapshot's bytes and their checksum.
func (s Snapshot) Encode(ctx context.Context) ([]byte, uint64, error) {
	h := headerOf(s.Dataset)
	h.Provenance = s.Provenance
	sections := []section{func(w io.Writer) error { return json.NewEncoder(w).Encode(h) }}
	for _, t := range h.Tables {
		sections = append(sections, recordSection(cellsRecord(t.Table)), recordSection(marksRecord(t.Table)))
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
	if len(sections) == 0 || json.NewDecoder(bytes.NewReader(sections[0])).Decode(&h) != nil || len(sections) != 1+2*len(h.Tables) {
		return nil, damaged("its header does not describe it")
	}
	tables := make([]*tabular.Table, len(h.Tables))
	for i, t := range h.Tables {
		if err := t.restore(sections[1+2*i], sections[2+2*i]); err != nil {
			return nil, damaged(err.Error())
		}
		tables[i] = opaque.Seal[tabular.Table](t.Table)
	}
	h.Info.Stale, h.Info.Approved = false, false
	return &Snapshot{h.Provenance, tabular.NewDataset(h.Info, tables...)}, nil
}

func (t tableHeader) restore(cellsFile, marksFile []byte) error {
	record, err := readRecord(cellsFile)
	if err != nil {
		return err
	}
	if t.Table == nil || int(record.NumCols()) != len(t.Columns) {
		return fmt.Errorf("a table has %d columns, unlike its header", record.NumCols())
	}
	for i, spec := range t.Columns {
		cells, err := columnar.Adopt(record.Column(i))
		if err != nil {
			return err
		}
		if cells.Len != t.Len || cells.Type != spec.Type {
			return fmt.Errorf("column %d is unlike its header", i)
		}
		t.Table.Columns = append(t.Table.Columns, columnar.NewColumn(spec, cells))
	}
	if record, err = readRecord(marksFile); err != nil {
		return err
	}
	return restoreMarks(t.Table, record)
}

// readRecord returns the one record of an Arrow file, over the file's memory.
func readRecord(data []byte) (arrow.RecordBatch, error) {
	file, err := ipc.NewMappedFileReader(data)
	if err != nil {
		return nil, err
	}
	if file.NumRecords() != 1 {
		return nil, fmt.Errorf("a section has %d records", file.NumRecords())
	}
	return file.RecordBatchAt(0)
}
