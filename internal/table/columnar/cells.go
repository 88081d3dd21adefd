package columnar

import (
	"cmp"
	"slices"
	"strconv"
	"unsafe"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Cells holds a column's values. Which slices are set depends on Type:
//
//	Number                     Narrow or Ints, with Scale, or else Floats
//	DateTime, Time, Duration   Ints, in microseconds
//	Date                       Narrow, in days
//	Boolean                    Bools
//	Text                       Strings, one for each row, or a dictionary and Codes
//
// A row with no value holds zero, false or "", and has code 0.
type Cells struct {
	Type scalar.Type
	Len  int
	// Valid marks the rows that hold a value of the column's type. It is nil
	// where all do.
	Valid Bitmap

	Narrow []int32 // numbers have at most 9 digits, and a Scale of at most 9
	Ints   []int64 // numbers have at most 18 digits
	Scale  int     // a number is its entry × 10^-Scale, with Scale from 0 to 18
	Floats []float64
	Bools  Bitmap
	// Strings, as a dictionary, has "" first and then each spelling once, in
	// order of first appearance. Every text is trimmed.
	Strings Strings
	Codes   Codes

	// These list rows in order. Invalid cells and error cells are not Valid.
	Invalid []InvalidCell
	Errors  []ErrorCell
	Merges  []Merge
	// FilledDown marks the rows that are blank in the sheet, and were given the
	// label above them. It is nil where there are none.
	FilledDown Bitmap
	Typed      Typed

	memos memos // see [Memo]
}

// InvalidCell is a filled cell that is not of its column's type.
type InvalidCell struct {
	Row  int32
	Text string
}

// ErrorCell is a cell that is empty because it holds an error, or a formula with no saved value.
type ErrorCell struct {
	Row int32
	// Unsaved is true for a formula with no saved value, and false for an
	// error value such as #N/A.
	Unsaved bool
}

// Merge is a run of two or more rows, both ends included, that show one merged
// cell. Sums, averages and medians count it once.
type Merge struct{ First, Last int32 }

// Codes holds each row's index in a dictionary, in the narrowest slice that
// fits. All are nil for a column with no dictionary.
type Codes struct {
	U8  []uint8
	U16 []uint16
	U32 []uint32
}

// IsDictionary reports whether the text is held as a dictionary and codes.
func (c *Cells) IsDictionary() bool {
	return c.Codes.U8 != nil || c.Codes.U16 != nil || c.Codes.U32 != nil
}

// At returns the code of a row.
func (c *Codes) At(row int) int {
	switch {
	case c.U8 != nil:
		return int(c.U8[row])
	case c.U16 != nil:
		return int(c.U16[row])
	}
	return int(c.U32[row])
}

// Strings is a list of texts in one buffer.
type Strings struct {
	Offsets []int32 // one more than there are texts
	Bytes   []byte
}

// Len returns the number of texts.
func (s *Strings) Len() int { return max(0, len(s.Offsets)-1) }

// At returns text i, without a copy.
func (s *Strings) At(i int) string {
	b := s.Bytes[s.Offsets[i]:s.Offsets[i+1]]
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// IsValid reports whether a row holds a value of the column's type.
func (c *Cells) IsValid(row int) bool { return c.Valid == nil || c.Valid.Has(row) }

// Text returns a row of a text column.
func (c *Cells) Text(row int) string {
	if c.IsDictionary() {
		row = c.Codes.At(row)
	}
	return c.Strings.At(row)
}

// Value returns a row's value. An invalid cell is its text.
func (c *Cells) Value(row int) scalar.Value {
	if !c.IsValid(row) {
		at, found := slices.BinarySearchFunc(c.Invalid, int32(row), func(s InvalidCell, row int32) int { return cmp.Compare(s.Row, row) })
		if !found {
			return scalar.Value{}
		}
		return scalar.NewValue(scalar.Text, c.Invalid[at].Text)
	}
	if c.Type == scalar.Text {
		return scalar.NewValue(scalar.Text, c.Text(row))
	}
	var buf [32]byte
	return scalar.NewValue(c.Type, string(c.AppendSpelling(buf[:0], row)))
}

// AppendSpelling appends the spelling of a valid row.
func (c *Cells) AppendSpelling(dst []byte, row int) []byte {
	switch c.Type {
	case scalar.Text:
		return append(dst, c.Text(row)...)
	case scalar.Number:
		if c.Floats != nil {
			return scalar.AppendFloat(dst, c.Floats[row])
		}
		return scalar.AppendDecimal(dst, c.Int(row), c.Scale)
	case scalar.Boolean:
		return strconv.AppendBool(dst, c.Bools.Has(row))
	}
	return scalar.AppendTemporal(dst, c.Type, c.Int(row))
}

// Int returns a row of a column that is held as Narrow or as Ints.
func (c *Cells) Int(row int) int64 {
	if c.Narrow != nil {
		return int64(c.Narrow[row])
	}
	return c.Ints[row]
}

// Float returns a row of a number column as the nearest float64.
func (c *Cells) Float(row int) float64 {
	if c.Floats != nil {
		return c.Floats[row]
	}
	return scalar.Decimal{Coef: c.Int(row), Scale: c.Scale}.Float()
}

// Filled counts the cells that are not empty, invalid cells included.
func (c *Cells) Filled() int {
	if c.Valid == nil {
		return c.Len
	}
	n := len(c.Invalid)
	for row := range c.Valid.Rows() {
		if int(row) < c.Len {
			n++
		}
	}
	return n
}
