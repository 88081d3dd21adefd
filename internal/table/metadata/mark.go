package metadata

import (
	"errors"
	"iter"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Mark is one thing that a table knows of a row or a cell, and that its Arrow
// arrays cannot hold. A table may have as many marks as cells.
type Mark struct {
	Kind  Kind   `json:"kind"`
	Row   int32  `json:"row"`
	Value int32  `json:"value,omitempty"`
	Text  string `json:"text,omitempty"`
}

// Kind says what a [Mark] means.
type Kind uint8

// The kinds of marks. All but the first belong to a column.
const (
	RowNumber Kind = iota // Value is the row's number, and later rows count on from it
	Invalid               // the cell is not of its column's type, and holds Text
	Error                 // the cell is an error value
	Unsaved               // the cell is a formula with no saved value
	Merge                 // the cell is merged down to the row Value
	TypedAs               // the number was typed as Text
)

var errMark = errors.New("a mark does not fit its table")

// RowMarks yields the marks that belong to no column.
func RowMarks(t *columnar.Table) iter.Seq[Mark] {
	return func(yield func(Mark) bool) {
		yieldEach(t.RowNumbers, yield, func(r columnar.RowRun) Mark { return Mark{Kind: RowNumber, Row: r.Row, Value: r.Number} })
	}
}

// CellMarks yields the marks of a column.
func CellMarks(c *columnar.Cells) iter.Seq[Mark] {
	errorMark := func(e columnar.ErrorCell) Mark {
		if e.Unsaved {
			return Mark{Kind: Unsaved, Row: e.Row}
		}
		return Mark{Kind: Error, Row: e.Row}
	}
	return func(yield func(Mark) bool) {
		_ = yieldEach(c.Invalid, yield, func(i columnar.InvalidCell) Mark { return Mark{Kind: Invalid, Row: i.Row, Text: i.Text} }) &&
			yieldEach(c.Errors, yield, errorMark) &&
			yieldEach(c.Merges, yield, func(m columnar.Merge) Mark { return Mark{Kind: Merge, Row: m.First, Value: m.Last} }) &&
			yieldEach(c.Typed.Others, yield, func(o columnar.TypedCell) Mark { return Mark{Kind: TypedAs, Row: o.Row, Text: o.Text} })
	}
}

func yieldEach[T any](list []T, yield func(Mark) bool, markOf func(T) Mark) bool {
	for _, item := range list {
		if !yield(markOf(item)) {
			return false
		}
	}
	return true
}

// AddTo puts the mark on a table that is still being built. Marks of one kind
// must come in the order of their rows. A row number ignores column.
func (m Mark) AddTo(t *columnar.Table, column int) error {
	if m.Kind == RowNumber {
		t.RowNumbers = append(t.RowNumbers, columnar.RowRun{Row: m.Row, Number: m.Value})
		return nil
	}
	if uint(column) >= uint(len(t.Columns)) || uint(m.Row) >= uint(t.Len) {
		return errMark
	}
	c := t.Columns[column].Cells()
	switch valid := c.IsValid(int(m.Row)); {
	case m.Kind == Invalid && !valid:
		return addInOrder(&c.Invalid, columnar.InvalidCell{Row: m.Row, Text: m.Text}, m.Row, func(i columnar.InvalidCell) int32 { return i.Row })
	case (m.Kind == Error || m.Kind == Unsaved) && !valid:
		return addInOrder(&c.Errors, columnar.ErrorCell{Row: m.Row, Unsaved: m.Kind == Unsaved}, m.Row, func(e columnar.ErrorCell) int32 { return e.Row })
	case m.Kind == Merge && m.Row < m.Value && int(m.Value) < t.Len:
		return addInOrder(&c.Merges, columnar.Merge{First: m.Row, Last: m.Value}, m.Row, func(m columnar.Merge) int32 { return m.Last })
	case m.Kind == TypedAs:
		return addInOrder(&c.Typed.Others, columnar.TypedCell{Row: m.Row, Text: m.Text}, m.Row, func(o columnar.TypedCell) int32 { return o.Row })
	}
	return errMark
}

// addInOrder appends an item that starts at row, if the list ends above that.
func addInOrder[T any](list *[]T, item T, row int32, lastRow func(T) int32) error {
	if n := len(*list); n > 0 && lastRow((*list)[n-1]) >= row {
		return errMark
	}
	*list = append(*list, item)
	return nil
}
