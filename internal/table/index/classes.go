package index

import (
	"math"
	"slices"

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

	keys     *Numbering     // of the values, unless they are text
	texts    *textNumbering // of the rest, whose classes count on from those
	postings lazy[postings]
	ownCodes bool // false where Codes are those of the cells
}

// postings lists the rows of all classes, class by class.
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

// Text returns the folded text of a class of texts or invalid cells, and otherwise "".
func (c *Classes) Text(class int) string {
	if class < c.FirstText() {
		return ""
	}
	return c.texts.text(int(c.texts.places[class-c.keys.Len()]))
}

// Rows returns the rows of a class, in order.
func (c *Classes) Rows(class int) []int32 {
	if count := int(c.Counts[class]); count <= 1 {
		return c.First[class : class+count]
	}
	p := c.postings.get(func() postings {
		starts, n := make([]int32, c.Len()), int32(0)
		for class, count := range c.Counts {
			n += count
			starts[class] = n
		}
		rows := make([]int32, n)
		for row := n - 1; row >= 0; row-- {
			start := &starts[c.Codes.At(int(row))]
			*start--
			rows[*start] = row
		}
		return postings{starts, rows}
	})
	return p.rows[p.starts[class]:][:c.Counts[class]]
}

// Classes returns the column's classes.
func (x *Index) Classes() *Classes {
	return x.classes.get(func() *Classes {
		c := new(Classes)
		if x.Cells.Type == scalar.Text {
			x.classifyTexts(c)
		} else {
			x.classifyKeys(c)
		}
		c.Counts = make([]int32, c.keys.Len()+len(c.texts.places))
		c.First = slices.Repeat([]int32{-1}, c.Len())
		switch codes := &c.Codes; {
		case codes.U8 != nil:
			tally(c, codes.U8)
		case codes.U16 != nil:
			tally(c, codes.U16)
		default:
			tally(c, codes.U32)
		}
		c.Unique = slices.Max(c.Counts) <= 1
		if x.Cells.Type == scalar.Text && !c.Unique {
			c.Respelled = respelled(x.Cells, c)
		}
		return c
	})
}

// tally fills in the count and the first row of each class.
func tally[T uint8 | uint16 | uint32](c *Classes, codes []T) {
	counts, first := c.Counts, c.First[:len(c.Counts)]
	for row := len(codes) - 1; row >= 0; row-- {
		class := codes[row]
		counts[class]++
		first[class] = int32(row)
	}
}

func (x *Index) classifyTexts(c *Classes) {
	texts := x.Texts()
	c.keys, c.texts = NewNumbering(Range{}, 1), newTextNumbering(texts.At, texts.Len)
	classOf := make([]uint32, texts.Len)
	c.texts.addAll(classOf)
	if x.Cells.IsDictionary() {
		if len(c.texts.places) == texts.Len {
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

func (x *Index) classifyKeys(c *Classes) {
	order, invalid := x.Order(), x.Cells.Invalid
	c.keys = NewNumbering(order.Range, x.Cells.Len)
	classOf := make([]uint32, x.Cells.Len)
	for row := range classOf {
		if x.Cells.IsValid(row) {
			classOf[row] = c.keys.Add(order.Key(row))
		}
	}
	c.texts = newTextNumbering(func(i int) string { return scalar.Fold(invalid[i].Text) }, len(invalid))
	numbers := make([]uint32, len(invalid))
	c.texts.addAll(numbers)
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
		if first := int(c.First[c.Codes.At(row)]); cells.Text(row) != cells.Text(first) {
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
