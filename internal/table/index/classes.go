package index

import (
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Classes sorts a column's rows into numbered classes of equal cells. Class 0
// is the empty cells. Then come the values, and then the invalid cells.
type Classes struct {
	Codes  columnar.Codes // each row's class
	Counts []int32        // each class's number of rows
	First  []int32        // each class's first row, or -1 if it has none
	// Unique is true where no class has two rows.
	Unique bool
	// Respelled marks the rows of a text column that are not spelled as the
	// first of their class is. It is nil where there are none.
	Respelled columnar.Bitmap

	rows     int
	keys     *Numbering     // of the values, unless they are text
	texts    *textNumbering // of the rest, whose classes count on from those
	postings lazy[postings]
	ownCodes bool // false where Codes are those of the cells
}

// postings lists the rows of the classes that are not common, class by class.
type postings struct{ starts, rows []int32 }

// Len returns the number of classes.
func (c *Classes) Len() int { return len(c.Counts) }

// OfKey returns the class of a value that is not text, or 0 if no row has it.
func (c *Classes) OfKey(key int64) int { return int(c.keys.Find(key)) }

// OfText returns the class of a folded text or invalid cell, or 0 if no row has it.
func (c *Classes) OfText(folded string) int {
	if number := int(c.texts.find(folded)); number != 0 {
		return c.keys.Len() + number
	}
	return 0
}

// FirstText returns the lowest class of texts or invalid cells.
func (c *Classes) FirstText() int { return c.keys.Len() + 1 }

// spelling returns the first text of a class of texts or invalid cells, and otherwise "".
func (c *Classes) spelling(class int) string {
	if class < c.FirstText() {
		return ""
	}
	return c.texts.text(int(c.texts.places[class-c.keys.Len()]))
}

// Rows returns the rows of a class, in order.
func (c *Classes) Rows(class int) []int32 {
	switch count := int(c.Counts[class]); {
	case count <= 1:
		return c.First[class : class+count]
	case c.isCommon(class):
		return rowsWithCodes(&c.Codes, []int32{int32(class)})
	}
	p := c.postings.get(c.buildPostings)
	return p.rows[p.starts[class]:][:c.Counts[class]]
}

// isCommon reports whether a class has so many of the rows that scanning for them
// is about as quick as using them. The postings leave such a class out.
func (c *Classes) isCommon(class int) bool { return int(c.Counts[class]) > max(Block, c.rows/32) }

func (c *Classes) buildPostings() postings {
	starts, n := make([]int32, c.Len()), int32(0)
	for class, count := range c.Counts {
		if starts[class] = -1; !c.isCommon(class) {
			n += count
			starts[class] = n
		}
	}
	rows := make([]int32, n)
	for row := c.rows - 1; row >= 0; row-- {
		if start := &starts[c.Codes.At(row)]; *start > 0 {
			*start--
			rows[*start] = int32(row)
		}
	}
	return postings{starts, rows}
}

// Classes returns the column's classes.
func (x *Index) Classes() *Classes {
	return x.classes.get(func() *Classes {
		c := new(Classes)
		if x.Cells.Type != scalar.Text {
			c.keys = NewNumbering(x.Order().Range, x.Cells.Len)
			x.classifyKeys(c, c.keys.Add)
			c.count(x.Cells.Len)
			return c
		}
		x.classifyTexts(c)
		c.count(x.Cells.Len)
		if !x.Cells.IsDictionary() {
			c.texts.places = c.First // the same rows, so one list will do
		}
		if !c.Unique {
			c.Respelled = respelled(x.Cells, c)
		}
		return c
	})
}

// count completes classes that have the codes of so many rows.
func (c *Classes) count(rows int) {
	switch codes, n := &c.Codes, c.keys.Len()+len(c.texts.places); {
	case codes.U8 != nil:
		c.Counts, c.First = tally(codes.U8, n)
	case codes.U16 != nil:
		c.Counts, c.First = tally(codes.U16, n)
	default:
		c.Counts, c.First = tally(codes.U32, n)
	}
	c.rows, c.Unique = rows, slices.Max(c.Counts) <= 1
}

// tally returns the count and the first row, or -1, of each of n classes.
func tally[T uint8 | uint16 | uint32](codes []T, n int) (counts, first []int32) {
	parts := parallel.Workers(len(codes) / max(64*Block, 8*n))
	gap := 32 * min(parts-1, 1) // keeps the parts off each other's cache lines
	countsBy, firstBy := make([][]int32, parts), make([][]int32, parts)
	parallel.Each(parts, func(part int) {
		counts, first := make([]int32, n, n+gap), make([]int32, n, n+gap)
		for class := range first {
			first[class] = -1
		}
		for row, from := len(codes)*(part+1)/parts-1, len(codes)*part/parts; row >= from; row-- {
			class := codes[row]
			counts[class]++
			first[class] = int32(row)
		}
		countsBy[part], firstBy[part] = counts, first
	})
	counts, first = countsBy[0], firstBy[0]
	for part := 1; part < parts; part++ {
		for class, count := range countsBy[part] {
			if counts[class] == 0 {
				first[class] = firstBy[part][class]
			}
			counts[class] += count
		}
	}
	return counts, first
}

func (x *Index) classifyTexts(c *Classes) {
	var classOf []uint32
	c.keys = NewNumbering(Range{}, 1)
	c.texts, classOf = x.numberTexts(x.Cells.Strings.Len(), x.Cells.Strings.At)
	if x.Cells.IsDictionary() {
		if len(c.texts.places) == len(classOf) {
			c.Codes = x.Cells.Codes // no two spellings fold alike
			return
		}
		byEntry := classOf
		classOf = make([]uint32, x.Cells.Len)
		for row := range classOf {
			classOf[row] = byEntry[x.Cells.Codes.At(row)]
		}
	}
	c.Codes, c.ownCodes = narrowest(classOf, len(c.texts.places)), true
}

// classifyKeys gives each value the class that add does, which numbers it in c.keys.
func (x *Index) classifyKeys(c *Classes, add func(key int64) uint32) {
	order, invalid := x.Order(), x.Cells.Invalid
	classOf := make([]uint32, x.Cells.Len)
	for row := range classOf {
		if x.Cells.IsValid(row) {
			classOf[row] = add(order.Key(row))
		}
	}
	var numbers []uint32
	c.texts, numbers = x.numberTexts(len(invalid), func(i int) string { return invalid[i].Text })
	for i, cell := range invalid {
		if numbers[i] != 0 {
			classOf[cell.Row] = uint32(c.keys.Len()) + numbers[i]
		}
	}
	c.Codes, c.ownCodes = narrowest(classOf, c.keys.Len()+len(c.texts.places)), true
}

func respelled(cells *columnar.Cells, c *Classes) columnar.Bitmap {
	if cells.IsDictionary() && c.Len() == cells.Strings.Len() {
		return nil
	}
	var rows columnar.Bitmap
	for row := range cells.Len {
		if first := int(c.First[c.Codes.At(row)]); first != row && cells.Text(row) != cells.Text(first) {
			if rows == nil {
				rows = columnar.NewBitmap(cells.Len)
			}
			rows.Set(row)
		}
	}
	return rows
}

// narrowest returns codes below n in as few bytes as hold them.
func narrowest(codes []uint32, n int) columnar.Codes {
	switch {
	case n <= math.MaxUint8+1:
		return columnar.Codes{U8: narrowed[uint8](codes)}
	case n <= math.MaxUint16+1:
		return columnar.Codes{U16: narrowed[uint16](codes)}
	}
	return columnar.Codes{U32: codes}
}

func narrowed[T uint8 | uint16](codes []uint32) []T {
	narrow := make([]T, len(codes))
	for i, code := range codes {
		narrow[i] = T(code)
	}
	return narrow
}
