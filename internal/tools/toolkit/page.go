package toolkit

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// leastCell is the shortest that a cell is ever cut to, in bytes.
const leastCell = 64

// Page is the part of a result that one call may have.
type Page struct {
	Limit, Offset int
	asked         int
	caps          tool.Caps
}

// NewPage holds a call's limit and offset to caps, which [CheckCaps] returned.
// It lets negative values through, since the query refuses them.
func NewPage(caps tool.Caps, limit, offset int) (Page, error) {
	if offset >= caps.Window {
		return Page{}, &tool.Error{Code: tool.LimitExceeded, Path: "offset", Message: pastWindow(caps)}
	}
	return Page{min(cmp.Or(limit, caps.DefaultRows), caps.MaxRows, caps.Window-offset), offset, limit, caps}, nil
}

func pastWindow(caps tool.Caps) string {
	return fmt.Sprintf("Only the first %d rows of a result can be read. Ask a narrower question.", caps.Window)
}

// renderFunc writes a result that holds the rows, with the notes after its own.
type renderFunc func(rows [][]tabular.Value, notes []string) []byte

// Fit renders as many of a page's rows as the byte cap allows, out of a result
// of total rows. Whatever a cap cut, the notes say. The last call of render
// is the one whose text is returned.
func (p Page) Fit(rows [][]tabular.Value, total int, render renderFunc) ([]byte, error) {
	first := func(n int) []byte { return render(rows[:n], p.notes(n, len(rows), total)) }
	most, size := 0, 0 // no more rows than this can fit, so no more are ever rendered
	for ; most < len(rows) && size <= p.caps.MaxBytes; most++ {
		for _, v := range rows[most] {
			size += len(v.String()) + 1
		}
	}
	if text := first(most); len(text) <= p.caps.MaxBytes {
		return text, nil
	}
	if n := sort.Search(most, func(n int) bool { return len(first(n+1)) > p.caps.MaxBytes }); n > 0 {
		return first(n), nil
	}
	// Not even one row fits: a long text in it is better cut than out of reach.
	for size := p.caps.MaxBytes / 2; len(rows) > 0 && size >= leastCell; size /= 2 {
		row := slices.Clone(rows[0])
		for i, v := range row {
			if v.Type() == tabular.Text {
				row[i] = tabular.Value(scalar.NewValue(scalar.Text, Clip(v.String(), size)))
			}
		}
		notes := append(p.notes(1, len(rows), total), fmt.Sprintf("Texts longer than %d bytes were cut, and end in an ellipsis.", size))
		if text := render([][]tabular.Value{row}, notes); len(text) <= p.caps.MaxBytes {
			return text, nil
		}
	}
	return nil, &tool.Error{Code: tool.LimitExceeded, Message: fmt.Sprintf(
		"Not even one row fits in a result of %d bytes. Ask for fewer columns.", p.caps.MaxBytes)}
}

// notes says why only some of the rows are returned, unless the call asked for that many.
func (p Page) notes(shown, fetched, total int) []string {
	next := p.Offset + shown
	if next >= total || shown == p.asked {
		return nil
	}
	note := fmt.Sprintf("Only rows %d to %d of %d are shown", p.Offset+1, next, total)
	if shown < fetched {
		note += fmt.Sprintf(", to keep within %d bytes; fewer columns leave room for more rows", p.caps.MaxBytes)
	}
	if next >= p.caps.Window {
		return []string{note + ". " + pastWindow(p.caps)}
	}
	return []string{fmt.Sprintf("%s. Do not take them for all: offset %d gives the next.", note, next)}
}

// Clip returns text or, if it has more than size bytes, its start and an ellipsis.
func Clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size] + "…"
}
