package infer

import (
	"github.com/rowcall/rowcall/internal/read/grid"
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

// feed gives every cell of some columns of one table to their sinks. It goes
// down the table a segment at a time, so that the text which one column brings
// into the cache is still there for the next.
func feed(columns []raw, sinks []sink) error {
	t, ctx := columns[0].table, columns[0].ctx
	run := make([]string, min(runLength, t.Len))
	for _, seg := range t.Segments {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i, c := range columns {
			if cells := seg.Batch.Column(c.layout().Index); cells != nil {
				feedSegment(sinks[i], t.Sheet, seg, cells, run)
			}
		}
	}
	return nil
}

// feed gives every cell of the column to a sink.
func (r raw) feed(s sink) error { return feed([]raw{r}, []sink{s}) }

func feedSegment(s sink, sheet *grid.Sheet, seg layout.Segment, c *grid.Column, run []string) {
	for i, offset := seg.From, seg.Row-seg.From; i < seg.To; {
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

// decideTogether types neighbouring columns, after one pass that reads each as
// the type that it seems to have.
func decideTogether(columns []*column) error {
	raws, sinks := make([]raw, len(columns)), make([]sink, len(columns))
	for i, c := range columns {
		raws[i], sinks[i] = c.raw, c.firstSink()
	}
	err := feed(raws, sinks)
	for i := 0; i < len(columns) && err == nil; i++ {
		err = columns[i].decide()
	}
	return err
}
