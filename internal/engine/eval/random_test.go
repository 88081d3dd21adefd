package eval_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
)

// cell is a value as the plain evaluator sees it. An empty one is nil.
type cell struct {
	text    string   // its spelling
	number  *big.Rat // the value of anything but text, with dates in microseconds
	invalid bool
	folded  string
	sorted  string
	merge   string // the same, and not "", in the rows of one merged cell
}

type column struct {
	name          string
	typ           scalar.Type
	caseSensitive bool
	cells         []*cell
	like          string // the name of the table's column whose kind of values it has

	isBucket, isConstant bool
	firstRows            map[int]bool // of previous, in which it has no cell
	headers              []string     // of unpivot's Column, in order
	origin               *origin      // of a step that works row by row
	mergedAs             []*column    // of a step, whose rows are merged where all of these are, even if it has no value
}

func (c *column) fold(text string) string {
	if c.caseSensitive {
		return scalar.Normalize(text)
	}
	return scalar.Fold(text)
}

func (c *column) textCell(text string) *cell {
	return &cell{text: text, folded: c.fold(text), sorted: scalar.SortKey(c.fold(text)), invalid: c.typ != scalar.Text}
}

func numberCell(n *big.Rat) *cell {
	digits, _ := n.FloatPrec()
	return &cell{text: n.FloatString(digits), folded: n.FloatString(digits), number: n}
}

func temporalCell(t scalar.Type, micros int64) *cell {
	key := micros
	if t == scalar.Date {
		key = scalar.DayOf(micros)
		micros = key * scalar.Day
	}
	text := string(scalar.AppendTemporal(nil, t, key))
	return &cell{text: text, folded: strings.ToLower(text), number: big.NewRat(micros, 1)}
}

func rat(s string) *big.Rat {
	n, _ := new(big.Rat).SetString(s)
	return n
}

type random struct{ *rand.Rand }

func pick[T any](r random, among ...T) T { return among[r.IntN(len(among))] }

// value returns a cell for a column, which its name describes.
func (r random) value(c *column, spread int) *cell {
	n := r.IntN(spread)
	switch c.like {
	case "word", "name", "exact":
		stem := pick(r, "north", "North", "NORTH", "ｎorth", "café", "cafe\u0301", "Cafe", "Straße", "STRASSE", "東京", "a", "Zed", "a long shared start ", "north, Zed", "a;b | north")
		if c.like == "name" { // ASCII alone takes quicker paths
			stem = pick(r, "north", "NORTH", "a", "Zed", "a long shared start ", "A long shared start", "x`", "x@")
		}
		return c.textCell(strings.TrimSpace(stem + strings.Repeat(strconv.Itoa(n), min(n, 1))))
	case "whole":
		return numberCell(big.NewRat(int64(n-spread/3), 1))
	case "money":
		return numberCell(big.NewRat(int64(n-spread/3)*1237, 100))
	case "huge":
		return numberCell(big.NewRat(pick(r, int64(1), 1, -1)*(999_999_999_999_999_999-int64(n)*1_000_003), 1000))
	case "float":
		return numberCell(rat(fmt.Sprintf("%de%d", (n-spread/3)*pick(r, 1, 1, 123456789), pick(r, -22, -5, -1, 0, 0, 4))))
	case "flag":
		return &cell{text: strconv.FormatBool(n%2 == 1), folded: strconv.FormatBool(n%2 == 1), number: big.NewRat(int64(n%2), 1)}
	case "span":
		return temporalCell(c.typ, int64(n-spread/3)*7*scalar.Minute)
	}
	start := time.Date(pick(r, 1969, 2025, 2025), 12, 20, 0, 0, 0, 0, time.UTC).UnixMicro()
	return temporalCell(c.typ, start+int64(n%5000)*17*scalar.Hour)
}

var columnTypes = []struct {
	name string
	typ  scalar.Type
}{
	{"word", scalar.Text}, {"name", scalar.Text}, {"exact", scalar.Text},
	{"whole", scalar.Number}, {"money", scalar.Number}, {"huge", scalar.Number}, {"float", scalar.Number},
	{"flag", scalar.Boolean}, {"day", scalar.Date}, {"moment", scalar.DateTime}, {"span", scalar.Duration},
}

func (r random) columns(rows int) []*column {
	var columns []*column
	for _, kind := range columnTypes {
		c := &column{name: kind.name, like: kind.name, typ: kind.typ, caseSensitive: kind.name == "exact", cells: make([]*cell, rows)}
		spread := pick(r, 1, 3, 40, 700, 100*rows+1)
		pool := make([]*cell, min(rows, 8*spread)+1)
		for i := range pool {
			pool[i] = r.value(c, spread)
		}
		empty, invalid, merged := pick(r, 0, 0, 0.02, 0.02, 0.6, 1), pick(r, 0, 0, 0.05), pick(r, 0, 0, 0.1)
		for row := 0; row < rows; row++ {
			switch {
			case r.Float64() < empty:
			case r.Float64() < invalid && c.typ != scalar.Text:
				c.cells[row] = c.textCell(pick(r, "TBD", "tbd", "see 12"))
			case r.Float64() < merged && row < rows-1: // a merged cell has at least two rows
				shared := *pool[row%len(pool)]
				shared.merge = strconv.Itoa(row)
				for end := min(rows-1, row+1+r.IntN(3)); row < end; row++ {
					c.cells[row] = &shared
				}
				c.cells[row] = &shared
			default:
				c.cells[row] = pool[row%len(pool)]
			}
		}
		columns = append(columns, c)
	}
	return columns
}

// dataset holds columns in one of the ways that there are.
func (r random) dataset(columns []*column) *tabular.Dataset {
	table := &columnar.Table{Name: "t", Len: len(columns[0].cells)}
	for _, c := range columns {
		cells := &columnar.Cells{Type: c.typ, Len: table.Len, Valid: columnar.NewBitmap(table.Len)}
		filled := 0
		for row, v := range c.cells {
			if v != nil && v.invalid {
				cells.Invalid = append(cells.Invalid, columnar.InvalidCell{Row: int32(row), Text: v.text})
			} else if v != nil {
				cells.Valid.Set(row)
				filled++
			}
			if last := len(cells.Merges) - 1; v != nil && v.merge != "" && v.merge != strconv.Itoa(row) {
				if last < 0 || strconv.Itoa(int(cells.Merges[last].First)) != v.merge {
					cells.Merges = append(cells.Merges, columnar.Merge{First: int32(row - 1)})
				}
				cells.Merges[len(cells.Merges)-1].Last = int32(row)
			}
		}
		if c.typ == scalar.Text {
			holdTexts(cells, c, r.IntN(2) == 0)
		} else {
			holdValues(cells, c, c.name == "float" || (c.name == "money" && r.IntN(2) == 0))
		}
		if filled == table.Len {
			cells.Valid = nil
		}
		table.Columns = append(table.Columns, columnar.NewColumn(columnar.Spec{Name: c.name, Type: c.typ, CaseSensitive: c.caseSensitive}, cells))
	}
	return tabular.NewDataset(tabular.Info{}, opaque.Seal[tabular.Table](table))
}

func holdTexts(cells *columnar.Cells, c *column, dictionary bool) {
	texts := &cells.Strings
	add := func(text string) {
		texts.Bytes = append(texts.Bytes, text...)
		texts.Offsets = append(texts.Offsets, int32(len(texts.Bytes)))
	}
	texts.Offsets = []int32{0}
	codeOf := map[string]int{"": 0}
	if dictionary {
		add("")
	}
	codes := columnar.Codes{U8: []uint8{}}
	for _, v := range c.cells {
		text := spelling(v)
		if _, known := codeOf[text]; !known || !dictionary {
			codeOf[text] = len(codeOf)
			add(text)
		}
		code := codeOf[text]
		codes = columnar.Codes{U8: append(codes.U8, uint8(code)), U16: append(codes.U16, uint16(code)), U32: append(codes.U32, uint32(code))}
	}
	switch {
	case !dictionary:
	case len(codeOf) <= 1<<8:
		cells.Codes.U8 = codes.U8
	case len(codeOf) <= 1<<16:
		cells.Codes.U16 = codes.U16
	default:
		cells.Codes.U32 = codes.U32
	}
}

func holdValues(cells *columnar.Cells, c *column, floats bool) {
	ints := make([]int64, cells.Len)
	switch {
	case floats:
		cells.Floats = make([]float64, cells.Len)
	case c.typ == scalar.Date:
		cells.Narrow = make([]int32, cells.Len)
	case c.typ == scalar.Boolean:
		cells.Bools = columnar.NewBitmap(cells.Len)
	default:
		cells.Ints, cells.Scale = ints, map[string]int{"money": 2, "huge": 3}[c.name]
	}
	for row, v := range c.cells {
		switch {
		case v == nil || v.invalid:
		case floats:
			cells.Floats[row], _ = strconv.ParseFloat(v.text, 64)
		case c.typ == scalar.Date:
			cells.Narrow[row] = int32(v.number.Num().Int64() / scalar.Day)
		case c.typ != scalar.Boolean:
			ints[row] = v.number.Num().Int64() * (scalar.Pow10[cells.Scale] / v.number.Denom().Int64())
		case v.number.Sign() != 0:
			cells.Bools.Set(row)
		}
	}
	// Small numbers come in both widths, so that a table mixes them.
	if c.typ == scalar.Number && !floats && (cells.Len+len(c.name))%3 != 0 && !slices.ContainsFunc(ints, func(n int64) bool { return max(n, -n) >= 1e9 }) {
		cells.Narrow, cells.Ints = make([]int32, cells.Len), nil
		for row, n := range ints {
			cells.Narrow[row] = int32(n)
		}
	}
}

func spelling(v *cell) string {
	if v == nil {
		return ""
	}
	return v.text
}

// literal returns a value to compare a column with: mostly one that it holds.
func (r random) literal(c *column) string {
	if c.headers != nil {
		return pick(r, c.headers...)
	}
	v := r.value(c, 50)
	if len(c.cells) > 0 && r.IntN(4) > 0 {
		if held := pick(r, c.cells...); held != nil && !held.invalid {
			v = held
		}
	}
	switch {
	case c.typ.Family() == scalar.Date:
		return v.text[:pick(r, len("2026"), len("2026-01"), len("2026-01-31"), len(v.text))]
	case c.typ == scalar.Number && r.IntN(4) == 0:
		return numberCell(new(big.Rat).Add(v.number, rat(pick(r, "0.0004", "-1e-30", "1e40", "-1e19")))).text
	}
	return v.text
}

func (r random) condition(columns []*column, depth int) query.Condition {
	if depth > 0 {
		switch a, b := r.condition(columns, depth-1), r.condition(columns, r.IntN(depth)); r.IntN(4) {
		case 0:
			return query.Or(a, b)
		case 1:
			return query.Not(a)
		default:
			return query.And(a, b)
		}
	}
	c := pick(r, columns...)
	comparison := pick(r, query.OpEq, query.OpNe, query.OpGt, query.OpGte, query.OpLt, query.OpLte)
	switch r.IntN(8) {
	case 0:
		return pick(r, query.IsEmpty, query.NotEmpty)(c.name)
	case 1:
		values := []string{pick(r, "", r.literal(c))}
		for range pick(r, 0, 2, 40) {
			values = append(values, r.literal(c))
		}
		if len(c.cells) > 0 {
			values = append(values, spelling(pick(r, c.cells...)))
		}
		return pick(r, query.In[string], query.NotIn[string])(c.name, values...)
	case 2:
		return query.Between(c.name, r.literal(c), r.literal(c))
	case 3:
		// How a float is spelled is no part of what is tested here.
		if letters := []rune(r.literal(c)); c.like != "float" {
			from := pick(r, 0, r.IntN(len(letters)))
			if items := strings.FieldsFunc(string(letters), isListSeparator); r.IntN(3) == 0 {
				return pick(r, query.Has, query.NotHas)(c.name, pick(r, items...))
			}
			if part := strings.TrimSpace(string(letters[from : from+1+r.IntN(len(letters)-from)])); part != "" {
				return pick(r, query.Contains, query.NotContains, query.StartsWith, query.EndsWith)(c.name, part)
			}
		}
	case 4:
		for range 20 {
			if other := pick(r, columns...); mayCompare(c, other) {
				return query.Compare(c.name, comparison, other.name)
			}
		}
	}
	test := query.Eq(c.name, r.literal(c))
	test.Op = comparison
	return test
}

func (r random) where(columns []*column) query.Condition {
	if r.IntN(3) == 0 {
		return query.Condition{}
	}
	return r.condition(columns, pick(r, 0, 0, 1, 2))
}

func mayCompare(a, b *column) bool {
	return a.typ.Family() == b.typ.Family() && (a.headers == nil) == (b.headers == nil)
}

func (r random) aggregate(columns []*column) query.Aggregate {
	a, among := query.Aggregate{Fn: query.Fn(pick(r, vocabulary.Aggregates...).Name)}, columns
	if takes := plainAggregates[a.Fn].takes; takes != nil {
		among = ofType(columns, takes...)
	}
	switch a.Column = pick(r, among...).name; a.Fn {
	case query.FnCount:
		a.Column = pick(r, a.Column, "")
	case query.FnSumProduct, query.FnCorrelation:
		a.OtherColumn = pick(r, among...).name
	case query.FnPercentile:
		a.P = new(pick(r, 0, 25, 90, 99.9, 100))
	}
	if r.IntN(4) == 0 {
		return a.If(r.where(columns))
	}
	return a
}

// query adds to q the parts that need only the table's columns.
func (r random) query(q *query.Query, columns []*column) {
	q.Where, q.Limit, q.Offset = r.where(columns), pick(r, 1, 3, 20, 20, 200, 0), pick(r, 0, 0, 0, 2, 70)
	switch r.IntN(5) {
	case 0, 1:
		q.Distinct = r.IntN(3) == 0
		for range 1 + r.IntN(3) {
			q.Select = append(q.Select, pick(r, columns...).name)
		}
	default:
		for i := range pick(r, 0, 1, 1, 2, 3) {
			g := query.Group{Column: pick(r, columns...).name, As: "g" + strconv.Itoa(i)}
			if r.IntN(4) == 0 {
				c := pick(r, ofType(columns, scalar.Date, scalar.DateTime)...)
				if g.Column, g.By = c.name, query.Bucket(pick(r, vocabulary.Buckets...).Name); g.By == query.Hour && c.typ == scalar.Date {
					g.By = ""
				}
			}
			q.GroupBy = append(q.GroupBy, g)
		}
		for i := range 1 + r.IntN(3) {
			q.Aggregates = append(q.Aggregates, r.aggregate(columns).Named("a"+strconv.Itoa(i)))
		}
	}
}

// having returns a test of some of a query's output columns.
func (r random) having(outputs []*column) query.Condition {
	testable := slices.DeleteFunc(slices.Clone(outputs), func(c *column) bool { return c.isBucket })
	c := pick(r, testable...)
	if other := pick(r, testable...); other != c && mayCompare(c, other) {
		return query.Compare(c.name, pick(r, query.OpEq, query.OpLt, query.OpGte), other.name)
	}
	if len(c.cells) == 0 {
		return query.NotEmpty(c.name)
	}
	v := pick(r, c.cells...)
	if v == nil || v.invalid {
		return pick(r, query.Eq[string], query.Ne[string])(c.name, spelling(v))
	}
	return pick(r, query.Eq[string], query.Ne[string], query.Gt[string], query.Lte[string])(c.name, v.text)
}
