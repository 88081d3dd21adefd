package infer

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar/packed"
	"github.com/rowcall/rowcall/internal/shape/layout"
)

// pass is the first round for some columns of one table. It reads each as the
// type that it seems to have, all side by side down the table, so that the text
// which one column brings into the processor's cache is still there for the next.
type pass struct {
	columns []*column
	left    []layout.Segment // those that have not been read yet
}

// widestPass is the most columns in a pass. Each needs some kilobytes while it is being
// read, and those of thousands would not fit in the cache.
const widestPass = 256

// passes shares the first round among the cores. A table starts as one pass, or
// several if it is wide. A pass gives half of its columns away whenever a core has
// nothing to do. A column thus seldom moves, and its dictionary stays in one core's cache.
type passes struct {
	waiting    chan *pass
	idle       atomic.Int64 // the cores with no pass, less the passes that wait
	unfinished atomic.Int64 // columns

	done     atomic.Int64 // of total, which counts each column's segments and its decision
	total    int64
	progress func(done, total int64)
}

// runPasses runs the first round for the columns of each table, on so many cores.
func runPasses(ctx context.Context, tables [][]*column, cores int, progress func(done, total int64)) error {
	var first []*pass
	for _, table := range tables {
		for columns := range slices.Chunk(table, widestPass) {
			first = append(first, &pass{columns, columns[0].table.Segments})
		}
	}
	ps := &passes{waiting: make(chan *pass, len(first)+cores), progress: progress}
	for _, p := range first {
		ps.total += int64(len(p.columns)) * int64(len(p.left)+1)
		ps.unfinished.Add(int64(len(p.columns)))
		ps.waiting <- p
	}
	ps.idle.Store(int64(cores - len(first)))
	// A core stops only if all is done or something has failed. The idle ones must then stop too.
	stopped, stop := context.WithCancel(context.Background())
	defer stop()
	return parallel.Do(ctx, cores, func(int) error {
		defer stop()
		var buffer packed.Buffer
		for ps.unfinished.Load() > 0 {
			select {
			case p := <-ps.waiting:
				if err := ps.run(ctx, p, &buffer); err != nil {
					return err
				}
				ps.idle.Add(1)
			case <-stopped.Done():
				return nil
			}
		}
		return nil
	})
}

// run reads the rest of a pass's segments, and then decides the type of each of its columns.
func (ps *passes) run(ctx context.Context, p *pass, buffer *packed.Buffer) error {
	for ; len(p.left) > 0; p.left = p.left[1:] {
		if err := ctx.Err(); err != nil {
			return err
		}
		ps.share(p)
		seg := p.left[0]
		if len(seg.Batch.Columns) <= 4*widestPass { // otherwise, nearly all of the text is for other passes
			seg.Prefetch()
		}
		for _, c := range p.columns {
			for _, s := range c.firstSinks() {
				c.feedSegment(s, seg, buffer)
			}
		}
		ps.progress(ps.done.Add(int64(len(p.columns))), ps.total)
	}
	for ; len(p.columns) > 0; p.columns = p.columns[1:] {
		ps.share(p)
		if err := p.columns[0].decide(); err != nil {
			return err
		}
		ps.progress(ps.done.Add(1), ps.total)
		ps.unfinished.Add(-1)
	}
	return nil
}

// share gives every other column of a pass to a core that is idle, if there is one.
func (ps *passes) share(p *pass) {
	idle := ps.idle.Load()
	if len(p.columns) < 2 || idle <= 0 || !ps.idle.CompareAndSwap(idle, idle-1) {
		return
	}
	var halves [2][]*column
	for i, c := range p.columns {
		halves[i%2] = append(halves[i%2], c)
	}
	p.columns = halves[0]
	ps.waiting <- &pass{halves[1], p.left}
}
