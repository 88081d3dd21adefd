package xls

import (
	"slices"

	"github.com/rowcall/rowcall/internal/read/formula"
)

// The tokens that a sum is made of. From 0x20 up, each comes in three classes.
const (
	ptgExp     = 0x01
	ptgAdd     = 0x03
	ptgPower   = 0x07
	ptgUnion   = 0x10
	ptgUplus   = 0x12
	ptgParen   = 0x15
	ptgAttr    = 0x19
	ptgInt     = 0x1E
	ptgFunc    = 0x21
	ptgFuncVar = 0x22
	ptgRef     = 0x24
	ptgArea    = 0x25
	ptgMemArea = 0x26
	ptgMemFunc = 0x29
	ptgRefN    = 0x2C
	ptgAreaN   = 0x2D

	attrSum     = 0x10
	attrControl = 0x0E // if, choose and goto

	funcSum      = 4
	funcRound    = 27
	funcSubtotal = 344
)

// tokensAt returns a formula's tokens, which follow their length at that offset
// of body. It returns nil if they are incomplete.
func tokensAt(body []byte, at int) []byte {
	if len(body) < at+2 || len(body) < at+2+u16(body, at) {
		return nil
	}
	return body[at+2 : at+2+u16(body, at)]
}

// endsInArithmetic reports whether a formula's last step is one of + - * / ^.
// No other token that ends a formula has such a last byte.
func endsInArithmetic(tokens []byte) bool {
	return len(tokens) > 3 && ptgAdd <= tokens[len(tokens)-1] && tokens[len(tokens)-1] <= ptgPower
}

// sumOf returns what the current Formula record adds up. The first cell of a
// shared formula has the tokens in the record after its own.
func (r *sheetReader) sumOf(tokens []byte, row, column int) formula.Sum {
	if len(tokens) != 5 || tokens[0] != ptgExp {
		return r.parseSum(tokens, row, column)
	}
	first := u32(tokens, 1)
	if r.take(recShrFmla) {
		sum := r.parseSum(tokensAt(r.body, 8), row, column)
		sum.Areas = slices.Clone(sum.Areas)
		r.sums[first] = sum
	}
	return r.sums[first]
}

// parseSum is [formula.Parse] for tokens. Its result lasts until the next call.
func (r *sheetReader) parseSum(tokens []byte, row, column int) formula.Sum {
	r.areas = r.areas[:0]
	summed, constants := false, 0 // only SUBTOTAL and ROUND may take a constant
	for len(tokens) > 0 {
		ptg := tokens[0]
		if ptg >= 0x20 {
			ptg = ptg&0x1F | 0x20
		}
		size := r.operandSize(ptg)
		if size < 0 || size >= len(tokens) || len(r.areas) > formula.MaxAreas {
			return formula.Sum{}
		}
		operand := tokens[1 : 1+size]
		tokens = tokens[1+size:]
		switch ptg {
		case ptgRef, ptgRefN, ptgArea, ptgAreaN:
			r.areas = append(r.areas, r.area(ptg, operand, row, column))
		case ptgInt:
			constants++
		case ptgAttr:
			if operand[0]&attrControl != 0 {
				return formula.Sum{}
			}
			summed = summed || operand[0]&attrSum != 0
		case ptgFunc, ptgFuncVar:
			function := u16(operand, size-2)
			if function != funcSum && function != funcSubtotal && function != funcRound {
				return formula.Sum{}
			}
			if summed = summed || function != funcRound; function != funcSum {
				constants--
			}
		}
	}
	if constants != 0 {
		return formula.Sum{}
	}
	return formula.Sum{Areas: r.areas, ByFunction: summed}
}

// operandSize returns how many bytes follow a token, or -1 for a token
// that is never part of a sum.
func (r *sheetReader) operandSize(ptg byte) int {
	corner := 3
	if r.text.biff8 {
		corner = 4
	}
	switch ptg {
	case ptgAdd, ptgUnion, ptgUplus, ptgParen:
		return 0
	case ptgInt, ptgFunc, ptgMemFunc:
		return 2
	case ptgAttr, ptgFuncVar:
		return 3
	case ptgMemArea:
		return 6
	case ptgRef, ptgRefN:
		return corner
	case ptgArea, ptgAreaN:
		return 2 * corner
	}
	return -1
}

// area decodes a reference in the formula of the cell at row and column.
func (r *sheetReader) area(ptg byte, operand []byte, row, column int) formula.Area {
	corners := 1
	if ptg == ptgArea || ptg == ptgAreaN {
		corners = 2
	}
	corner := func(i int) formula.Ref { // the rows come first, then the columns
		rowField, lastRow := u16(operand, 2*i), 0x3FFF
		flags, columnField := rowField, int(operand[2*corners+i])
		if r.text.biff8 {
			columnField = u16(operand, 2*corners+2*i)
			flags, lastRow = columnField, 0xFFFF
		}
		ref := formula.Ref{Row: rowField&lastRow + 1, Column: columnField & 0xFF}
		// A shared formula's relative parts are offsets, which wrap at the sheet's edge.
		if ptg >= ptgRefN && flags&0x8000 != 0 {
			ref.Row, ref.RelativeRow = (row-1+rowField)&lastRow+1-row, true
		}
		if ptg >= ptgRefN && flags&0x4000 != 0 {
			ref.Column, ref.RelativeColumn = (column+columnField)&0xFF-column, true
		}
		return ref
	}
	return formula.Area{From: corner(0), To: corner(corners - 1)}
}
