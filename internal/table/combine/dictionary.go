package combine

import (
	"math"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// A dictionary numbers texts in the order that they are added, after the empty text.
type dictionary struct {
	texts columnar.Strings
	codes map[string]uint32
}

func newDictionary() *dictionary {
	return &dictionary{columnar.Strings{Offsets: []int32{0, 0}}, map[string]uint32{"": 0}}
}

func (d *dictionary) add(text string) uint32 {
	code, known := d.codes[text]
	if known {
		return code
	}
	if len(d.texts.Bytes)+len(text) > math.MaxInt32 {
		panic(columnar.ErrTooMuchText) // a lazy column has no error to return, so the call that needs it fails
	}
	code = uint32(d.texts.Len())
	d.codes[text], d.texts.Bytes = code, append(d.texts.Bytes, text...)
	d.texts.Offsets = append(d.texts.Offsets, int32(len(d.texts.Bytes)))
	return code
}

// cells returns n text cells that have this dictionary, and whose codes are all 0.
func (d *dictionary) cells(n int) *columnar.Cells {
	cells := &columnar.Cells{Type: scalar.Text, Len: n, Strings: d.texts}
	switch entries := d.texts.Len(); {
	case entries <= math.MaxUint8+1:
		cells.Codes.U8 = make([]uint8, n)
	case entries <= math.MaxUint16+1:
		cells.Codes.U16 = make([]uint16, n)
	default:
		cells.Codes.U32 = make([]uint32, n)
	}
	return cells
}

// A position is an index into a list, in any of the widths that columns use.
type position interface {
	uint8 | uint16 | uint32 | int32
}

// setCodes gives row start+i the code codes[positions[i]].
func setCodes[P position](to *columnar.Codes, start int, positions []P, codes []uint32) {
	switch {
	case to.U8 != nil:
		translate(to.U8[start:], positions, codes)
	case to.U16 != nil:
		translate(to.U16[start:], positions, codes)
	default:
		translate(to.U32[start:], positions, codes)
	}
}

// translate sets to[i] to values[positions[i]].
func translate[To, From position | int64 | float64, P position](to []To, positions []P, values []From) {
	to = to[:len(positions)]
	for i, p := range positions {
		to[i] = To(values[p])
	}
}

func mustBuildText(n int, text func(row int) string) *columnar.Cells {
	cells, err := columnar.BuildText(n, text)
	if err != nil {
		panic(err) // as in dictionary.add
	}
	return cells
}
