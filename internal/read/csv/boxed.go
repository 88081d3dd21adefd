package csv

import (
	"cmp"
	"context"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// This file reads a table that is drawn with bars and ruled lines, as SAP
// lists, database shells and Markdown print it. Such a table has no quoting.

// rowCount matches the line that a database shell prints under a result.
var rowCount = regexp.MustCompile(`^(\(\d+ rows?\)|\d+ rows?( in set| selected)\b.*)$`)

func isBar(r rune) bool { return r == '|' || r == '│' || r == '┃' || r == '║' }

// isRule reports whether a trimmed line is a ruled line, such as +---+---+.
func isRule(line string) bool {
	drawn := func(r rune) bool { return strings.ContainsRune("-=+|: ", r) || r >= '─' && r <= '╿' }
	return strings.TrimLeftFunc(line, drawn) == "" &&
		slices.ContainsFunc([]string{"---", "===", ":-", "-:", "──", "━━", "══"}, func(stroke string) bool { return strings.Contains(line, stroke) })
}

// isFramed reports whether a trimmed line starts and ends with a bar.
func isFramed(line string) bool {
	return len(line) > 1 && strings.IndexFunc(line, isBar) == 0 && strings.TrimRightFunc(line, isBar) != line
}

// lines yields each line of text with its line end, which is CR, LF or CRLF.
func lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start, end := 0, 0; start < len(text); start = end {
			if end = afterLineEnd(text, lineEnd(text, start)); !yield(text[start:end]) {
				return
			}
		}
	}
}

// isBoxed reports whether text starts with a drawn table: a ruled line under a
// row that is framed by bars, or one that crosses the bars of the row above it.
func isBoxed(text string) bool {
	text = text[:min(len(text), sampleBytes)]
	if strings.IndexByte(text, '|') < 0 && strings.IndexByte(text, "│"[0]) < 0 { // the other bars start with that byte too
		return false
	}
	var above string
	var seen, drawn int
	ruled := false
	for line := range lines(text) {
		if line = scalar.Trim(line); line == "" {
			continue
		}
		rule := isRule(line)
		if rule && !isRule(above) {
			crossesBars := strings.ContainsFunc(above, isBar) && strings.ContainsAny(line, "+┼╪╋╬")
			ruled = ruled || isFramed(above) || crossesBars
		}
		if rule || strings.ContainsFunc(line, isBar) {
			drawn++
		}
		above, seen = line, seen+1
		if seen == sampleRecords {
			break
		}
	}
	return ruled && drawn*2 > seen
}

// readBoxed reads a drawn table. Each line is a row, and a ruled line is a blank one.
func readBoxed(ctx context.Context, text string, meter *grid.Meter) (*File, error) {
	sheet := &grid.Sheet{Separator: '|'}
	builder := grid.NewBuilder(sheet, meter)
	var box boxRows
	row, done := 0, 0
	for line := range lines(text) {
		row, done = row+1, done+len(line)
		if row%batchRows == 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			meter.Report(int64(done), int64(len(text)))
		}
		trimmed := scalar.Trim(line)
		if isRule(trimmed) {
			box.rule()
			continue
		}
		if trimmed == "" || !strings.ContainsFunc(line, isBar) && rowCount.MatchString(trimmed) {
			continue
		}
		cells := box.split(line, meter.Columns)
		if err := cmp.Or(builder.Err(), meter.CheckColumns(len(cells))); err != nil {
			return nil, err
		}
		for column, cell := range cells {
			builder.Text(row, column, strings.ReplaceAll(scalar.Trim(cell), `\|`, "|"), 0) // the padding is no indent
		}
		sheet.Fields.Add(row, len(cells))
	}
	return &File{Sheet: sheet, Separator: "|"}, builder.Finish()
}

// boxRows splits the lines of a drawn table into cells.
type boxRows struct {
	last   boxLine
	header boxLine // the last line that stood on a rule and had more bars than any such line before
	cells  []string
}

// boxLine is where a line has its bars.
type boxLine struct {
	bars   []bar
	framed bool
}

// bar is a vertical bar in a line.
type bar struct {
	place      int // counted in characters
	start, end int // counted in bytes
}

// rule notes that a ruled line follows the last line.
func (b *boxRows) rule() {
	if len(b.last.bars) > len(b.header.bars) {
		b.header = boxLine{slices.Clone(b.last.bars), b.last.framed}
	}
}

// split returns the cells of a line. It stops counting soon after limit.
func (b *boxRows) split(line string, limit int) []string {
	bars, place := b.last.bars[:0], 0
	for i, r := range line {
		if isBar(r) && len(bars)-2 <= limit {
			bars = append(bars, bar{place, i, i + utf8.RuneLen(r)})
		}
		place++
	}
	if len(bars) > len(b.header.bars) { // Markdown escapes a bar that is part of a cell
		bars = slices.DeleteFunc(bars, func(x bar) bool { return strings.HasSuffix(line[:x.start], `\`) })
	}
	// In a line that has all of the header's bars, any other bar is part of a
	// cell. A header of two bars may only be the frame around a title.
	if want := len(b.header.bars); len(bars) > want && (want > 2 || !b.header.framed && want > 0) {
		if aligned := slices.DeleteFunc(slices.Clone(bars), func(x bar) bool { return !b.underHeaderBar(x.place) }); len(aligned) == want {
			bars = aligned
		}
	}
	// Where the header has no frame, a bar at each end means an empty cell there.
	b.last = boxLine{bars, len(bars) >= 2 && isFramed(scalar.Trim(line)) && (b.header.framed || b.header.bars == nil)}

	cells, start := b.cells[:0], 0
	for _, x := range bars {
		cells, start = append(cells, line[start:x.start]), x.end
	}
	cells = append(cells, line[start:])
	b.cells = cells
	if b.last.framed {
		return b.cells[1:len(bars)]
	}
	return b.cells
}

func (b *boxRows) underHeaderBar(place int) bool {
	_, found := slices.BinarySearchFunc(b.header.bars, place, func(x bar, place int) int { return x.place - place })
	return found
}
