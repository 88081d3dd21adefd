package gsheets

import (
	"encoding/binary"
	"math"

	"github.com/zeebo/xxh3"
	"google.golang.org/api/sheets/v4"
)

// digest holds two hashes of a page: one of what people entered in it, and one
// of the values of the cells that call no volatile function.
type digest struct{ entered, shown uint64 }

func digestOf(page []*sheets.GridData) digest {
	var (
		entered, shown = xxh3.New(), xxh3.New()
		buf            []byte
	)
	for i, data := range page {
		for at, cell := range cellsOf(data) {
			buf = buf[:0]
			for _, n := range [...]int{i, at.row, at.column} {
				buf = binary.AppendUvarint(buf, uint64(n))
			}
			if format := cell.EffectiveFormat; format != nil && format.NumberFormat != nil {
				buf = appendText(appendText(buf, 't', format.NumberFormat.Type), 'p', format.NumberFormat.Pattern)
			}
			if cell.UserEnteredValue != nil {
				_, _ = entered.Write(appendValue(buf, cell.UserEnteredValue))
			}
			if cell.EffectiveValue != nil && !isVolatile(formulaOf(cell)) {
				buf = appendValue(buf, cell.EffectiveValue)
				_, _ = shown.Write(buf)
			}
		}
	}
	return digest{entered.Sum64(), shown.Sum64()}
}

func appendValue(buf []byte, v *sheets.ExtendedValue) []byte {
	switch {
	case v.NumberValue != nil:
		return binary.LittleEndian.AppendUint64(append(buf, 'n'), math.Float64bits(*v.NumberValue))
	case v.StringValue != nil:
		return appendText(buf, 's', *v.StringValue)
	case v.FormulaValue != nil:
		return appendText(buf, 'f', *v.FormulaValue)
	case v.ErrorValue != nil:
		return appendText(buf, 'e', v.ErrorValue.Type)
	case v.BoolValue != nil && *v.BoolValue:
		return append(buf, '1')
	}
	return append(buf, '0')
}

func appendText(buf []byte, tag byte, text string) []byte {
	return append(binary.AppendUvarint(append(buf, tag), uint64(len(text))), text...)
}
