package totals

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

const (
	// longTable is the most rows that are added up.
	longTable = 2000
	// enoughDigits is how many digits of a row's sums must agree, after the first of each, to rule out chance.
	enoughDigits = 2
	// roundingError is the share by which a long sum may be off, because its parts were rounded.
	roundingError = 1e-5
)

// Possible returns, in order, the places in rows of those that may be totals of
// the others. The result depends on no other row of t, so a view may show it.
//
// The layout of a sheet finds such rows better, but its verdict tells whether
// numbers add up, and some of those numbers may be hidden.
func Possible(t *columnar.Table, rows []int32) (places []int32) {
	var numbers, texts, dates []*columnar.Cells
	for _, c := range t.Columns {
		switch c.Type {
		case scalar.Number:
			numbers = append(numbers, c.Cells())
		case scalar.Text:
			texts = append(texts, c.Cells())
		case scalar.Date, scalar.DateTime:
			dates = append(dates, c.Cells())
		}
	}
	// A row with a date of its own is a record. In most long tables, every row has one.
	isDated := func(row int32) bool {
		return slices.ContainsFunc(dates, func(c *columnar.Cells) bool { return c.IsValid(int(row)) && !c.FilledDown.Marks(int(row)) })
	}
	isFull := func(c *columnar.Cells) bool { return c.Valid == nil && c.FilledDown == nil }
	allDated := slices.ContainsFunc(dates, isFull) || !slices.ContainsFunc(rows, func(row int32) bool { return !isDated(row) })
	if len(numbers) == 0 || len(rows) < 2 || allDated {
		return nil
	}
	for _, cells := range texts {
		places = append(places, labelled(cells, rows)...)
	}
	if len(rows) <= longTable {
		places = append(places, sums(numbers, rows, 0, 1)...)
		places = append(places, sums(numbers, rows, len(rows)-1, -1)...)
	}
	slices.Sort(places)
	return slices.DeleteFunc(slices.Compact(places), func(place int32) bool { return isDated(rows[place]) || hasDetails(texts, rows, int(place)) })
}

// hasDetails reports whether the row at a place has two words of detail besides its name,
// which it shares with neither row next to it.
func hasDetails(texts []*columnar.Cells, rows []int32, place int) bool {
	textAt := func(cells *columnar.Cells, place int) string {
		if place < 0 || place == len(rows) || cells.FilledDown.Marks(int(rows[place])) {
			return ""
		}
		return cells.Text(int(rows[place]))
	}
	own := 0
	for _, cells := range texts {
		if text := textAt(cells, place); text != "" && !scalar.HasDigit(text) && text != textAt(cells, place-1) && text != textAt(cells, place+1) {
			own++
		}
	}
	return own > 2
}

// labelled returns the places of the rows that a column names as totals. A label
// that every row has, or that comes back further down, is only a category.
func labelled(cells *columnar.Cells, rows []int32) (places []int32) {
	if cells.IsDictionary() && len(rows) > cells.Strings.Len() && !holdsLabel(cells.Strings) {
		return nil
	}
	var byLabel map[string][]int32
	for i, row := range rows {
		text := cells.Text(int(row))
		// A label that was filled down may be from a row that is hidden.
		if mayNameTotal(text) && !cells.FilledDown.Marks(int(row)) && namesTotal(text) {
			if byLabel == nil {
				byLabel = map[string][]int32{}
			}
			byLabel[text] = append(byLabel[text], int32(i))
		}
	}
	for text, own := range byLabel {
		isOneRun := int(own[len(own)-1]-own[0]) < len(own)
		if len(own) < len(rows) && (isOneRun || NamesPart(text)) {
			places = append(places, own...)
		}
	}
	return places
}

func holdsLabel(texts columnar.Strings) bool {
	for i := range texts.Len() {
		if mayNameTotal(texts.At(i)) {
			return true
		}
	}
	return false
}

// groupEdges marks the hashes of the first three bytes of the words for a whole or a part.
var groupEdges = func() (edges [len(labelEdges)]bool) {
	for _, words := range slices.Concat(wholeWords, partStarts) {
		_, size := utf8.DecodeRuneInString(words)
		edges[headKey(words)], edges[headKey(strings.ToUpper(words[:size])+words[size:])] = true, true
	}
	return edges
}()

// mayNameTotal rules out at a glance nearly every text that namesTotal would.
func mayNameTotal(text string) bool {
	return MayBeLabel(text) || len(text) >= 3 && len(text) <= LongestLabel && groupEdges[headKey(text)]
}

// namesTotal reports whether a text is like "North total", "Both sexes" or "of
// which exports", and not a name like "Total Energies" or "All Saints".
func namesTotal(text string) bool {
	label, _ := ReadLabel(text)
	if label >= PlainLabel || NamesPart(text) {
		return true
	}
	first, rest, _ := strings.Cut(text, " ")
	if opening, _ := ReadLabel(first); opening == NoLabel && !NamesWhole(text) {
		return label == PartialLabel
	}
	initial, _ := utf8.DecodeRuneInString(rest)
	return !unicode.IsUpper(initial)
}

// sums walks through rows from a place, by steps of 1 or -1. It returns the places of
// those that equal the sum of the rows since the start, or since the last such row.
func sums(numbers []*columnar.Cells, rows []int32, start, step int) (places []int32) {
	type tally struct {
		sum   float64
		terms int
	}
	tallies := make([]tally, len(numbers))
	for i := start; 0 <= i && i < len(rows); i += step {
		digits := 0
		for c, cells := range numbers {
			number, t := cells.Float(int(rows[i])), &tallies[c]
			if number == 0 || !cells.IsValid(int(rows[i])) {
				continue
			}
			if t.terms > 1 && IsSum(number, t.sum) {
				digits += SignificantDigits(number) - 1
				if isLast := i+step < 0 || i+step == len(rows); isLast && t.terms > 2 {
					digits++ // only this row can be the sum of all the others
				}
			} else if t.terms > 1 && math.Abs(number-t.sum) < roundingError*math.Abs(number) {
				digits += enoughDigits
			}
			t.sum, t.terms = t.sum+number, t.terms+1
		}
		if digits >= enoughDigits {
			places = append(places, int32(i))
			clear(tallies)
		}
	}
	return places
}

// IsSum reports whether a total equals a sum, but for the rounding of floats.
func IsSum(total, sum float64) bool { return total != 0 && math.Abs(sum-total) <= 1e-9*math.Abs(total) }

// SignificantDigits counts the digits of a number without its zeros at either end, up to nine.
func SignificantDigits(f float64) int {
	mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(f), 'e', 8, 64), "e")
	return len(strings.TrimRight(strings.Replace(mantissa, ".", "", 1), "0"))
}
