package index

import (
	"math/bits"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Classes sorts a column's rows into numbered classes of equal cells. Class 0
// is the empty cells. Then come the values, and then the invalid cells.
type Classes struct {
	Codes columnar.Codes // each row's class
	// Respelled marks the rows of a text column that are not spelled as the
	// first of their class is. It is nil where there are none.
	Respelled columnar.Bitmap

	x         *Index
	keys      *Numbering     // of the values; nil for text
	texts     *textNumbering // of the texts or invalid cells, whose classes follow those
	firstText int

	counts   lazy[[]int32]
	first    lazy[[]int32]
	distinct lazy[int]
	postings lazy[*postings]
}

// Len returns the number of classes.
func (c *Classes) Len() int { return c.firstText + c.texts.len }

// FirstText returns the lowest class of texts or invalid cells.
func (c *Classes) FirstText() int { return c.firstText }

// OfKey returns the class of a value that is not text, or 0 if no row has it.
func (c *Classes) OfKey(key int64) int {
	if c.keys == nil {
		return 0
	}
	return int(c.keys.Find(key))
}

// OfText returns the class of a folded text or invalid cell, or 0 if no row has it.
func (c *Classes) OfText(folded string) int { return c.ofTextNumber(c.texts.find(folded)) }

func (c *Classes) ofTextNumber(number int) int {
	if number == 0 {
		return 0
	}
	return c.firstText - 1 + number
}

// Counts returns each class's number of rows.
func (c *Classes) Counts() []int32 {
	return c.counts.get(func() []int32 { return codesOf(&c.Codes).count(c.Len()) })
}

// First returns each class's first row, or -1 if it has none.
func (c *Classes) First() []int32 {
	return c.first.get(func() []int32 {
		first := codesOf(&c.Codes).firstRows(c.Len())
		for word, filled := range c.x.Filled() {
			if row := word*64 + bits.TrailingZeros64(^filled); ^filled != 0 && row < c.x.Cells.Len {
				first[0] = int32(row)
				break
			}
		}
		return first
	})
}

// Distinct returns how many classes have rows, apart from that of the empty cells.
func (c *Classes) Distinct() int {
	return c.distinct.get(func() (n int) {
		for _, row := range c.First()[1:] {
			n += scalar.OneIf(row >= 0)
		}
		return n
	})
}

// Unique reports whether no class has two rows.
func (c *Classes) Unique() bool {
	rows := c.x.Cells.Len
	return rows <= c.Len() && c.Distinct()+scalar.OneIf(c.First()[0] >= 0) == rows
}

// spelling returns the first cell of a class of texts or invalid cells, or "" if it has none.
func (c *Classes) spelling(class int) string {
	if row := c.First()[class]; row >= 0 {
		return c.x.Cells.Value(int(row)).String()
	}
	return ""
}

// Classes returns the column's classes.
func (x *Index) Classes() *Classes {
	return x.classes.get(func() *Classes {
		if x.Cells.Type == scalar.Text {
			return x.classifyTexts()
		}
		keys := NewNumbering(x.Order().Range(), x.Cells.Len)
		return x.classifyKeys(keys, keys.Add)
	})
}

func (x *Index) classifyTexts() *Classes {
	cells := x.Cells
	c := &Classes{x: x, texts: x.numberTexts(&cells.Strings), firstText: 1}
	switch {
	case !cells.IsDictionary():
		c.Codes, c.Respelled = *c.texts.numbers, c.texts.respelled
	case c.texts.numbers == nil: // no two spellings fold alike
		c.Codes = cells.Codes
	default:
		c.mergeEntries()
	}
	return c
}

// mergeEntries classifies the rows of a dictionary in which some entries fold alike.
func (c *Classes) mergeEntries() {
	cells := c.x.Cells
	classOf, firstEntry := make([]uint32, cells.Len), slices.Repeat([]int{-1}, c.Len())
	for row := range classOf {
		entry := cells.Codes.At(row)
		class := c.texts.at(entry)
		classOf[row] = uint32(class)
		if first := firstEntry[class]; first < 0 {
			firstEntry[class] = entry
		} else if first != entry && cells.Strings.At(first) != cells.Strings.At(entry) {
			if c.Respelled == nil {
				c.Respelled = columnar.NewBitmap(cells.Len)
			}
			c.Respelled.Set(row)
		}
	}
	c.Codes = narrowest(classOf, c.Len())
}

// classifyKeys gives each value the class that add returns for its key. Add must number the classes in keys.
func (x *Index) classifyKeys(keys *Numbering, add func(key int64) uint32) *Classes {
	order, invalid := x.Order(), make([]string, len(x.Cells.Invalid))
	classOf := make([]uint32, x.Cells.Len)
	for row := range classOf {
		if x.Cells.IsValid(row) {
			classOf[row] = add(order.Key(row))
		}
	}
	for i, cell := range x.Cells.Invalid {
		invalid[i] = scalar.Trim(cell.Text)
	}
	c := &Classes{x: x, keys: keys, texts: x.numberTexts(new(joinTexts(invalid))), firstText: keys.Len() + 1}
	for i, cell := range x.Cells.Invalid {
		classOf[cell.Row] = uint32(c.ofTextNumber(c.texts.at(i)))
	}
	c.Codes = narrowest(classOf, c.Len())
	return c
}

func (c *Classes) size() int {
	if c == nil {
		return 0
	}
	n := bytesOf(c.counts.peek()) + bytesOf(c.first.peek()) + c.postings.peek().size() + c.texts.size()
	if c.keys != nil {
		n += bytesOf(c.keys.keys) + bytesOf(c.keys.slots) + bytesOf(c.texts.texts.Bytes)
	}
	// Most text columns share their codes, with the cells or with the numbering.
	if c.keys != nil || (c.x.Cells.IsDictionary() && c.texts.numbers != nil) {
		n += sizeOfCodes(&c.Codes) + bytesOf(c.Respelled)
	}
	return n
}
