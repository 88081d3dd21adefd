package columnar

import (
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Arrow returns the cells as an Arrow array over the same memory. Invalid cells
// and error cells are null.
func (c *Cells) Arrow() arrow.Array {
	var values []byte
	var dataType arrow.DataType
	switch c.Type {
	case scalar.Text:
		return c.arrowText()
	case scalar.Boolean:
		dataType, values = arrow.FixedWidthTypes.Boolean, arrow.GetBytes(c.Bools)
	case scalar.Date:
		dataType = arrow.FixedWidthTypes.Date32
	case scalar.DateTime:
		dataType = &arrow.TimestampType{Unit: arrow.Microsecond}
	case scalar.Time:
		dataType = arrow.FixedWidthTypes.Time64us
	case scalar.Duration:
		dataType = arrow.FixedWidthTypes.Duration_us
	case scalar.Number:
		dataType, values = c.numberType(), arrow.GetBytes(c.Floats)
	}
	if c.Ints != nil {
		values = arrow.GetBytes(c.Ints)
	} else if c.Narrow != nil {
		values = arrow.GetBytes(c.Narrow)
	}
	return newArray(dataType, c.Len, c.Valid, values)
}

func (c *Cells) numberType() arrow.DataType {
	switch {
	case c.Floats != nil:
		return arrow.PrimitiveTypes.Float64
	case c.Narrow != nil && c.Scale > 0:
		return &arrow.Decimal32Type{Precision: NarrowDigits, Scale: int32(c.Scale)}
	case c.Narrow != nil:
		return arrow.PrimitiveTypes.Int32
	case c.Scale > 0:
		return &arrow.Decimal64Type{Precision: scalar.MaxScale, Scale: int32(c.Scale)}
	}
	return arrow.PrimitiveTypes.Int64
}

func (c *Cells) arrowText() arrow.Array {
	offsets := arrow.GetBytes(c.Strings.Offsets)
	if !c.IsDictionary() {
		return newArray(arrow.BinaryTypes.String, c.Len, c.Valid, offsets, c.Strings.Bytes)
	}
	indexType, codes := arrow.PrimitiveTypes.Uint8, c.Codes.U8
	if c.Codes.U16 != nil {
		indexType, codes = arrow.PrimitiveTypes.Uint16, arrow.GetBytes(c.Codes.U16)
	} else if c.Codes.U32 != nil {
		indexType, codes = arrow.PrimitiveTypes.Uint32, arrow.GetBytes(c.Codes.U32)
	}
	return array.NewDictionaryArray(&arrow.DictionaryType{IndexType: indexType, ValueType: arrow.BinaryTypes.String},
		newArray(indexType, c.Len, c.Valid, codes),
		newArray(arrow.BinaryTypes.String, c.Strings.Len(), nil, offsets, c.Strings.Bytes))
}

func newArray(dataType arrow.DataType, n int, valid Bitmap, contents ...[]byte) arrow.Array {
	buffers, nulls := []*memory.Buffer{nil}, 0
	if valid != nil {
		buffers[0], nulls = memory.NewBufferBytes(arrow.GetBytes(valid)), array.UnknownNullCount
	}
	for _, content := range contents {
		buffers = append(buffers, memory.NewBufferBytes(content))
	}
	a := array.MakeFromData(array.NewData(dataType, n, buffers, nil, nulls, 0))
	a.NullN() // Arrow counts nulls on first use, which would race between callers
	return a
}

// Adopt is the inverse of [Cells.Arrow], and shares the array's memory. It
// trusts the array to hold what that method wrote.
func Adopt(a arrow.Array) (*Cells, error) {
	c := &Cells{Len: a.Len()}
	if a.NullN() > 0 {
		c.Valid = adoptBitmap(a.NullBitmapBytes(), c.Len)
	}
	switch a := a.(type) {
	case *array.String:
		c.Strings = adoptStrings(a)
	case *array.Dictionary:
		if texts, ok := a.Dictionary().(*array.String); ok && c.Codes.adopt(a.Indices()) {
			c.Strings = adoptStrings(texts)
			break
		}
		return nil, unsupported(a)
	case *array.Boolean:
		c.Type, c.Bools = scalar.Boolean, adoptBitmap(adoptValues[byte](a, (c.Len+7)/8), c.Len)
	case *array.Date32:
		c.Type, c.Narrow = scalar.Date, adoptValues[int32](a, c.Len)
	case *array.Float64:
		c.Type, c.Floats = scalar.Number, adoptValues[float64](a, c.Len)
	case *array.Int32, *array.Decimal32:
		c.Type, c.Narrow = scalar.Number, adoptValues[int32](a, c.Len)
	case *array.Int64, *array.Decimal64:
		c.Type = scalar.Number
	case *array.Timestamp:
		c.Type = scalar.DateTime
	case *array.Time64:
		c.Type = scalar.Time
	case *array.Duration:
		c.Type = scalar.Duration
	default:
		return nil, unsupported(a)
	}
	if c.Type != scalar.Text && c.Bools == nil && c.Narrow == nil && c.Floats == nil {
		c.Ints = adoptValues[int64](a, c.Len)
	}
	if decimal, ok := a.DataType().(arrow.DecimalType); ok {
		c.Scale = int(decimal.GetScale())
	}
	return c, nil
}

func unsupported(a arrow.Array) error { return fmt.Errorf("unsupported Arrow type %s", a.DataType()) }

func (c *Codes) adopt(indices arrow.Array) bool {
	switch indices.DataType().ID() {
	case arrow.UINT8:
		c.U8 = adoptValues[uint8](indices, indices.Len())
	case arrow.UINT16:
		c.U16 = adoptValues[uint16](indices, indices.Len())
	case arrow.UINT32:
		c.U32 = adoptValues[uint32](indices, indices.Len())
	default:
		return false
	}
	return true
}

func adoptValues[T arrow.NumericType](a arrow.Array, n int) []T {
	if a.Len() == 0 {
		return []T{}
	}
	return arrow.GetData[T](a.Data().Buffers()[1].Bytes())[:n:n]
}

func adoptStrings(a *array.String) Strings {
	if a.Len() == 0 {
		return Strings{Offsets: []int32{0}}
	}
	return Strings{adoptValues[int32](a, a.Len()+1), a.ValueBytes()}
}

// adoptBitmap copies, since Arrow's bytes need not fill a last word.
func adoptBitmap(bytes []byte, n int) Bitmap {
	b := NewBitmap(n)
	copy(arrow.GetBytes(b), bytes[:(n+7)/8])
	return b
}
