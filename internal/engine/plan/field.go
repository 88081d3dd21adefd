package plan

import (
	"slices"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/engine/operand"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/tabular/tool"
)

// field is a column that a query can name: the table's, or one that it computes.
type field struct {
	// Spec is the column as a result shows it.
	columnar.Spec
	// column holds the values. A table's field has it from the start, and any
	// other once its stage or its step has run.
	column *eval.Column

	// cells is set for a column of the table.
	cells *columnar.Cells
	// shows is the index of the table's column whose cells the field shows, if any.
	// A group key and a maximum both show cells of the column that they come from.
	shows *index.Index
	// step is set for a column of derive or then.
	step *step
	// bucket is set for a group key that has one, and for what shows such a key.
	bucket *bucket
	// unpivoted is set for the column of headers that unpivot makes. Unless they
	// are dated periods, listed holds them in the order in which they sort.
	unpivoted bool
	listed    []string
	// sheetColumnOf is set for the column of values that unpivot makes. It returns
	// the sheet column that a row's cell came from.
	sheetColumnOf func(row int) int
	// countsMerges is set, by its stage, for an aggregate that may count one merged cell in several groups.
	countsMerges bool
	// scaled is set for numbers to which the scale of the table applies.
	scaled bool
	// headerUnit is set for a computed field that has no Unit. It is the unit that
	// the header of its operand names.
	headerUnit string
	// likelyCurrency is set for a product or quotient of columns, of which one has a
	// currency in its header. It still holds unless another column is an exchange rate.
	likelyCurrency string
	// constant holds the words for an operand that is a constant.
	constant string
}

// noSheetColumn is the SheetColumn of a column that is not in the sheet.
const noSheetColumn = -1

// sharedField is the field of a table's column, which all queries share and none may change.
type sharedField struct {
	of    *columnar.Column
	field *field
}

// lastingField returns the field of a column that later queries will name too.
// Making one for each query would take a third of the time of a wide row's lookup.
func lastingField(c *columnar.Column) *field {
	shared := columnar.Memo(c.Cells(), func(*columnar.Cells) *sharedField { return &sharedField{c, tableField(c, true)} })
	if shared.of != c { // another column has the same cells
		return tableField(c, true)
	}
	return shared.field
}

// tableField makes the field of a column. Lasting says whether its cells outlast the query.
func tableField(c *columnar.Column, lasting bool) *field {
	x := index.Of(c.Cells(), c.CaseSensitive)
	f := &field{Spec: c.Spec, cells: x.Cells, shows: x, column: eval.NewColumn(x), scaled: c.Type == scalar.Number && c.Unit != "%"}
	f.column.Mark, f.column.Lasting = c.Convention.Mark, lasting
	if c.Calendar != 0 {
		f.column.OrderByPlaces(func() *index.Index { return x.Periods(c.Calendar) })
	}
	return f
}

// computedField returns a field of a type, with no name yet.
func computedField(t scalar.Type, unit string) *field {
	return &field{Spec: columnar.Spec{Type: t, Unit: unit, SheetColumn: noSheetColumn}}
}

// showing returns a field, with no name yet, whose rows each show a cell of f.
func (f *field) showing() *field {
	out := f.measuring(f.Type)
	out.CaseSensitive, out.Unordered, out.Calendar = f.CaseSensitive, f.Unordered, f.Calendar
	out.shows, out.bucket, out.listed = f.shows, f.bucket, f.listed
	return out
}

// measuring returns a field of a type, with no name yet, in the unit of f.
func (f *field) measuring(t scalar.Type) *field {
	out := computedField(t, f.Unit)
	out.Convention, out.scaled, out.headerUnit = f.Convention, f.scaled, f.statedUnit()
	out.likelyCurrency = f.likelyCurrency
	return out
}

// summed returns a field, with no name yet, for a sum of f's values.
func (f *field) summed() *field { return f.measuring(eval.SummedType(f.Type)) }

func (f *field) words() string {
	if f.constant != "" {
		return f.constant
	}
	return suggest.Name(f.Name)
}

// keyType returns the type of the values that the field is compared with. It
// differs from Type for a bucket that is shown as a label.
func (f *field) keyType() scalar.Type {
	if f.bucket != nil && f.bucket.keys == scalar.Date {
		return scalar.Date
	}
	return f.Type
}

// hasCustomOrder reports whether the field is text that is ordered by the calendar
// or by a list, and not by its letters.
func (f *field) hasCustomOrder() bool { return f.Calendar != 0 || f.listed != nil }

// isCyclic reports whether the field names periods that repeat, such as weekdays.
func (f *field) isCyclic() bool {
	return f.Calendar != 0 && !f.Calendar.IsDated() && f.Calendar != scalar.FiscalQuarters
}

// isTimeline reports whether the field holds dates, or periods that follow one another.
func (f *field) isTimeline() bool {
	return periodOf(f) != nil || f.Type.Family() == scalar.Date || f.Calendar.IsDated() || f.listed != nil
}

// mayHaveGaps reports whether a cell may be empty although its row has data.
func (f *field) mayHaveGaps() bool {
	return f.step != nil || (f.cells != nil && len(f.cells.Errors) > 0)
}

// holds reports whether the column whose cells f shows has a text or an invalid
// cell that equals text.
func (f *field) holds(text string) bool {
	x := f.shows
	return x != nil && (x.Cells.Type == scalar.Text || len(x.Cells.Invalid) > 0) && x.Classes().OfText(x.Fold(text)) != 0
}

// needOrder refuses a text column that has no meaningful order, such as one of ambiguous dates.
func (f *field) needOrder(path string) error {
	if f.Unordered == "" {
		return nil
	}
	return mistake(tool.TypeMismatch, path, "%s is kept as text, so it cannot be ordered, compared by size or added up. %s", f.words(), f.Unordered)
}

// typeSet is the types that an operation takes, and their name in a message.
type typeSet struct {
	words string
	types []scalar.Type
}

var (
	numbers = typeSet{"numbers", []scalar.Type{scalar.Number}}
	amounts = typeSet{"numbers or durations", []scalar.Type{scalar.Number, scalar.Duration, scalar.Time}}
	dates   = typeSet{"dates", []scalar.Type{scalar.Date, scalar.DateTime}}
	clocks  = typeSet{"times of day", []scalar.Type{scalar.DateTime, scalar.Time}}
	moments = typeSet{"dates or times of day", []scalar.Type{scalar.DateTime, scalar.Date, scalar.Time}}
	scales  = typeSet{"numbers, dates or times", slices.Concat(amounts.types, dates.types)}
	texts   = typeSet{"text", []scalar.Type{scalar.Text, scalar.Number}}
)

func (s typeSet) has(t scalar.Type) bool { return s.types == nil || slices.Contains(s.types, t) }

// as returns f if it has one of a set of types, and otherwise an error that says
// what needs them. A column with no filled cell has whatever type is asked of it.
func (f *field) as(path, what string, set typeSet) (*field, error) {
	if set.has(f.Type) {
		return f, nil
	}
	if err := f.needOrder(path); err != nil {
		return nil, err
	}
	if f.isBlank() {
		return f.retyped(set.types[0]), nil
	}
	err := mistake(tool.TypeMismatch, path, "%s needs %s, but %s holds %s.", what, set.words, f.words(), operand.Plural(f.Type))
	if f.Type == scalar.Text && !f.hasCustomOrder() && f.bucket == nil && set.has(scalar.Number) {
		err = withAdvice(err, numbersAdvice)
	}
	return nil, err
}

// isBlank reports whether f is a column of the table with no filled cell, which
// is read as text because nothing shows its type.
func (f *field) isBlank() bool {
	return f.cells != nil && f.Type == scalar.Text && len(f.cells.Strings.Bytes) == 0
}

// retyped returns a blank column as one of type t.
func (f *field) retyped(t scalar.Type) *field {
	cells := columnar.NewBuilder(t, f.cells.Len).Finish()
	cells.Errors = f.cells.Errors
	blank := *f
	blank.Type, blank.cells, blank.shows = t, cells, index.New(cells)
	blank.column = eval.NewColumn(blank.shows)
	return &blank
}
