package infer

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/layout"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// sink takes a column's cells in order.
type sink interface {
	// texts takes consecutive rows that are text, or "" where empty. It may change the slice.
	texts(row int, texts []string)
	// boolean takes a workbook's TRUE or FALSE.
	boolean(row int, c grid.Cell)
	// values takes consecutive rows that are a workbook's numbers of one format.
	values(row, format int, numbers []float64)
	// errorCell takes an error value, or a formula with no saved value.
	errorCell(columnar.ErrorCell)
}

// runLength is how many texts a sink takes at once.
const runLength = 128

// feed gives every cell of the column to a sink.
func (r raw) feed(s sink) error {
	run := make([]string, min(runLength, r.table.Len))
	for _, seg := range r.table.Segments {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		r.feedSegment(s, seg, run)
	}
	return nil
}

// feedSegment gives one segment of the column to a sink. It uses run as a buffer.
func (r raw) feedSegment(s sink, seg layout.Segment, run []string) {
	sheet, c := r.table.Sheet, seg.Batch.Column(r.layout().Index)
	for i, offset := seg.From, seg.Row-seg.From; c != nil && i < seg.To; {
		n := min(len(run), seg.To-i)
		if c.Kinds != nil {
			n = countTexts(c.Kinds[i : i+n])
		}
		if n > 0 {
			sheet.TextsOf(seg.Batch, c.Refs[i:i+n], run)
			s.texts(offset+i, run[:n])
			i += n
			continue
		}
		switch kind := c.Kinds[i].Base(); kind {
		case grid.Number:
			start := i
			for i+1 < seg.To && c.Kinds[i+1].Base() == grid.Number && c.Refs[i+1] == c.Refs[start] {
				i++
			}
			s.values(offset+start, int(c.Refs[start]), c.Numbers[start:i+1])
		case grid.Boolean:
			s.boolean(offset+i, c.Number(i))
		case grid.Error, grid.Unsaved:
			s.errorCell(columnar.ErrorCell{Row: int32(offset + i), Unsaved: kind == grid.Unsaved})
		}
		i++
	}
}

// countTexts counts the text cells that kinds starts with.
func countTexts(kinds []grid.Kind) int {
	for i, kind := range kinds {
		if kind.Base() != grid.Text {
			return i
		}
	}
	return len(kinds)
}

// pass is the first reading of some neighbouring columns, each as the type that it seems to have.
type pass struct {
	columns []*column
	sinks   []sink
	left    []layout.Segment
}

// fewCells is the size of a table that one core types in less time than it takes to wake another.
const fewCells = 2000

// passesOver divides a table's columns into enough passes to keep every core busy.
func passesOver(columns []*column) (passes []*pass) {
	const widestPass, passesPerCore = 8, 4
	width := len(columns) / (passesPerCore * parallel.Workers(len(columns)))
	if width = min(max(width, 1), widestPass); len(columns) > 0 && len(columns)*columns[0].table.Len <= fewCells {
		width = len(columns)
	}
	for group := range slices.Chunk(columns, width) {
		passes = append(passes, &pass{columns: group, left: group[0].table.Segments})
	}
	return passes
}

// runPasses runs the first round. The passes take turns, a few segments at a time,
// so that they go down a table side by side: the text that one column brings into
// the processor's cache is still there for the next.
func runPasses(ctx context.Context, passes []*pass, progress func(done, total int64)) error {
	waiting := make(chan *pass, len(passes))
	var done atomic.Int64
	var total int64
	for _, p := range passes {
		total += int64(len(p.left)) + 1
		waiting <- p
	}
	return parallel.Do(ctx, parallel.Workers(len(passes)), func(int) error {
		var w worker
		for {
			var p *pass
			select {
			case p = <-waiting:
			default: // every pass is finished, or another core has it
				return nil
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			steps := p.advance(&w)
			if len(p.left) > 0 {
				waiting <- p
			} else if err := p.decide(); err != nil {
				return err
			} else {
				steps++
			}
			progress(done.Add(int64(steps)), total)
		}
	})
}

// worker is what one core keeps between its turns.
type worker struct {
	run    [runLength]string
	cached *grid.Batch // the first batch that it read in its last turn
}

// advance reads the next segments, and returns how many.
func (p *pass) advance(w *worker) (segments int) {
	if p.sinks == nil {
		for _, c := range p.columns {
			p.sinks = append(p.sinks, c.firstSink())
		}
	}
	const cacheBytes = 256 << 10
	isNew := len(p.left) > 0 && w.cached != p.left[0].Batch
	if isNew {
		w.cached = p.left[0].Batch
	}
	for size := 0; len(p.left) > 0 && size < cacheBytes; segments++ {
		seg := p.left[0]
		if isNew && (seg.To-seg.From)*2 > len(seg.Batch.Rows) {
			seg.Batch.Prefetch()
		}
		for i, c := range p.columns {
			c.feedSegment(p.sinks[i], seg, w.run[:])
		}
		p.left, size = p.left[1:], size+len(seg.Batch.Text)*(seg.To-seg.From)/len(seg.Batch.Rows)
	}
	return segments
}

func (p *pass) decide() error {
	for _, c := range p.columns {
		if err := c.decide(); err != nil {
			return err
		}
	}
	return nil
}

// finish runs the second round for the pass's columns.
func (p *pass) finish(shown scalar.Convention) error {
	for _, c := range p.columns {
		if err := c.finish(shown); err != nil {
			return err
		}
	}
	return nil
}
