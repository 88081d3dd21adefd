package index

import (
	"math/bits"
	"slices"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// postings says where the rows of each class are. Listing the rows would take more
// memory than their codes do, so it only lists the zone that each lies in: a short
// run of rows, whose codes are quick to scan. A class divides the table into 768
// zones for each row that it has.
//
// The zones are in Elias-Fano coding, at 12 bits each. A class's entries run from
// its start, in the order of their rows, and it has four bits of high for each.
type postings struct {
	starts []int32 // by class
	// low holds the lowest byte of each entry's zone.
	low []uint8
	// high holds the rest: the class's entry i sets its bit zone>>8 + i.
	high columnar.Bitmap
}

const (
	highBitsPerRow = 4
	zonesPerRow    = (highBitsPerRow - 1) << 8
)

// zoneLen returns the number of rows in a zone of a class that has count of the table's.
func zoneLen(count int32, rows int) int { return rows/zonesPerRow/int(count) + 1 }

// Rows returns the rows of a class, in order. The caller must not change them.
func (c *Classes) Rows(class int) []int32 {
	codes, count, n := codesOf(&c.Codes), c.Counts()[class], c.x.Cells.Len
	switch {
	case count <= 1:
		return c.First()[class:][:count]
	case c.isCommon(count):
		return codes.rowsWith([]int32{int32(class)})
	case c.Codes.U8 != nil: // postings would be larger than such codes, which are quick to scan
		return codes.appendRows(make([]int32, 0, count), class, 0, n)
	}
	p := c.postings.get(c.buildPostings)
	rows, size, start := make([]int32, 0, count), zoneLen(count, n), int(p.starts[class])
	bit, previous := highBitsPerRow*start, -1
	for i, low := range p.low[start:][:count] {
		for p.high[bit/64]>>(bit%64) == 0 {
			bit += 64 - bit%64
		}
		bit += bits.TrailingZeros64(p.high[bit/64] >> (bit % 64))
		if zone := (bit-highBitsPerRow*start-i)<<8 | int(low); zone != previous {
			rows, previous = codes.appendRows(rows, class, zone*size, min(n, (zone+1)*size)), zone
		}
		bit++
	}
	return rows
}

// RowsOf returns the rows of some classes, in order, unless there are more than
// limit, or a scan is likely to be quicker.
func (c *Classes) RowsOf(classes []int, limit int) ([]int32, bool) {
	if likely := int64(len(classes)) * int64(c.x.Cells.Len/c.Len()); likely > int64(limit) && c.counts.isFirstUse() {
		return nil, false
	}
	count := 0
	for _, class := range classes {
		count += int(c.Counts()[class])
	}
	if count > limit || (c.Codes.U8 != nil && len(classes) > 4) {
		return nil, false
	}
	rows := make([]int32, 0, count)
	for _, class := range classes {
		rows = append(rows, c.Rows(class)...)
	}
	slices.Sort(rows)
	return rows, true
}

// isCommon reports whether a class has so many of the rows that scanning for them
// is about as quick as using them.
func (c *Classes) isCommon(count int32) bool { return int(count) > max(Block, c.x.Cells.Len/32) }

// buildPostings leaves out the classes that are common, and those of one row.
func (c *Classes) buildPostings() *postings {
	type cursor struct{ next, start, zoneLen int32 }
	p, cursors, n := &postings{starts: make([]int32, c.Len())}, make([]cursor, c.Len()), int32(0)
	for class, count := range c.Counts() {
		if count > 1 && !c.isCommon(count) {
			p.starts[class], cursors[class] = n, cursor{n, n, int32(zoneLen(count, c.x.Cells.Len))}
			n += count
		}
	}
	p.low, p.high = make([]uint8, n), columnar.NewBitmap(highBitsPerRow*int(n))
	for row := range c.x.Cells.Len {
		if at := &cursors[c.Codes.At(row)]; at.zoneLen != 0 {
			zone := int(uint32(row) / uint32(at.zoneLen))
			p.low[at.next] = uint8(zone)
			p.high.Set(highBitsPerRow*int(at.start) + zone>>8 + int(at.next-at.start))
			at.next++
		}
	}
	return p
}

func (p *postings) size() int {
	if p == nil {
		return 0
	}
	return bytesOf(p.starts) + bytesOf(p.low) + bytesOf(p.high)
}
