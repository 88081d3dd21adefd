// Package snapshot writes one version of a source as bytes, and reads it back
// without copying its cells. docs/sources.md describes the format.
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

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/columnar"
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

// Encode returns the snapshot's bytes and their checksum.
func (s Snapshot) Encode(ctx context.Context) ([]byte, uint64, error) {
	h := headerOf(s.Dataset)
	h.Provenance = s.Provenance
	sections := []section{func(w io.Writer) error { return json.NewEncoder(w).Encode(h) }}
	for _, table := range s.Dataset.Tables() {
		t := opaque.Open(table)
		sections = append(sections, recordSection(cellsRecord(t)), recordSection(marksRecord(t)))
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
		table, err := t.restore(sections[1+2*i], sections[2+2*i])
		if err != nil {
			return nil, damaged(err.Error())
		}
		tables[i] = opaque.Seal[tabular.Table](table)
	}
	h.Info.Stale, h.Info.Approved = false, false
	return &Snapshot{h.Provenance, tabular.NewDataset(h.Info, tables...)}, nil
}

func (h tableHeader) restore(cellsFile, marksFile []byte) (*columnar.Table, error) {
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
	t, err := h.table(cells)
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
	file, err := ipc.NewMappedFileReader(data)
	if err != nil {
		return nil, err
	}
	if file.NumRecords() != 1 {
		return nil, fmt.Errorf("a section has %d records", file.NumRecords())
	}
	return file.RecordBatchAt(0)
}
