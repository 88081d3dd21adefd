package csv

import (
	"strings"
	"sync"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// chunkBytes is about how much text one task reads.
const chunkBytes = 1 << 19

// chunk is the records that start from start up to stop. They end at end.
type chunk struct {
	start, stop, end int

	batches  []*grid.Batch // their rows count from the chunk's first
	fields   grid.FieldRuns
	records  int
	cells    int
	repaired []int // the rows that have a stray quote
	err      error
}

// chunkReader fills a chunk.
type chunkReader struct {
	*chunk
	scan    scanner
	pending pending
	window  window
}

// spareReaders passes a reader's buffers on from one chunk to the next.
var spareReaders = sync.Pool{New: func() any { return new(chunkReader) }}

// read reads the chunk with a copy of a scanner that has read nothing.
func (c *chunk) read(blank scanner) {
	r := spareReaders.Get().(*chunkReader)
	blank.pos, blank.refs = c.start, r.scan.refs
	r.chunk, r.scan = c, blank
	r.scan.reset()
	r.readAll()
	r.chunk, r.scan, r.window.data = nil, scanner{refs: r.scan.refs}, nil // the pool must not keep the text
	spareReaders.Put(r)
}

// readAll takes turns between one record of any kind, and the regular ones that follow it.
func (r *chunkReader) readAll() {
	// Where fewer than worthwhileRecords regular records come in a row, the next
	// retryRecords are read one by one.
	const worthwhileRecords, retryRecords = 16, 128
	for wait := 0; r.scan.pos < r.stop && r.err == nil; wait-- {
		fields := r.readRecord()
		// The batch may lack a last column that has been empty so far.
		fitsBatch := len(r.pending.rows) > 0 && (fields == r.pending.width || fields == r.pending.width+1)
		if wait <= 0 && fitsBatch && r.readRegular(fields) < worthwhileRecords {
			wait = retryRecords
		}
		if r.pending.isFull() {
			r.flush()
		}
	}
	r.flush()
	r.end = r.scan.pos
}

// readRecord reads one record of any kind. It returns the number of its fields, or 0 if it adds no row.
func (r *chunkReader) readRecord() (fields int) {
	s, start := &r.scan, r.scan.pos
	s.record()
	fields = len(s.refs) - s.recordStart
	r.err = s.err
	if fields > s.limits.Columns {
		r.err = s.limits.CheckColumns(fields)
	}
	if r.err != nil {
		return 0
	}
	width := fields // less the empty cells at its end
	for width > 0 && s.refs[s.recordStart+width-1] == 0 {
		width--
	}
	s.refs = s.refs[:s.recordStart+width]
	if width > 0 && r.pending.wouldBeSparse(width) {
		s.pos = start // it will be read again, as the first row of the next batch
		r.flush()
		return 0
	}
	r.records++
	if s.repairs > 0 {
		r.repaired = append(r.repaired, r.records)
	}
	if width == 0 {
		return 0
	}
	r.fields.Add(r.records, fields)
	r.pending.add(r.records, 1, width)
	return fields
}

// readRegular reads regular records for as long as they come and the batch has
// room. It returns how many it read.
func (r *chunkReader) readRegular(fields int) (total int) {
	for !r.pending.isFull() {
		start := r.scan.pos
		n := r.scan.regularRecords(&r.window, fields, batchRows-len(r.pending.rows), r.stop)
		if n > 0 {
			r.pending.add(r.records+1, n, fields)
		}
		r.records, total = r.records+n, total+n
		if r.scan.pos-start < windowBytes/2 { // something other than the window's end has stopped it
			break
		}
	}
	return total
}

// flush ends the batch that is being read.
func (r *chunkReader) flush() {
	if len(r.pending.rows) > 0 {
		r.batches, r.cells = append(r.batches, r.pending.batch(&r.scan)), r.cells+r.pending.cells()
	}
	r.pending.reset()
	r.scan.reset()
}

// guessRecordStart returns the first line start from i on that does not seem
// to lie inside a quoted cell.
func (d *Dialect) guessRecordStart(text string, i int) int {
	const lookahead = 1 << 15
	text = text[:min(len(text), i+chunkBytes)]
	start := afterLineEnd(text, lineEnd(text, i-1))
	// The next quote that only opens a cell, or only closes one, settles the matter.
	for at := start; ; {
		next := strings.IndexByte(text[at:min(at+lookahead, len(text))], d.Quote)
		if next < 0 {
			return start
		}
		first := at + next
		for at = first; at < len(text) && text[at] == d.Quote; {
			at++
		}
		if (at-first)%2 == 0 { // an empty cell, or escaped quotes
			continue
		}
		opens, closes := d.endsCell[text[first-1]], at == len(text) || d.endsCell[text[at]]
		if opens && !closes {
			return start
		}
		if closes && !opens { // so start lies inside a quoted cell
			if at-i > lookahead { // the quotes are probably a column of inch marks
				return afterLineEnd(text, lineEnd(text, i-1))
			}
			start = afterLineEnd(text, lineEnd(text, at))
			at = start
		}
	}
}
