package csv

import (
	"slices"
	"sync"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// chunk is the records that start from start up to stop. They end at end.
type chunk struct {
	start, stop, end int

	batches  []*grid.Batch // their rows count from the chunk's first
	fields   grid.FieldRuns
	records  int
	cells    int
	repaired []int
	err      error
}

// pending is the rows of the batch being read. Their cells are in the scanner.
type pending struct {
	refs   []grid.Ref
	rows   []int32
	ends   []int32 // of each row in refs
	width  int
	window window
}

var pendings = sync.Pool{New: func() any { return new(pending) }}

const (
	batchRows  = 1000 // not 1,024, at which the columns would fight over the cache
	batchCells = 1 << 15

	// Where fewer than worthwhileRecords regular records come in a row, the next
	// retryRecords are read one by one.
	worthwhileRecords, retryRecords = 16, 128
)

func (c *chunk) read(s scanner) {
	p := pendings.Get().(*pending)
	s.pos, s.refs = c.start, p.refs
	s.reset()
	// fields is the width of the last record, and wait how many more to read one by one.
	for fields, wait := 0, 0; s.pos < c.stop && c.err == nil; wait-- {
		if wait <= 0 && len(p.rows) > 0 && fields <= p.width+1 && p.width <= fields {
			if c.readRegular(&s, p, fields) < worthwhileRecords {
				wait = retryRecords
			}
			if c.flushIfFull(&s, p); s.pos >= c.stop {
				break
			}
		}
		start := s.pos
		s.record()
		c.err = s.err
		fields = len(s.refs) - s.recordStart
		if fields > s.limits.Columns {
			c.err = s.limits.CheckColumns(fields)
		}
		for len(s.refs) > s.recordStart && s.refs[len(s.refs)-1] == 0 {
			s.refs = s.refs[:len(s.refs)-1]
		}
		width := len(s.refs) - s.recordStart
		if width > 0 && c.err == nil && max(width, p.width)*(len(p.rows)+1) > 4*len(s.refs)+batchRows {
			s.pos = start // mostly padding, so this row starts the next batch
			c.flush(&s, p)
			continue
		}
		if c.records++; s.repairs > 0 {
			c.repaired = append(c.repaired, c.records)
		}
		if width > 0 && c.err == nil {
			c.fields.Add(c.records, fields)
			p.rows, p.ends, p.width = append(p.rows, int32(c.records)), append(p.ends, int32(len(s.refs))), max(p.width, width)
		}
		if c.flushIfFull(&s, p); width == 0 {
			fields = 0
		}
	}
	c.flush(&s, p)
	c.end, p.refs, p.window.data = s.pos, s.refs, nil
	pendings.Put(p)
}

// readRegular reads regular records for as long as they come and the batch has
// room. It returns how many it read.
func (c *chunk) readRegular(s *scanner, p *pending, fields int) (total int) {
	for start := s.pos; len(p.rows) < batchRows && len(s.refs) < batchCells; start = s.pos {
		end := len(s.refs)
		n := s.regularRecords(&p.window, fields, batchRows-len(p.rows), c.stop)
		rows, ends := p.rows, p.ends // a write to p would pass the collector's barrier for each record
		for i := range n {
			rows, ends = append(rows, int32(c.records+i+1)), append(ends, int32(end+(i+1)*fields))
		}
		if n > 0 {
			c.records, p.rows, p.ends, p.width = c.records+n, rows, ends, fields
		}
		if total += n; s.pos-start < windowBytes/2 {
			break
		}
	}
	return total
}

func (c *chunk) flushIfFull(s *scanner, p *pending) {
	if len(p.rows) == batchRows || len(s.refs) >= batchCells {
		c.flush(s, p)
	}
}

// setIndents gives the cells of the pending rows their indents.
func (p *pending) setIndents(batch *grid.Batch, indents []indent) {
	start := int32(0)
	for row, end := range p.ends {
		for ; len(indents) > 0 && indents[0].at < end; indents = indents[1:] {
			column := &batch.Columns[indents[0].at-start]
			if column.Styles == nil {
				column.Styles = make([]grid.Style, len(p.ends))
			}
			column.Styles[row] = indents[0].style
		}
		start = end
	}
}

// copyColumn copies one column out of the cells of the pending rows.
func (p *pending) copyColumn(column, cells []grid.Ref, index int) {
	at := index
	if width := p.width; int(p.ends[len(p.ends)-1]) == len(column)*width { // no row ends early
		for row := range column {
			column[row], at = cells[at], at+width
		}
		return
	}
	for row, end := range p.ends {
		if at < int(end) {
			column[row] = cells[at]
		}
		at = int(end) + index
	}
}

// flush turns the pending rows into a batch of columns.
func (c *chunk) flush(s *scanner, p *pending) {
	if n := len(p.rows); n > 0 {
		batch := &grid.Batch{Rows: slices.Clone(p.rows), Columns: make([]grid.Column, p.width), Text: s.text[s.base:min(s.pos+packed.MaxSpanLength, len(s.text))], Long: s.long}
		refs := s.arena.take(n * p.width)
		for i := range batch.Columns {
			batch.Columns[i] = grid.Column{Index: i, Refs: refs[i*n : (i+1)*n]}
			p.copyColumn(batch.Columns[i].Refs, s.refs, i)
		}
		p.setIndents(batch, s.indents)
		c.batches, c.cells = append(c.batches, batch), c.cells+int(p.ends[n-1])
	}
	p.rows, p.ends, p.width = p.rows[:0], p.ends[:0], 0
	s.reset()
}
