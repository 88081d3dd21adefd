package stored

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/rowcall/rowcall/internal/table/snapshot"
)

const (
	magic  = "rowcall\x1e"
	format = 1
	// bareMagic starts a snapshot with no record around it, which is what the
	// first release stored.
	bareMagic = "rowcall\x1a"

	preambleSize = 40
	maxPartSize  = min(64<<30, math.MaxInt)
)

var little = binary.LittleEndian

func damaged(why string) error {
	return fmt.Errorf("%w: it is damaged (%s)", snapshot.ErrUnreadable, why)
}

// envelope is the JSON at the start of a record.
type envelope struct {
	// Nonce makes the preamble of each write unique.
	Nonce string `json:"nonce"`
	Header
	Parts [4]part `json:"parts"`
}

type part struct {
	Size int64 `json:"size"`
	// Checksum is zero for the snapshot, which has its own.
	Checksum uint64 `json:"checksum,string,omitempty"`
}

func partOf(data []byte) part { return part{int64(len(data)), xxh3.Hash(data)} }

func (r *Record) encode(ctx context.Context) ([]byte, error) {
	var tables []byte
	if r.Dataset != nil {
		var err error
		if tables, _, err = (snapshot.Snapshot{Dataset: r.Dataset}).Encode(ctx); err != nil {
			return nil, err
		}
	}
	header, err := json.Marshal(envelope{rand.Text(), r.Header,
		[4]part{partOf(r.Summary), {Size: int64(len(tables))}, partOf(r.Upload), partOf(r.Refused)}})
	if err != nil {
		return nil, err
	}
	preamble := little.AppendUint64([]byte(magic), format)
	preamble = little.AppendUint64(preamble, uint64(len(header)))
	preamble = little.AppendUint64(preamble, xxh3.Hash(header))
	preamble = little.AppendUint64(preamble, xxh3.Hash(preamble))
	return bytes.Join([][]byte{preamble, header, r.Summary, tables, r.Upload, r.Refused}, nil), nil
}

// readTag reads the preamble, or as much of it as there is.
func readTag(body io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(body, preambleSize))
}

// decode reads some parts of a record. It takes the tables from known, which
// may be nil, if they are the same.
func decode(ctx context.Context, body io.Reader, parts Parts, known *Record) (*Record, error) {
	tag, err := readTag(body)
	if err != nil {
		return nil, err
	}
	r, c := &Record{tag: tag}, &cursor{body: body, offset: preambleSize}
	switch {
	case known != nil && known.Exists() && bytes.Equal(tag, known.tag) && (parts == HeaderOnly || parts == Dataset && known.Dataset != nil):
		return known, nil
	case len(tag) < preambleSize:
		err = damaged("it was cut off")
	case little.Uint64(tag[32:]) != xxh3.Hash(tag[:32]):
		err = damaged("its start is not a record's")
	case string(tag[:8]) == bareMagic:
		err = r.decodeBare(ctx, c)
	case string(tag[:8]) != magic || little.Uint64(tag[8:]) != format:
		// A later format does not count as damage, so the record is never overwritten.
		return nil, fmt.Errorf("%w: it has format %d; upgrade rowcall", snapshot.ErrUnreadable, little.Uint64(tag[8:]))
	default:
		err = r.decodeParts(ctx, c, parts, known)
	}
	if c.failure != nil {
		return nil, c.failure
	}
	if errors.Is(err, snapshot.ErrUnreadable) {
		r.Damage, err = err, nil
	}
	return r, err
}

func (r *Record) decodeParts(ctx context.Context, c *cursor, parts Parts, known *Record) error {
	header, err := c.read(preambleSize, part{int64(little.Uint64(r.tag[16:])), little.Uint64(r.tag[24:])})
	if err != nil {
		return err
	}
	var e envelope
	if err := json.Unmarshal(header, &e); err != nil {
		return damaged("its header is malformed")
	}
	r.Header, r.DatasetSize = e.Header, e.Parts[1].Size
	if known != nil && known.Dataset != nil && known.Update == r.Update {
		r.Dataset, parts = known.Dataset, parts&^Dataset
	}
	var damage error
	offset := c.offset
	for i, data := range []*[]byte{&r.Summary, nil, &r.Upload, &r.Refused} {
		switch p := e.Parts[i]; {
		case parts&(1<<i) == 0 || p.Size == 0:
		case data == nil:
			err = r.decodeTables(ctx, c, offset, p.Size)
		default:
			*data, err = c.read(offset, p)
		}
		// Damage to one part leaves the others usable.
		if errors.Is(err, snapshot.ErrUnreadable) {
			damage, err = err, nil
		}
		if err != nil {
			return err
		}
		offset += e.Parts[i].Size
	}
	return damage
}

func (r *Record) decodeTables(ctx context.Context, c *cursor, offset, size int64) error {
	section, err := c.section(offset, size)
	if err != nil {
		return err
	}
	preamble, err := snapshot.ReadPreamble(section)
	if err != nil {
		return err
	}
	read, err := snapshot.Read(ctx, preamble, section)
	if err == nil {
		r.Dataset = read.Dataset
	}
	return err
}

// decodeBare reads what the first release stored, as if it were a record.
func (r *Record) decodeBare(ctx context.Context, c *cursor) error {
	preamble, err := snapshot.ReadPreamble(bytes.NewReader(r.tag))
	if err != nil {
		return err
	}
	body := io.Reader(c)
	if _, ok := c.body.(io.ReaderAt); ok {
		body = c.body
	}
	read, err := snapshot.Read(ctx, preamble, body)
	if err != nil {
		return err
	}
	r.Dataset = read.Dataset
	r.Header = Header{Version: read.Dataset.Info().Version, Update: fmt.Sprintf("%x", preamble.Checksum), Provenance: read.Provenance}
	// Its stamp is the release and the origin's stamp. An upload has no address and no stamp.
	_, stamp, _ := strings.Cut(r.Stamp, " ")
	r.Stamp, r.Uploaded = "", r.Origin == Hash("") && stamp == ""
	r.Replacement = r.Uploaded // The format does not say whether an upload was a replacement, and assuming so loses nothing.
	return nil
}
