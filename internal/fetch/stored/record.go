// Package stored reads and writes what a store holds of one source.
//
// All of it is in one object, the record, which is always replaced whole and
// only if nobody else has written it meanwhile. A write therefore either lands
// or does not, and a process that dies leaves nothing to clean up.
// docs/storage.md describes the format.
package stored

import (
	"encoding/json"
	"time"

	"github.com/rowcall/rowcall/internal/table/snapshot"
	"github.com/rowcall/rowcall/tabular"
)

// Header describes a record. Its JSON names are part of the format.
type Header struct {
	// Generation counts how often the source has been deleted, and Deleted is
	// the time of that if nothing has been written since.
	Generation int       `json:"generation,omitempty"`
	Deleted    time.Time `json:"deleted,omitzero"`
	// Version is the highest version number that has been used. It outlives a
	// deletion, so that no number is ever used twice.
	Version int `json:"version,omitempty"`
	// Update identifies the update that wrote the tables. It is empty in a
	// record that has none.
	Update string `json:"update,omitempty"`
	// Withdrawn is set if the tables were removed, because their link no longer gives them.
	Withdrawn bool `json:"withdrawn,omitempty"`

	snapshot.Provenance
	// Reader is the release of rowcall that read the tables.
	Reader string `json:"reader,omitempty"`
	// Digest is a hash of the file that the tables were read from, if there was one.
	Digest string `json:"digest,omitempty"`
	// Remote is set if the tables came from a remote origin.
	Remote bool `json:"remote,omitempty"`
	// Uploaded is set if they came from an upload, of which the record is the only copy.
	Uploaded bool `json:"uploaded,omitempty"`
	// UploadName is the name of the file in [Record.Upload].
	UploadName string `json:"upload_name,omitempty"`
	// Replacement is set if they came through Source.Replace. That file may be a
	// temporary one, so it is kept like an upload. ReplacedDigest is then the
	// digest of the file that the source was opened with, if known.
	Replacement    bool   `json:"replacement,omitempty"`
	ReplacedDigest string `json:"replaced_digest,omitempty"`

	// Catalog belongs to package catalog.
	Catalog json.RawMessage `json:"catalog,omitempty"`
}

// Record is the stored state of one source. The zero Record stands for an
// object that does not exist.
type Record struct {
	Header
	Summary []byte           // the catalog's search index of the tables
	Dataset *tabular.Dataset // the last good version
	Upload  []byte           // the bytes that the tables were read from
	Refused []byte           // an upload that failed, which the catalog keeps for a retry

	// DatasetSize is how many bytes the tables take, whether or not they were read.
	DatasetSize int64
	// Damage says why the header or the tables could not be read. Such a record
	// can still be replaced.
	Damage error
	// tag is the start of the object, which no other write has. It is nil if
	// there is no object.
	tag []byte
}

// Exists reports whether the store has an object for the source, even a
// damaged one or one that marks a deletion.
func (r *Record) Exists() bool { return r.tag != nil }

// IsDeleted reports whether the record marks a deletion.
func (h *Header) IsDeleted() bool { return !h.Deleted.IsZero() }

// HasUpload reports whether the record holds an upload's own bytes. It has only
// the tables of a program's rows, and of an upload that the first release stored.
func (h *Header) HasUpload() bool { return (h.Uploaded || h.Replacement) && h.Digest != "" }

// Parts selects what to read of a record besides its header.
type Parts uint8

// The parts, in the order in which they are stored.
const (
	Summary Parts = 1 << iota
	Dataset
	Upload
	Refused

	HeaderOnly Parts = 0
	Whole            = Summary | Dataset | Upload | Refused
)

// Without returns a copy of the record that does not hold some parts in memory.
func (r *Record) Without(parts Parts) *Record {
	c := *r
	if parts&Dataset != 0 {
		c.Dataset = nil
	}
	for part, data := range map[Parts]*[]byte{Summary: &c.Summary, Upload: &c.Upload, Refused: &c.Refused} {
		if parts&part != 0 {
			*data = nil
		}
	}
	return &c
}
