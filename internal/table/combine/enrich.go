package combine

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Lookup says which columns to take from another table, and by which keys.
type Lookup struct {
	Key      *columnar.Column // of the table to enrich
	Other    *columnar.Table
	OtherKey *columnar.Column
	Columns  []*columnar.Column // of the other table, under the names that they are to have
}

// Enrich returns t with more columns, whose cells come from the row of the other
// table that has the same key. Keys match as in a query's "eq", and an empty key
// matches nothing. A key that the other table repeats is an error, so the rows
// of t never multiply. A caveat counts the rows with no match.
func Enrich(t *columnar.Table, l Lookup) (*columnar.Table, error) {
	m, err := l.match()
	if err != nil {
		return nil, err
	}
	enriched := t.Prepare()
	enriched.Scoped = t.Scoped || l.Other.Scoped
	var names []string
	for _, c := range l.Columns {
		if c.Type == scalar.Number && c.Unit != "%" && t.ScalePower != l.Other.ScalePower {
			return nil, fmt.Errorf("the figures in %s are on another scale than the table's, such as thousands", suggest.Quote(c.Name))
		}
		spec := c.Spec
		spec.SheetColumn, spec.SectionFrom, spec.Repeated, names = l.Key.SheetColumn, nil, true, append(names, c.Name)
		enriched.Columns = append(enriched.Columns, columnar.LazyColumn(spec, func() *columnar.Cells { return m.take(c.Cells()) }))
		if totals := enriched.Totals; totals != nil {
			totals.Columns = append(totals.Columns, columnar.NewColumn(spec, emptyCells(spec.Type, totals.Len)))
		}
	}
	if len(l.Other.Ragged) > 0 { // the cells that a row takes from one of those may be from the wrong columns
		enriched.Ragged = slices.Concat(t.Ragged, m.rowsOf(l.Other.Ragged))
		slices.Sort(enriched.Ragged)
		enriched.Ragged = slices.Compact(enriched.Ragged)
	}
	for _, caveat := range l.Other.Caveats {
		enriched.Caveats = appendNew(enriched.Caveats, caveat)
	}
	if m.unmatched > 0 {
		enriched.Caveats = append(enriched.Caveats, fmt.Sprintf("Of the %d rows that were looked up in %s by %s, %d had no match, and have no %s.",
			t.Len, suggest.Quote(l.Other.Name), suggest.Quote(l.Key.Name), m.unmatched, suggest.List(names)))
	}
	return enriched, nil
}

// A matching pairs the rows of a table with rows of another. It is worked out
// once for each class of equal keys.
type matching struct {
	keys      *columnar.Cells
	classes   *index.Classes
	rows      int
	other     []int32 // by class: the row of the other table, or -1
	order     []int   // the classes that have a match, in order of their first rows
	unmatched int     // how many rows have none
}

func (l Lookup) match() (*matching, error) {
	if a, b := l.Key.Unit, l.OtherKey.Unit; !fitsUnit(a, b) {
		return nil, fmt.Errorf("the keys are in different units, %s and %s", suggest.Quote(a), suggest.Quote(b))
	}
	x := index.Of(keyCells(l.Key, l.OtherKey), l.Key.CaseSensitive || l.OtherKey.CaseSensitive)
	fold := scalar.Fold
	if l.Key.CaseSensitive || l.OtherKey.CaseSensitive {
		fold = scalar.Normalize
	}
	// Keys are compared by spelling, so the number 1042 finds the text "1042", and also "1042.0".
	withNumbers := l.Key.Type == scalar.Number || l.OtherKey.Type == scalar.Number
	keyOf := func(cells *columnar.Cells, row int) string {
		switch value := cells.Value(row); value.Type() {
		case scalar.Text:
			if whole, fraction, _ := strings.Cut(value.String(), "."); withNumbers && fraction != "" && strings.Trim(fraction, "0") == "" {
				return fold(whole)
			}
			return fold(value.String())
		case scalar.DateTime:
			return strings.TrimSuffix(value.String(), "T00:00:00")
		default:
			return value.String()
		}
	}
	keys := keyCells(l.OtherKey, l.Key)
	rowOf := make(map[string]int32, keys.Len)
	for row := range keys.Len {
		key := keyOf(keys, row)
		if earlier, repeated := rowOf[key]; repeated {
			return nil, l.repeated(int(earlier), row)
		} else if key != "" {
			rowOf[key] = int32(row)
		}
	}
	m := &matching{keys: l.Key.Cells(), classes: x.Classes(), rows: x.Cells.Len}
	m.other = slices.Repeat([]int32{-1}, m.classes.Len())
	for class, first := range m.classes.First() {
		if first < 0 {
			continue
		}
		if row, found := rowOf[keyOf(x.Cells, int(first))]; found {
			m.other[class], m.order = row, append(m.order, class)
		} else {
			m.unmatched += int(m.classes.Counts()[class])
		}
	}
	slices.SortFunc(m.order, func(a, b int) int { return cmp.Compare(m.classes.First()[a], m.classes.First()[b]) })
	return m, nil
}

// keyCells returns the cells by which a column is matched with another. Beside texts, a
// number keeps the zeros that it was typed with, so that 1.10 does not find "1.1".
func keyCells(c, other *columnar.Column) *columnar.Cells {
	cells := c.Cells()
	if c.Type != scalar.Number || other.Type != scalar.Text || c.Unit != "" || cells.Typed.Places == 0 && len(cells.Typed.Others) == 0 {
		return cells
	}
	return mustBuildText(cells.Len, func(row int) string {
		spelled, typed := cells.Value(row).String(), c.AsTyped(row)
		if strings.Contains(typed, ".") && strings.HasPrefix(typed, spelled) {
			return typed
		}
		return spelled
	})
}

func (l Lookup) repeated(first, second int) error {
	where := ""
	if l.Other.ShowsRowNumbers() {
		where = fmt.Sprintf(", in rows %d and %d", l.Other.RowNumbers.At(first), l.Other.RowNumbers.At(second))
	}
	return fmt.Errorf("column %s of %s has the key %s twice%s",
		suggest.Quote(l.OtherKey.Name), suggest.Quote(l.Other.Name), suggest.Quote(l.OtherKey.Cells().Value(second).String()), where)
}

// take returns a column of the other table, with a cell for each row of the
// enriched one. It holds nothing of the rows that no key found.
func (m *matching) take(from *columnar.Cells) *columnar.Cells {
	cells := &columnar.Cells{Type: from.Type, Len: m.rows, Scale: from.Scale}
	if from.Type == scalar.Text {
		d, codes := newDictionary(), make([]uint32, len(m.other))
		known := make([]uint32, from.Strings.Len()) // the new code of each of from's texts
		for _, class := range m.order {
			entry := int(m.other[class])
			if from.IsDictionary() {
				entry = from.Codes.At(entry)
			}
			if known[entry] == 0 {
				known[entry] = d.add(from.Strings.At(entry))
			}
			codes[class] = known[entry]
		}
		cells = d.cells(m.rows)
		setCodes(&cells.Codes, 0, m.classes.Codes.U8, codes)
		setCodes(&cells.Codes, 0, m.classes.Codes.U16, codes)
		setCodes(&cells.Codes, 0, m.classes.Codes.U32, codes)
	}
	cells.Narrow, cells.Ints, cells.Floats = takeValues(m, from.Narrow), takeValues(m, from.Ints), takeValues(m, from.Floats)
	if from.Type == scalar.Boolean {
		cells.Bools = m.mark(from.Bools.Has)
	}
	if m.unmatched > 0 || slices.ContainsFunc(m.order, func(class int) bool { return !from.IsValid(int(m.other[class])) }) {
		cells.Valid = m.mark(from.IsValid)
	}
	cells.Invalid = takeMarks(m, from.Invalid, func(c *columnar.InvalidCell) *int32 { return &c.Row })
	cells.Errors = takeMarks(m, from.Errors, func(c *columnar.ErrorCell) *int32 { return &c.Row })
	// What was found by a key that nobody typed is as much a guess as that key.
	cells.FilledDown = m.takeBits(from.FilledDown).With(m.keys.FilledDown, 0, m.rows)
	cells.Typed.Rounded = m.takeBits(from.Typed.Rounded).With(m.keys.Typed.Rounded, 0, m.rows)
	cells.Typed.Places, cells.Typed.Lost = from.Typed.Places, from.Typed.Lost
	cells.Typed.Others = takeMarks(m, from.Typed.Others, func(c *columnar.TypedCell) *int32 { return &c.Row })
	for _, missing := range from.Typed.Missing {
		cells.Typed.Missing = append(cells.Typed.Missing, columnar.MissingMark{Text: missing.Text, Rows: m.takeBits(missing.Rows)})
	}
	return cells
}

func takeValues[T int32 | int64 | float64](m *matching, from []T) []T {
	if from == nil {
		return nil
	}
	byClass, taken := make([]T, len(m.other)), make([]T, m.rows)
	for _, class := range m.order {
		byClass[class] = from[m.other[class]]
	}
	translate(taken, m.classes.Codes.U8, byClass)
	translate(taken, m.classes.Codes.U16, byClass)
	translate(taken, m.classes.Codes.U32, byClass)
	return taken
}

// mark returns a bit for each row, which is set if its match passes a test.
func (m *matching) mark(test func(other int) bool) columnar.Bitmap {
	byClass, marked := make([]uint8, len(m.other)), columnar.NewBitmap(m.rows)
	for _, class := range m.order {
		if test(int(m.other[class])) {
			byClass[class] = 1
		}
	}
	for row := range m.rows {
		marked[row>>6] |= uint64(byClass[m.classes.Codes.At(row)]) << (row & 63)
	}
	return marked
}

// takeBits is like take for a bitmap that may be nil.
func (m *matching) takeBits(from columnar.Bitmap) columnar.Bitmap {
	if from == nil {
		return nil
	}
	return m.mark(from.Has)
}

// rowsOf returns, in order, the rows whose match is one of others.
func (m *matching) rowsOf(others []int32) []int32 {
	return takeMarks(m, others, func(row *int32) *int32 { return row })
}

// takeMarks copies each mark of the other table to every row that matches the
// marked row. The marks must be in row order.
func takeMarks[M mark](m *matching, marks []M, rowOf func(*M) *int32) (taken []M) {
	for row := 0; row < m.rows && len(marks) > 0; row++ {
		other := m.other[m.classes.Codes.At(row)]
		if at := sort.Search(len(marks), func(i int) bool { return *rowOf(&marks[i]) >= other }); at < len(marks) && *rowOf(&marks[at]) == other {
			taken = append(taken, marks[at])
			*rowOf(&taken[len(taken)-1]) = int32(row)
		}
	}
	return taken
}
