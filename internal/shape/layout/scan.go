package layout

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// scanner finds the unusual rows of a table's body, which may be something
// other than data. It looks at a few cells of each row and parses none, so
// that the plain rows of a long table cost next to nothing.
type scanner struct {
	*area
	sample *profile
	body   int // the index of the first row
	// required are the first two columns that nearly every record fills. A title,
	// a label or a total leaves one of them blank.
	required []int
	// figureColumns are columns in which nearly every record has a number or a date.
	// A header or a note has no number or date in any of them.
	figureColumns []int
	// codes are columns of IDs that need no search for labels. A total with its
	// label in one of them is found anyway, since it leaves a required column blank.
	codes []int
	// A row that has one of the header's names in nameColumn may repeat it.
	nameColumn int
	names      []*nameSet
	// wordsAreUsual says that many records have had words in place of their values,
	// so that another such row is no header.
	wordsAreUsual bool
}

func (b *block) newScanner() *scanner {
	const maxRequired, maxFigureColumns = 2, 3
	s := &scanner{area: b.area, sample: b.sample, body: b.body, names: b.headerNames}
	isFigure := func(c cell) bool { return c.Kind.Base() != grid.Text || looksLikeFigure(c.Text) }
	for _, column := range b.sample.order {
		if len(s.required) < maxRequired && b.sample.nearlyAll(column, func(cell) bool { return true }) {
			s.required = append(s.required, column)
		}
		if len(s.figureColumns) < maxFigureColumns && b.sample.typeOf(column) != scalar.Text && b.sample.nearlyAll(column, isFigure) {
			s.figureColumns = append(s.figureColumns, column)
		}
	}
	isAmounts := func(column int) bool { return b.sample.typeOf(column) == scalar.Number }
	if len(s.required) == maxRequired && !slices.ContainsFunc(s.required, isAmounts) {
		for _, column := range s.required {
			if !b.sample.any(column, nil, func(c cell) bool { return !isCode(c.Text) }) {
				s.codes = append(s.codes, column)
			}
		}
	}
	if len(s.figureColumns) > 0 && s.figureColumns[0] == b.sample.key() {
		s.figureColumns = s.figureColumns[:1] // a word in place of a row's number or date is unusual by itself
	}
	if len(b.header) > 0 {
		s.nameColumn = b.header[0].first().column
	}
	return s
}

// looksLikeFigure tells numbers and dates from words at a glance.
func looksLikeFigure(text string) bool {
	return text != "" && (text[0]-'0' <= 9 || !isLetter(text[0]) && scalar.HasDigit(text))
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

// scan returns the indexes of a segment's unusual rows. It goes down one column
// at a time, and each step sets the flags of the rows that it finds unusual.
func (s *scanner) scan(segment Segment) (indexes []int) {
	unusual := make([]bool, segment.To)
	s.flagGaps(segment, unusual)
	s.flagBlanks(segment, unusual)
	s.flagWords(segment, unusual)
	// Far down a long table, a record with a blank or an invalid cell is not worth unpacking.
	for i := max(segment.From, segment.From+s.body+shortTable-segment.Row); i < segment.To; i++ {
		unusual[i] = unusual[i] && !s.isPlainRecord(segment.Batch, i)
	}
	s.flagNames(segment, unusual)
	for j := range segment.Batch.Columns {
		c := &segment.Batch.Columns[j]
		for i := segment.From; i < segment.To && c.Kinds != nil; i++ {
			unusual[i] = unusual[i] || c.Kinds[i]&sumFormulas != 0
		}
		// A label further right, or among values, leaves a required column blank.
		const labelColumns = 3
		if len(s.required) == 0 || j < labelColumns && s.sample.typeOf(c.Index) == scalar.Text && !slices.Contains(s.codes, c.Index) {
			s.flagLabels(segment, c, unusual)
		}
	}
	for i := segment.From; i < segment.To; i++ {
		if unusual[i] {
			indexes = append(indexes, segment.Row+i-segment.From)
		}
	}
	return indexes
}

// sumFormulas are the flags of formulas that add up their own column.
const sumFormulas = grid.Sum | grid.Plus | grid.SumBelow

// flagGaps flags the rows that follow a gap.
func (s *scanner) flagGaps(segment Segment, unusual []bool) {
	numbers := segment.Batch.Rows
	unusual[segment.From] = s.afterGap(segment.Row)
	if int(numbers[segment.To-1]-numbers[segment.From]) == segment.To-1-segment.From {
		return
	}
	for i := segment.From + 1; i < segment.To; i++ {
		unusual[i] = int(numbers[i]-numbers[i-1]) > s.spacing
	}
}

// flagBlanks flags the rows that leave a required column blank. In a wide table
// that is too sparse to have two, it flags the rows that have one cell.
func (s *scanner) flagBlanks(segment Segment, unusual []bool) {
	for _, column := range s.required {
		c := segment.Batch.Column(column)
		for i := segment.From; i < segment.To; i++ {
			if c == nil || !c.IsFilled(i) {
				unusual[i] = true
			}
		}
	}
	for i := segment.From; i < segment.To && len(s.required) < 2 && s.sample.width > 1; i++ {
		filled := 0
		for j := 0; j < len(segment.Batch.Columns) && filled < 2; j++ {
			if segment.Batch.Columns[j].IsFilled(i) {
				filled++
			}
		}
		unusual[i] = unusual[i] || filled == 1
	}
}

// flagWords flags the rows that have no figure in any of the figureColumns.
func (s *scanner) flagWords(segment Segment, unusual []bool) {
	if len(s.figureColumns) == 0 {
		return
	}
	b := segment.Batch
	hasFigure := func(c *grid.Column, i int) bool {
		return c != nil && (holdsText(c, i) && looksLikeFigure(s.TextOf(b, c.Refs[i])) || !holdsText(c, i) && c.IsFilled(i))
	}
	first := b.Column(s.figureColumns[0])
	for i := segment.From; i < segment.To; i++ {
		if !hasFigure(first, i) && !slices.ContainsFunc(s.figureColumns[1:], func(column int) bool { return hasFigure(b.Column(column), i) }) {
			unusual[i] = true
		}
	}
}

// isPlainRecord takes a second look at a row that has a blank, a word among
// values or a gap above it. It is plainly a record if it has a name that is no
// label, something else besides, and nothing that could be a heading.
func (s *scanner) isPlainRecord(b *grid.Batch, i int) bool {
	filled, names, figures, headings := 0, 0, 0, 0
	afterGap := i == 0 || int(b.Rows[i]-b.Rows[i-1]) > s.spacing
	for j := range b.Columns {
		c := &b.Columns[j]
		if !c.IsFilled(i) {
			continue
		}
		filled++
		text := ""
		if holdsText(c, i) {
			text = s.TextOf(b, c.Refs[i])
		}
		_, typed := slices.BinarySearch(s.sample.typed, c.Index)
		switch {
		case totals.MayBeLabel(text), c.Index == s.nameColumn && s.isHeaderName(text):
			return false
		case !typed || c.Index == s.sample.key() && (text == "" || looksLikeFigure(text)):
			names++
		case text != "" && !looksLikeFigure(text):
			// A word that stands in for a value, such as TBD or n/a, is no heading.
			if afterGap || !s.wordsAreUsual && !isPlaceholderText(text) && !scalar.IsMissing(text) {
				headings++
			}
		case len(text) == len("2026") && text >= "1900" && text <= "2100":
			headings++
		case text != "" || c.Numbers == nil || c.Numbers[i] < firstYear || c.Numbers[i] > lastYear:
			figures++
		}
	}
	return filled > 1 && names > 0 && (figures > headings || headings < 2 && !afterGap)
}

func holdsText(c *grid.Column, i int) bool { return c.Kinds == nil || c.Kinds[i].Base() == grid.Text }

// flagNames flags the rows that start with one of the header's names.
func (s *scanner) flagNames(segment Segment, unusual []bool) {
	c := segment.Batch.Column(s.nameColumn)
	if c == nil || len(s.figureColumns) == 1 && s.figureColumns[0] == s.nameColumn {
		return // flagWords has found those
	}
	for _, names := range s.names {
		for i := segment.From; i < segment.To; i++ {
			if !holdsText(c, i) {
				continue
			}
			if text := s.TextOf(segment.Batch, c.Refs[i]); names.mayHave(text) && names.hasText(text) {
				unusual[i] = true
			}
		}
	}
}

func (s *scanner) isHeaderName(text string) bool {
	return slices.ContainsFunc(s.names, func(names *nameSet) bool { return names.mayHave(text) && names.hasText(text) })
}

// flagLabels flags the rows that have a total's label, or a ruled line, in a column.
func (s *scanner) flagLabels(segment Segment, c *grid.Column, unusual []bool) {
	var ordinary [32]string // recent texts that only start or end like a label
	for i := segment.From; i < segment.To; i++ {
		if !holdsText(c, i) {
			continue
		}
		text := s.TextOf(segment.Batch, c.Refs[i])
		if startsRuled(text) {
			unusual[i] = true
		}
		if !totals.MayBeLabel(text) {
			continue
		}
		if known := &ordinary[(len(text)+int(text[1])+int(text[len(text)-1]))%len(ordinary)]; *known != text {
			if kind, _ := totals.ReadLabel(text); kind != totals.NoLabel {
				unusual[i] = true
			} else {
				*known = text
			}
		}
	}
}
