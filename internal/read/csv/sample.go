package csv

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

const (
	sampleBytes   = 1 << 18
	sampleRecords = 100
	sampleFields  = 1 << 15
)

// shape is what a file's records are usually like. It guides the repair of
// stray quotes.
type shape struct {
	width   int
	numeric []bool // the columns whose cells are numbers or dates
}

// sample is a file's first records under one dialect.
type sample struct {
	dialect *Dialect
	records [][]string // without blank lines and comments
	lines   []string   // the records as written

	start       int     // the first record of the table, after any titles
	width       int     // the commonest width above 1
	consistency float64 // the share of the table's records that have it

	quoted, backslashed, repairs int // see [scanner]
}

// takeSample reads the first records from start on.
func takeSample(text string, start int, d *Dialect) *sample {
	text = text[:min(len(text), start+8*sampleBytes)]
	scan := scanner{text: text, pos: start, dialect: d, limits: grid.Limits{Columns: sampleFields, CellBytes: math.MaxInt}}
	s := &sample{dialect: d, records: make([][]string, 0, sampleRecords), lines: make([]string, 0, sampleRecords)}
	var sheet grid.Sheet
	for scan.pos < min(len(text), start+sampleBytes) && len(s.records) < sampleRecords {
		scan.reset()
		scan.record()
		s.repairs += scan.repairs
		line := scalar.Trim(text[scan.base:scan.pos])
		isComment := len(s.records) == 0 && strings.HasPrefix(line, "# ") && scan.pos < len(text)
		if line == "" || isComment {
			continue
		}
		batch := grid.Batch{Text: text[scan.base:], Long: scan.long}
		record := make([]string, len(scan.refs))
		for i, ref := range scan.refs {
			record[i] = sheet.TextOf(&batch, ref)
		}
		s.records, s.lines = append(s.records, record), append(s.lines, line)
	}
	s.quoted, s.backslashed = scan.quoted, scan.backslashed
	s.measure()
	return s
}

// measure sets start, width and consistency. The table starts where two records in a row are split.
func (s *sample) measure() {
	splits := func(i int) bool { return len(s.records[min(i, len(s.records)-1)]) > 1 }
	for s.start < len(s.records) && (!splits(s.start) || !splits(s.start+1)) {
		s.start++
	}
	if s.start == len(s.records) && s.start > 0 && splits(0) {
		s.start = 0 // only the header splits, because the rows under it are short
	}
	counts := map[int]int{}
	for _, record := range s.records[s.start:] {
		if width := len(record); width > 1 {
			if counts[width]++; counts[width] > counts[s.width] {
				s.width = width
			}
		}
	}
	s.consistency = float64(counts[s.width]) / float64(max(1, len(s.records)-s.start))
}

// isTable reports whether the separator really separates, and is not just a
// part of some cells in a file of one column.
func (s *sample) isTable() bool {
	table := s.records[s.start:]
	split := 0
	for _, record := range table {
		if len(record) > 1 {
			split++
		}
	}
	if s.start == 0 {
		return split > 0
	}
	if split < 2 || split*3 < len(table) {
		return false
	}
	// Under a header of one cell, 1,5 is one number and "Doe, Jane" one name.
	numbers, prose, values := true, true, false
	for i, record := range table {
		line := s.lines[s.start+i]
		numbers = numbers && (isValue(line) || scalar.IsMissing(line))
		prose = prose && strings.Count(line, string(s.dialect.Separator)+" ") == len(record)-1
		values = values || slices.ContainsFunc(record[1:], isValue)
	}
	regular := s.consistency > 0.9
	headed := !slices.ContainsFunc(table[0], isValue)
	// Under a header of one word, lists of different lengths are single cells.
	lists := s.start == 1 && !regular && !values && !strings.Contains(s.lines[0], " ")
	sentences := prose && (!values || !regular || !headed)
	return !numbers && !lists && !sentences
}

// isValue reports whether a cell is a number, a date, a time or a boolean.
func isValue(cell string) bool { return scalar.TypeOf(cell) != scalar.Text }

// cleanShare is the share of the table's records in which no cell looks like
// several cells of another dialect.
func (s *sample) cleanShare() float64 {
	clean := 0
	for _, record := range s.records[s.start:] {
		if !slices.ContainsFunc(record, s.looksUnsplit) {
			clean++
		}
	}
	return float64(clean) / float64(len(s.records)-s.start)
}

// looksUnsplit reports whether a text cell holds another separator, with no space after it.
func (s *sample) looksUnsplit(cell string) bool {
	for i := range len(cell) {
		if b := cell[i]; b != s.dialect.Separator && strings.IndexByte(separators, b) >= 0 && !strings.HasPrefix(cell[i+1:], " ") {
			return !isValue(cell)
		}
	}
	return false
}

// shape describes the first few full records under the header.
func (s *sample) shape() shape {
	const enough = 12
	votes := make([]int, s.width)
	seen := 0
	for _, record := range s.records[min(s.start+1, len(s.records)):] {
		if len(record) != s.width {
			continue
		}
		for i, cell := range record {
			if scalar.HasDigit(cell) && isValue(cell) {
				votes[i]++
			}
		}
		if seen++; seen == enough {
			break
		}
	}
	numeric := make([]bool, s.width)
	for i := range numeric {
		numeric[i] = votes[i]*2 > seen
	}
	return shape{s.width, numeric}
}

// separator returns the separator, as a hint to how the file writes its numbers.
// A file of one column counts as comma-separated, unless it has a comma outside quotes.
func (s *sample) separator() byte {
	if s.dialect.Separator != noSeparator {
		return s.dialect.Separator
	}
	if slices.ContainsFunc(s.lines, func(line string) bool { return line[0] != s.dialect.Quote && strings.Contains(line, ",") }) {
		return ';'
	}
	return ','
}
