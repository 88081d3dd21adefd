package csv

import (
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// pending is the rows of the batch that is being read. Their cells are in [scanner.refs].
type pending struct {
	rows  []int32 // their numbers
	ends  []int32 // where each row's cells end
	width int     // of the widest row
}

// A batch ends when it reaches one of these sizes.
const (
	batchRows  = 1000 // not 1,024, at which the columns would fight over the cache
	batchCells = 1 << 16
)

// cells counts the cells, less the empty ones that were cut from the end of a row.
func (p *pending) cells() int {
	if len(p.ends) == 0 {
		return 0
	}
	return int(p.ends[len(p.ends)-1])
}

func (p *pending) isFull() bool { return len(p.rows) >= batchRows || p.cells() >= batchCells }

// add adds n rows of one width, with the numbers from first on.
func (p *pending) add(first, n, width int) {
	rows, ends, end := p.rows, p.ends, p.cells() // a write to p would pass the collector's barrier for each row
	for i := range n {
		rows, ends = append(rows, int32(first+i)), append(ends, int32(end+(i+1)*width))
	}
	p.rows, p.ends, p.width = rows, ends, max(p.width, width)
}

// wouldBeSparse reports whether one more row, of the given width, would leave the batch mostly empty.
func (p *pending) wouldBeSparse(width int) bool {
	return max(width, p.width)*(len(p.rows)+1) > 4*(p.cells()+width)+batchRows
}

func (p *pending) reset() { p.rows, p.ends, p.width = p.rows[:0], p.ends[:0], 0 }

// batch returns the rows, which a scanner has read, as a batch of columns.
func (p *pending) batch(s *scanner) *grid.Batch {
	text := s.text[s.base:min(s.pos+packed.MaxSpanLength, len(s.text))] // with padding, for [packed.NewRun]
	batch := &grid.Batch{Rows: slices.Clone(p.rows), Columns: make([]grid.Column, p.width), Text: text, Long: s.long}
	n := len(p.rows)
	refs := s.arena.take(n * p.width)
	for i := range batch.Columns {
		batch.Columns[i] = grid.Column{Index: i, Refs: refs[i*n : (i+1)*n]}
		p.copyColumn(batch.Columns[i].Refs, s.refs, i)
	}
	p.setIndents(batch, s.indents)
	return batch
}

// copyColumn copies one column out of the cells of the pending rows.
func (p *pending) copyColumn(column, cells []grid.Ref, index int) {
	at := index
	if width := p.width; p.cells() == len(column)*width { // no row ends early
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
