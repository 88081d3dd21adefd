package infer

import (
	"bytes"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/scalar/packed"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// isPlain reports whether a number was typed as its value is spelled, apart from
// any zeros at the end of its fraction.
func isPlain(text string, n *scalar.Numeral, mark scalar.Mark) bool {
	digits, negative := strings.CutPrefix(text, "-")
	if n.Rounded || n.Shape == scalar.Code || negative && n.Coef == 0 || digits[0] == byte(mark) || digits[len(digits)-1] == byte(mark) {
		return false
	}
	for _, b := range []byte(digits) {
		if b-'0' > 9 && b != byte(mark) {
			return false
		}
	}
	return true
}

// recordSpellings notes how a column's numbers were typed where their values do
// not show it, so that a view can tell the ID 1.10 from 1.1.
func (c *column) recordSpellings(r *reading) error {
	t, typed := &r.numbers, &c.cells.Typed
	if t.mostPadded > 0 {
		typed.Places = t.fewestPlaces
	}
	if t.decorated == 0 && t.mostPadded <= typed.Places && t.rounded(c.cells) == nil {
		return nil
	}
	s := &spellings{cells: c.cells, mark: r.Mark, most: max(256, c.table.Len/64)}
	if typed.Lost = t.decorated > s.most; typed.Lost {
		return nil
	}
	return c.feed(s)
}

// spellings is a sink that lists the numbers which were not typed as they are spelled.
type spellings struct {
	cells *columnar.Cells
	mark  scalar.Mark
	most  int // how many may be listed
}

func (s *spellings) texts(row int, run packed.Run) {
	if !s.cells.Typed.Lost {
		eachText(s, row, run)
	}
}

func (s *spellings) text(row int, text string) {
	typed := &s.cells.Typed
	var buf [64]byte
	if typed.Lost || !s.cells.IsValid(row) || text == string(s.spell(buf[:0], row)) {
		return
	}
	if typed.Others = append(typed.Others, columnar.TypedCell{Row: int32(row), Text: strings.Clone(text)}); len(typed.Others) > s.most {
		typed.Others, typed.Lost = nil, true
	}
}

// A workbook's own values have no spelling to keep.
func (*spellings) boolean(int, grid.Cell)       {}
func (*spellings) values(int, int, []float64)   {}
func (*spellings) errorCell(columnar.ErrorCell) {}
func (*spellings) end()                         {}

// spell writes a row's number with the column's decimal mark and least number of places.
func (s *spellings) spell(buf []byte, row int) []byte {
	number, places := s.cells.AppendSpelling(buf, row), s.cells.Typed.Places
	point := bytes.IndexByte(number, '.')
	switch {
	case point >= 0:
		number[point] = byte(s.mark)
	case places > 0:
		point, number = len(number), append(number, byte(s.mark))
	}
	for places > 0 && len(number)-point <= places {
		number = append(number, '0')
	}
	return number
}
