package columnar

import "math"

func (c *Codes) setRun(row int, codes []uint32) {
	switch {
	case c.U8 != nil:
		narrowInto(c.U8[row:], codes)
	case c.U16 != nil:
		narrowInto(c.U16[row:], codes)
	default:
		copy(c.U32[row:], codes)
	}
}

func narrowInto[Code uint8 | uint16](narrow []Code, codes []uint32) {
	narrow = narrow[:len(codes)]
	for i, code := range codes {
		narrow[i] = Code(code)
	}
}

func (c *Codes) set(row int, code uint32) {
	switch {
	case c.U8 != nil:
		c.U8[row] = uint8(code)
	case c.U16 != nil:
		c.U16[row] = uint16(code)
	default:
		c.U32[row] = code
	}
}

// widen makes room for so many codes. The rows before end have been set.
func (c *Codes) widen(count, end int) {
	if c.U8 != nil && count > math.MaxUint8+1 {
		*c = Codes{U16: widened[uint16](c.U8, end)}
	}
	if c.U16 != nil && count > math.MaxUint16+1 {
		*c = Codes{U32: widened[uint32](c.U16, end)}
	}
}

func widened[Wide uint16 | uint32, Narrow uint8 | uint16](codes []Narrow, end int) []Wide {
	wide := make([]Wide, len(codes))
	for i, code := range codes[:end] {
		wide[i] = Wide(code)
	}
	return wide
}
