package infer

import (
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// holdsCodes reports whether a column of what could be numbers holds identifiers.
func (c *column) holdsCodes(r *reading) bool {
	shapes := r.numbers.shapes
	if shapes[scalar.Code] > 0 || shapes[scalar.BareExponent]*2 > r.typed || shapes[scalar.BareExponent] > 0 && shapes[scalar.Quantity] == 0 {
		return true
	}
	if shapes[scalar.Quantity] > 0 {
		return r.numbers.tenths && r.numbers.mostPadded > 1 && r.numbers.units.unit == "" && r.numbers.units.firstSide == 0 && r.Mark == scalar.Point && c.holdsSectionNumbers()
	}
	for _, cell := range r.invalid {
		if isCode(cell.Text) {
			return true
		}
	}
	return false
}

// holdsDateLikeCodes reports whether a column of what could be dates, such as the
// sort code 20-11-05 or the version 1.10.12, is under the header of an identifier.
func (c *column) holdsDateLikeCodes(r *reading) bool {
	t := &r.moments
	if t.shortYears == 0 || t.shortYears < r.typed || !identifierWords.isIn(c.spec.Name) || dateWords.isIn(c.spec.Name) {
		return false
	}
	return strings.Trim(c.cell(t.firstWith[scalar.ShortYear]-1).Text, "0123456789-.") == ""
}

// isCode reports whether text is like A-17, 12B or 12345-6789, and not like
// TBD, 12kg or 3-5.
func isCode(text string) bool {
	if len(text) > columnar.LongText {
		return false
	}
	digits, letters := 0, 0
	for _, b := range []byte(text) {
		switch {
		case b >= '0' && b <= '9':
			digits++
		case b|0x20 >= 'a' && b|0x20 <= 'z':
			letters++
		case !strings.ContainsRune("-_/.#", rune(b)):
			return false
		}
	}
	if letters == 0 {
		return digits > len("100-200")-1 && scalar.TypeOf(text) == scalar.Text
	}
	suffix := strings.TrimLeft(text, "0123456789.")
	isMeasure := len(suffix) == letters && !strings.ContainsFunc(suffix, unicode.IsUpper) && (letters > 1 || strings.ContainsAny(suffix, "gklmx"))
	return digits > 0 && !isMeasure
}

// holdsSectionNumbers reports whether a column has both 1.1 and 1.10, and no
// spelling twice.
func (c *column) holdsSectionNumbers() bool {
	spellings, values := map[string]bool{}, map[string]bool{}
	twins := false
	for row := range c.table.Len {
		cell := c.cell(row)
		if cell.Kind.Base() != grid.Text && cell.Kind.Base() != grid.Number {
			continue
		}
		text := c.table.Sheet.Spell(cell)
		if spellings[text] || strings.HasPrefix(text, "-") {
			return false
		}
		spellings[text] = true
		if value := strings.TrimRight(text, "0"); strings.Contains(text, ".") && !strings.HasSuffix(value, ".") {
			twins, values[value] = twins || values[value], true
		}
	}
	return twins
}

// isFixedWidth reports whether codes that start with a digit have one length,
// so that they sort correctly as text.
func (c *column) isFixedWidth() bool {
	if c.keepText(nil) != nil {
		return false // the caller meets the same error
	}
	width, fixed := 0, true
	c.cells.EachText(func(text string, _ int) bool {
		if strings.IndexByte("0123456789+-", text[0]) >= 0 && !scalar.IsMissing(text) {
			fixed = (width == 0 || width == len(text)) && text[0] != '-' && !strings.Contains(text, ".")
			width = len(text)
		}
		return fixed
	})
	return fixed
}
