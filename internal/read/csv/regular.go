package csv

import (
	"bytes"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// Most records are regular: they have as many fields as the one before, lie on
// one line, are not blank, and have no cell that needs trimming or unescaping. A window of
// such records is read in two tight loops, one that lists its stops and one that walks
// the list. The first record that is not regular is left to [scanner.record].

// windowBytes is how much text is looked at in one go. It suits the first-level cache.
const windowBytes = 8 << 10

// window is some text and the positions of its stops.
type window struct {
	data  *[windowBytes]byte
	stops [windowBytes + stopBlock]uint16
}

// findStops lists the stops of w.data, and returns how many there are.
func (w *window) findStops(separators uint64) (n int) {
	for at := 0; at < windowBytes; at += stopBlock {
		mask := stopsIn((*[stopBlock]byte)(w.data[at:]), separators)
		end := n + bits.OnesCount64(mask)
		// Writing too many costs less than a branch on how many there are.
		for first := true; first || n < end; first, n = false, n+10 {
			out := (*[10]uint16)(w.stops[n:])
			next := func() uint16 {
				stop := uint16(at + bits.TrailingZeros64(mask|1<<63))
				mask &= mask - 1
				return stop
			}
			out[0], out[1], out[2], out[3], out[4] = next(), next(), next(), next(), next()
			out[5], out[6], out[7], out[8], out[9] = next(), next(), next(), next(), next()
		}
		n = end
	}
	return n
}

// regularRecords appends the cells of up to most regular records, which start before
// stop and have width fields. It returns how many it read.
func (s *scanner) regularRecords(w *window, width, most, stop int) (records int) {
	if s.pos+windowBytes > min(len(s.text), s.base+packed.MaxSpanStart) || s.limits.CellBytes < packed.MaxSpanLength {
		return 0
	}
	w.data = (*[windowBytes]byte)(unsafe.Slice(unsafe.StringData(s.text[s.pos:]), windowBytes))
	stops := w.stops[:w.findStops(s.dialect.separators)]
	s.refs = slices.Grow(s.refs, len(stops)+width)
	pos, origin, refs := 0, grid.SpanRef(s.pos-s.base, 0), s.refs[len(s.refs):cap(s.refs)]
	for records < most && s.pos+pos < stop {
		next, used := s.dialect.regularRecord(w.data, stops, pos, origin, refs[:width])
		if used == 0 {
			break
		}
		refs, stops, pos, records = refs[width:], stops[used:], next, records+1
	}
	s.refs, s.pos = s.refs[:len(s.refs)+records*width], s.pos+pos
	return records
}

// regularRecord fills refs with the record that starts at pos. It returns where the
// next one starts and how many stops it used, which is 0 if the record is not regular.
// Origin is the Ref of the window's first byte.
func (d *Dialect) regularRecord(data *[windowBytes]byte, stops []uint16, pos int, origin grid.Ref, refs []grid.Ref) (next, used int) {
	const within = windowBytes - 1 // masking with it spares the bounds checks
	start, ending := pos, d.Separator
	for i := range refs {
		if used >= len(stops) || ending != d.Separator {
			return 0, 0
		}
		from, end := pos, int(stops[used])
		to := end
		if data[pos&within] == d.Quote {
			if used, end = d.quotedEnd(data, stops, used, pos); end == 0 {
				return 0, 0
			}
			from, to = pos+1, end-1
		}
		ref := grid.Ref(0)
		if to > from {
			if to-from > packed.MaxSpanLength {
				return 0, 0
			}
			if !d.hasPlainEnds(data[from&within], data[(to-1)&within]) && !d.isPlain(unsafe.String(&data[from], to-from)) {
				return 0, 0
			}
			ref = origin + grid.SpanRef(from, to-from)
		}
		refs[i], ending, pos, used = ref, data[end&within], end+1, used+1
	}
	if ending != '\n' && ending != '\r' || pos == windowBytes { // the LF of a CRLF could lie outside the window
		return 0, 0
	}
	if mayBeBlank := pos-start <= len(`"",`)*len(refs); mayBeBlank && slices.Max(refs) == 0 {
		return 0, 0
	}
	if ending == '\r' && data[pos&within] == '\n' {
		return pos + 1, used + 1
	}
	return pos, used
}

// quotedEnd returns the stop that follows the closing quote of a cell which opens
// at pos, as an index and a position. The position is 0 if the cell is not regular.
func (d *Dialect) quotedEnd(data *[windowBytes]byte, stops []uint16, used, pos int) (index, end int) {
	length := bytes.IndexByte(data[pos+1:], d.Quote)
	if length < 0 || d.Escape == '\\' && bytes.IndexByte(data[pos+1:][:length], '\\') >= 0 {
		return 0, 0
	}
	end = pos + length + 2
	for used < len(stops) && int(stops[used]) < end && data[stops[used]] == d.Separator {
		used++
	}
	if used == len(stops) || int(stops[used]) != end {
		return 0, 0
	}
	return used, end
}
