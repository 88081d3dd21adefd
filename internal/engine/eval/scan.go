package eval

import (
	"context"
	"iter"
	"sync"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// span is the rows in list or, if that is nil, len rows from first on.
type span struct {
	first, len int
	list       []int32
}

// batch is up to a block of rows, with room to load their cells.
type batch struct {
	span
	listRoom  [index.Block + 8]int32
	groupRoom [index.Block]uint32
	classRoom [index.Block]uint32
	keyRoom   [index.Block]int64
}

var batches = sync.Pool{New: func() any { return new(batch) }}

// scan calls visit with every batch of r, in order within each part.
func (r *Rows) scan(ctx context.Context, parts int, visit func(part int, b *batch)) {
	r.scanOrMask(ctx, parts, visit, nil)
}

// blockMask marks some of the rows of a whole block.
type blockMask = [index.WordsPerBlock]uint64

// scanOrMask is scan, but gives a block of which r has many rows to masked,
// unless that is nil. To go through them all is quicker than to list those.
func (r *Rows) scanOrMask(ctx context.Context, parts int, visit func(part int, b *batch), masked func(part, first int, mask *blockMask)) {
	blocks := index.Blocks(r.table)
	if r.list != nil {
		blocks = index.Blocks(r.Len)
	}
	eachPart(ctx, parts, blocks, func(part int, blocks iter.Seq[int]) {
		b := batches.Get().(*batch)
		for block := range blocks {
			if masked != nil && r.bits != nil && (block+1)*index.Block <= r.table {
				if mask := r.bits[block*index.WordsPerBlock:][:index.WordsPerBlock]; countBits(mask) > index.Block/3 {
					masked(part, block*index.Block, (*blockMask)(mask))
					continue
				}
			}
			if b.load(r, block); b.len > 0 {
				visit(part, b)
			}
		}
		b.list = nil
		batches.Put(b)
	})
}

func (b *batch) load(r *Rows, block int) {
	b.first, b.list = block*index.Block, nil
	if r.list != nil {
		b.list = r.list[b.first:min(r.Len, b.first+index.Block)]
		b.len = len(b.list)
		return
	}
	if b.len = min(index.Block, r.table-b.first); r.bits == nil {
		return
	}
	words := r.bits[block*index.WordsPerBlock:][:(b.len+63)/64]
	count := countBits(words)
	if count == b.len {
		return
	}
	b.list, b.len = b.listRoom[:count], count
	room := b.listRoom[:]
	for i, w := range words {
		room = listBits(room, w, int32(b.first+i*64))
	}
}

func (b span) row(i int) int32 {
	if b.list != nil {
		return b.list[i]
	}
	return int32(b.first + i)
}

// keys returns the batch's keys, using its room for them if it must.
func (b *batch) keys(o *index.Order) []int64 {
	switch {
	case o.IsText() && b.list == nil:
		return index.Ranks(o, b.keyRoom[:b.len], b.first)
	case o.IsText():
		for i, row := range b.list {
			b.keyRoom[i] = o.Key(int(row))
		}
		return b.keyRoom[:b.len]
	case o.Wide == nil:
		return gather(b.keyRoom[:], o.Narrow, b.span)
	case b.list == nil:
		return o.Wide[b.first:][:b.len]
	}
	return gather(b.keyRoom[:], o.Wide, b.span)
}

// codes returns the batch's codes, using room if it must.
func (b *batch) codes(codes *columnar.Codes, room *[index.Block]uint32) []uint32 {
	switch {
	case codes.U8 != nil:
		return gather(room[:], codes.U8, b.span)
	case codes.U16 != nil:
		return gather(room[:], codes.U16, b.span)
	case b.list == nil:
		return codes.U32[b.first:][:b.len]
	}
	return gather(room[:], codes.U32, b.span)
}

type integer interface {
	uint8 | uint16 | uint32 | int32 | int64
}

// gather copies some rows of from to the start of to.
func gather[To, From integer](to []To, from []From, b span) []To {
	if b.list != nil {
		return gatherListed(to[:len(b.list)], from, b.list)
	}
	from, to = from[b.first:][:b.len], to[:b.len]
	i := 0
	for ; i+8 <= len(from); i += 8 {
		f, t := (*[8]From)(from[i:i+8]), (*[8]To)(to[i:i+8])
		t[0], t[1], t[2], t[3] = To(f[0]), To(f[1]), To(f[2]), To(f[3])
		t[4], t[5], t[6], t[7] = To(f[4]), To(f[5]), To(f[6]), To(f[7])
	}
	for ; i < len(from); i++ {
		to[i] = To(from[i])
	}
	return to
}

func gatherListed[To, From integer](to []To, from []From, rows []int32) []To {
	i := 0
	for ; i+4 <= len(rows); i += 4 {
		r, t := (*[4]int32)(rows[i:i+4]), (*[4]To)(to[i:i+4])
		t[0], t[1], t[2], t[3] = To(from[r[0]]), To(from[r[1]]), To(from[r[2]]), To(from[r[3]])
	}
	for ; i < len(rows); i++ {
		to[i] = To(from[rows[i]])
	}
	return to
}
