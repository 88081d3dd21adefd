package columnar

import (
	"fmt"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Spellings returns the spelling of each row's value, and "" for a row that is not valid.
func (c *Cells) Spellings() []string {
	spellings := make([]string, c.Len)
	for row := range spellings {
		if c.IsValid(row) {
			spellings[row] = c.Value(row).String()
		}
	}
	return spellings
}

// ParseSpellings is the inverse of [Cells.Spellings].
func ParseSpellings(t scalar.Type, spellings []string) (*Cells, error) {
	if t == scalar.Text {
		return BuildText(len(spellings), func(row int) string { return spellings[row] })
	}
	b := NewBuilder(t, len(spellings))
	for row, text := range spellings {
		if text != "" && !b.setSpelled(row, text) {
			return nil, fmt.Errorf("%q is not a %s", text, t)
		}
	}
	return b.Finish(), nil
}

func (b *Builder) setSpelled(row int, text string) bool {
	switch b.Type() {
	case scalar.Number:
		n, ok := scalar.ParseNumber(text, scalar.Point)
		b.SetNumber(row, n.Decimal)
		return ok
	case scalar.Boolean:
		value, ok := scalar.ParseBool(text)
		b.SetBool(row, value)
		return ok
	}
	m, ok := scalar.ParseMoment(text, scalar.DayFirst)
	b.SetMicros(row, m.Micros)
	return ok
}
