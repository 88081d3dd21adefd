package snapshot

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/rowcall/rowcall/internal/parallel"
)

const (
	magic  = "rowcall\x1a"
	format = 2 // format 2 only adds to format 1, so one reader serves both

	preambleSize = 40
	chunkSize    = 256 << 10 // stays in a core's cache from reading to hashing
	maxPayload   = min(64<<30, math.MaxInt)
)

// ErrUnreadable marks a snapshot that is damaged or of a later format.
var ErrUnreadable = errors.New("the snapshot cannot be used")

func damaged(why string) error { return fmt.Errorf("%w: it is damaged (%s)", ErrUnreadable, why) }

var little = binary.LittleEndian

// Preamble is the start of a snapshot.
type Preamble struct {
	size int64
	// Checksum covers the rest, so it also tells one snapshot from another.
	Checksum uint64
}

// ReadPreamble reads and checks the start of a snapshot.
func ReadPreamble(r io.Reader) (Preamble, error) {
	var b [preambleSize]byte
	if _, err := io.ReadFull(r, b[:]); err != nil {
		return Preamble{}, cutOff(err)
	}
	switch {
	case string(b[:8]) != magic || little.Uint64(b[32:]) != xxh3.Hash(b[:32]):
		return Preamble{}, damaged("its start is not a snapshot's")
	case little.Uint64(b[8:]) == 0 || little.Uint64(b[8:]) > format:
		return Preamble{}, fmt.Errorf("%w: it has format %d; upgrade rowcall", ErrUnreadable, little.Uint64(b[8:]))
	case little.Uint64(b[16:]) > maxPayload:
		return Preamble{}, damaged("its size is absurd")
	}
	return Preamble{int64(little.Uint64(b[16:])), little.Uint64(b[24:])}, nil
}

func cutOff(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return damaged("it was cut off")
	}
	return err
}

// readPayload reads what follows the preamble. A file is read on all cores.
func (p Preamble) readPayload(ctx context.Context, r io.Reader) ([]byte, error) {
	payload := make([]byte, p.size)
	var fill func(chunk []byte, offset int64) error
	if file, ok := r.(io.ReaderAt); ok {
		fill = func(chunk []byte, offset int64) error {
			_, err := io.ReadFull(io.NewSectionReader(file, preambleSize+offset, int64(len(chunk))), chunk)
			return err
		}
	} else if _, err := io.ReadFull(r, payload); err != nil {
		return nil, cutOff(err)
	}
	sum, err := checksum(ctx, payload, fill)
	if err != nil {
		return nil, cutOff(err)
	}
	if sum != p.Checksum {
		return nil, damaged("its checksum is wrong")
	}
	return payload, nil
}

// checksum hashes each chunk of the payload, and then those hashes. If fill is not
// nil, it is called to read each chunk first.
func checksum(ctx context.Context, payload []byte, fill func(chunk []byte, offset int64) error) (uint64, error) {
	// A core takes a long run of chunks, so that two cores seldom touch one new huge page.
	const run = 16
	chunks := slices.Collect(slices.Chunk(payload, chunkSize))
	sums := make([]byte, 8*len(chunks))
	err := parallel.Do(ctx, (len(chunks)+run-1)/run, func(task int) error {
		for i := task * run; i < min((task+1)*run, len(chunks)); i++ {
			if fill != nil {
				if err := fill(chunks[i], int64(i)*chunkSize); err != nil {
					return err
				}
			}
			little.PutUint64(sums[8*i:], xxh3.Hash(chunks[i]))
		}
		return nil
	})
	return xxh3.Hash(sums), err
}

// A section writes one part of a payload, the same way each time.
type section func(w io.Writer) error

// seal returns the snapshot that holds the sections, and its checksum.
func seal(ctx context.Context, sections []section) ([]byte, uint64, error) {
	var size counter
	for _, write := range sections {
		if err := write(&size); err != nil {
			return nil, 0, err
		}
		size += 16 // its length, and padding
	}
	out := make(appender, preambleSize, preambleSize+size)
	for _, write := range sections {
		start := len(out) + 8
		out = out[:start]
		if err := write(&out); err != nil {
			return nil, 0, err
		}
		little.PutUint64(out[start-8:], uint64(len(out)-start))
		out = out[:padded(len(out))]
	}
	sum, err := checksum(ctx, out[preambleSize:], nil)
	copy(out, magic)
	little.PutUint64(out[8:], format)
	little.PutUint64(out[16:], uint64(len(out)-preambleSize))
	little.PutUint64(out[24:], sum)
	little.PutUint64(out[32:], xxh3.Hash(out[:32]))
	return out, sum, err
}

// split returns the sections of a payload.
func split(payload []byte) ([][]byte, error) {
	var sections [][]byte
	for len(payload) > 0 {
		if len(payload)%8 != 0 || little.Uint64(payload) > uint64(len(payload)-8) {
			return nil, damaged("a section overruns it")
		}
		end := 8 + int(little.Uint64(payload))
		sections, payload = append(sections, payload[8:end]), payload[padded(end):]
	}
	return sections, nil
}

func padded(n int) int { return (n + 7) &^ 7 }

type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

type appender []byte

func (a *appender) Write(p []byte) (int, error) {
	*a = append(*a, p...)
	return len(p), nil
}
