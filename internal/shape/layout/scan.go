package layout

import (
	"context"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// scanner finds the unusual rows of a table's body, which may be something
// other than data. It looks at a few cells of each row and parses none, so
// that the plain rows of a long table cost next to nothing.
type scanner struct {
	*area
	// witnesses are columns in which a plain row has a number or a date. One of
	// them is enough.
	witnesses []int
	// key is a column that a plain row fills, or -1. If keyIsFigure, it does so
	// with a number or a date.
	key         int
	keyIsFigure bool
	wide        bool // a plain row has more than one cell
	// A row that has one of the header's names in nameColumn may repeat it.
	nameColumn  int
	names       map[string]bool // in lower case
	nameLengths uint64          // a bit for each name's length, modulo 64
	nameStarts  [256]bool
}

func (b *block) newScanner() *scanner {
	const maxWitnesses = 3
	s := &scanner{area: b.area, key: -1, wide: b.sample.width > 1, names: map[string]bool{}}
	nearlyAll := func(column int, test func(cell) bool) bool {
		passed, records := 0, 0
		for _, r := range b.sample.rows {
			if r.values > 0 || b.sample.allText() {
				if records++; r.fills(column) && test(r.get(column)) {
					passed++
				}
			}
		}
		return passed > 0 && passed*4 >= records*3
	}
	isFigure := func(c cell) bool { return c.Kind.Base() != grid.Text || looksLikeFigure(c.Text) }
	for _, column := range b.sample.typed {
		if len(s.witnesses) < maxWitnesses && nearlyAll(column, isFigure) {
			s.witnesses = append(s.witnesses, column)
		}
	}
	if key := b.sample.key(); nearlyAll(key, func(cell) bool { return true }) {
		s.key, s.keyIsFigure = key, slices.Contains(s.witnesses, key)
	}
	for i, r := range b.header {
		if i == 0 {
			s.nameColumn = r.first().column
		}
		for _, c := range r.cells {
			if name := c.Text; name != "" {
				s.names[strings.ToLower(name)], s.nameStarts[name[0]|0x20] = true, true
				s.nameLengths |= 1 << (len(name) % 64)
			}
		}
	}
	return s
}

// looksLikeFigure tells numbers and dates from words at a glance.
func looksLikeFigure(text string) bool {
	return text != "" && (text[0]-'0' <= 9 || (text[0]|0x20)-'a' > 'z'-'a' && scalar.HasDigit(text))
}

// each calls f for the unusual rows from first up to end, in order, until it
// returns false. It scans ever longer stretches, so that a sheet of many short
// tables is not scanned to its end for each of them.
func (s *scanner) each(ctx context.Context, first, end int, f func(index int) bool) error {
	for length := 2 * sampleRows; first < end; first, length = first+length, 4*length {
		var segments []Segment
		s.segments(first, min(first+length, end), func(segment Segment) { segments = append(segments, segment) })
		found := make([][]int, len(segments))
		err := parallel.Do(ctx, len(segments), func(i int) error {
			found[i] = s.scan(segments[i])
			return nil
		})
		if err != nil {
			return err
		}
		for _, index := range slices.Concat(found...) {
			if !f(index) {
				return nil
			}
		}
	}
	return nil
}

// scan returns the indexes of a segment's unusual rows.
func (s *scanner) scan(segment Segment) []int {
	b := segment.Batch
	unusual := make([]bool, segment.To)
	s.markLabels(segment, unusual)
	var witnesses []*grid.Column
	for _, column := range s.witnesses {
		witnesses = append(witnesses, b.Column(column))
	}
	key, names := b.Column(max(s.key, 0)), b.Column(s.nameColumn)
	previous := int32(s.number(max(segment.Row-1, 0)))
	var indexes []int
	for i := segment.From; i < segment.To; i++ {
		plain := !unusual[i] && int(b.Rows[i]-previous) <= s.spacing && !s.hasName(b, names, i)
		switch {
		case !plain:
		case s.keyIsFigure:
			plain = s.hasFigure(b, key, i)
		case s.key >= 0 && (key == nil || !key.IsFilled(i)):
			plain = false
		case len(witnesses) > 0:
			plain = slices.ContainsFunc(witnesses, func(c *grid.Column) bool { return s.hasFigure(b, c, i) })
		}
		if previous = b.Rows[i]; !plain {
			indexes = append(indexes, segment.Row+i-segment.From)
		}
	}
	return indexes
}

func (s *scanner) hasFigure(b *grid.Batch, c *grid.Column, i int) bool {
	if c == nil || c.Kinds != nil && c.Kinds[i].Base() != grid.Text {
		return c != nil && c.IsFilled(i)
	}
	return looksLikeFigure(s.TextOf(b, c.Refs[i]))
}

func (s *scanner) hasName(b *grid.Batch, c *grid.Column, i int) bool {
	if c == nil || c.Kinds != nil && c.Kinds[i].Base() != grid.Text {
		return false
	}
	text := s.TextOf(b, c.Refs[i])
	return text != "" && s.nameLengths>>(len(text)%64)&1 != 0 && s.nameStarts[text[0]|0x20] && s.names[strings.ToLower(text)]
}

const (
	// labelCells is how many of a row's first filled cells may hold a total's label.
	labelCells = 3
	// sumFormulas are the flags of formulas that add up their own column.
	sumFormulas = grid.Sum | grid.Plus | grid.SumBelow
)

// markLabels marks the rows that have a total's label or formula, and the lone
// rows of a wide table.
func (s *scanner) markLabels(segment Segment, unusual []bool) {
	b := segment.Batch
	var ordinary [32]string // recent texts that only start or end like a label
	seen, open := make([]uint8, segment.To), segment.To-segment.From
	for j := range b.Columns {
		c := &b.Columns[j]
		for i := segment.From; i < segment.To && c.Kinds != nil; i++ {
			unusual[i] = unusual[i] || c.Kinds[i]&sumFormulas != 0
		}
		for i := segment.From; i < segment.To && open > 0; i++ {
			if seen[i] == labelCells || !c.IsFilled(i) {
				continue
			}
			if seen[i]++; seen[i] == labelCells {
				open--
			}
			if c.Kinds != nil && c.Kinds[i].Base() != grid.Text {
				continue
			}
			text := s.TextOf(b, c.Refs[i])
			if !mayBeLabel(text) {
				unusual[i] = unusual[i] || startsRuled(text)
				continue
			}
			if known := &ordinary[headKey(text)%uint32(len(ordinary))]; *known != text {
				if kind, _ := readLabel(text); kind != noLabel {
					unusual[i] = true
				} else {
					*known = text
				}
			}
		}
	}
	for i := segment.From; i < segment.To && s.wide && open > 0; i++ {
		unusual[i] = unusual[i] || seen[i] == 1
	}
}
