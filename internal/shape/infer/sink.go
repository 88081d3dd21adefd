package infer

import (
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar/packed"
	"github.com/rowcall/rowcall/internal/shape/layout"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// sink takes a column's cells in order.
type sink interface {
	// texts takes consecutive rows that are text or empty. Their memory may be reused afterwards.
	texts(row int, run packed.Run)
	// text takes one row that is text. Its memory may be reused too, unless it is
	// longer than [columnar.LongText].
	text(row int, text string)
	// boolean takes a workbook's TRUE or FALSE.
	boolean(row int, c grid.Cell)
	// values takes consecutive rows that are a workbook's numbers of one format.
	values(row, format int, numbers []float64)
	// errorCell takes an error value, or a formula with no saved value.
	errorCell(columnar.ErrorCell)
	// end follows the last cell.
	end()
}

// eachText gives a sink the texts of a run one by one.
func eachText(s sink, row int, run packed.Run) {
	for i := range run.Len() {
		if text := run.At(i); text != "" {
			s.text(row+i, text)
		}
	}
}

// feed gives every cell of the column to a sink.
func (r raw) feed(s sink) error {
	var buffer packed.Buffer
	for _, seg := range r.table.Segments {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		r.feedSegment(s, seg, &buffer)
	}
	s.end()
	return nil
}

// feedSegment gives one segment of the column to a sink.
func (r raw) feedSegment(s sink, seg layout.Segment, buffer *packed.Buffer) {
	c := seg.Batch.Column(r.layout().Index)
	for i, offset := seg.From, seg.Row-seg.From; c != nil && i < seg.To; {
		n := min(packed.MaxRun, seg.To-i)
		if c.Kinds != nil {
			n = countTexts(c.Kinds[i : i+n])
		}
		if n > 0 {
			r.feedTexts(s, offset+i, seg.Batch, c.Refs[i:i+n], buffer)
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

// feedTexts gives a sink some text cells of a batch.
func (r raw) feedTexts(s sink, row int, batch *grid.Batch, refs []grid.Ref, buffer *packed.Buffer) {
	// A run takes longer than it saves in a small table, if it is short, or if few of its cells are filled.
	const fewRows, shortestRun, sparse = 1000, 8, 6
	if r.table.Len <= fewRows || len(refs) < shortestRun {
		for i, ref := range refs {
			if text := r.table.Sheet.TextOf(batch, ref); text != "" {
				s.text(row+i, text)
			}
		}
		return
	}
	switch run, inPlace := packed.NewRun(batch.Text, refs); {
	case !inPlace:
		r.feedCopies(s, row, batch, refs, buffer)
	case run.CountFilled()*sparse < run.Len():
		eachText(s, row, run)
	default:
		s.texts(row, run)
	}
}

// feedCopies is feedTexts for texts that lie apart, such as a workbook's shared strings.
// It copies the short ones together into runs.
func (r raw) feedCopies(s sink, row int, batch *grid.Batch, refs []grid.Ref, buffer *packed.Buffer) {
	first := 0 // of those in the buffer
	flush := func(end int) {
		if end > first {
			s.texts(row+first, buffer.Run())
		}
	}
	for i, ref := range refs {
		text := r.table.Sheet.TextOf(batch, ref)
		if len(text) <= columnar.LongText {
			buffer.Add(text)
			continue
		}
		flush(i)
		s.text(row+i, text)
		first = i + 1
	}
	flush(len(refs))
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
