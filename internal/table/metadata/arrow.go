package metadata

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// The keys in the metadata of an Arrow schema and its fields.
const (
	unitKey = "unit"
	ownKey  = "rowcall.v1" // a later form that this release could not read must get another key
)

const movedCaveat = "Rows were moved after the sheet was read, so merged cells and total rows are no longer known. A sum may count some twice."

// arrowTable is the metadata of a schema. That of each column is on its field, so
// that a host which drops a column drops all that is known of it.
type arrowTable struct {
	Table      *Table `json:"table"` // without its columns, or those of its totals
	Width      int    `json:"width"`
	Marks      []Mark `json:"marks,omitempty"`
	TotalMarks []Mark `json:"total_marks,omitempty"`
}

type arrowColumn struct {
	Column
	Marks []Mark `json:"marks,omitempty"`
	// Digest shows whether the rows are still those that were exported.
	Digest uint32 `json:"digest,omitempty"`
	// Totals is the column in the total rows. It alone has Values.
	Totals *arrowColumn `json:"totals,omitempty"`
	Values []string     `json:"values,omitempty"`
}

// Schema returns the schema of a record that holds t's columns as the given
// arrays, with all of t's metadata in it.
func Schema(t *columnar.Table, arrays []arrow.Array) *arrow.Schema {
	m := Of(t)
	fields := make([]arrow.Field, len(t.Columns))
	for i, c := range t.Columns {
		own := arrowColumn{Column: m.Columns[i], Marks: slices.Collect(CellMarks(c.Cells()))}
		own.Digest = digest(c.Cells(), own.Marks)
		if t.Totals != nil {
			cells := t.Totals.Columns[i].Cells()
			own.Totals = &arrowColumn{Column: m.Totals.Columns[i], Marks: slices.Collect(CellMarks(cells)), Values: cells.Spellings()}
		}
		keys, values := []string{ownKey}, []string{encode(own)}
		if c.Unit != "" {
			keys, values = append(keys, unitKey), append(values, c.Unit)
		}
		fields[i] = arrow.Field{Name: c.Name, Type: arrays[i].DataType(), Nullable: true, Metadata: arrow.NewMetadata(keys, values)}
	}
	own := arrowTable{Table: m, Width: len(t.Columns), Marks: slices.Collect(RowMarks(t))}
	if m.Columns = nil; t.Totals != nil {
		m.Totals.Columns, own.TotalMarks = nil, slices.Collect(RowMarks(t.Totals))
	}
	return arrow.NewSchema(fields, new(arrow.NewMetadata([]string{ownKey}, []string{encode(own)})))
}

func encode[T arrowTable | arrowColumn](own T) string {
	text, _ := json.Marshal(own) // nothing in these types can fail
	return string(text)
}

// decode reads what encode wrote. It returns nil if the metadata lacks ownKey.
func decode[T arrowTable | arrowColumn](from arrow.Metadata) (own *T, err error) {
	if text, found := from.GetValue(ownKey); found {
		if err := json.Unmarshal([]byte(text), &own); err != nil {
			return nil, fmt.Errorf("reading the metadata %q: %w", ownKey, err)
		}
	}
	return own, nil
}

// digest hashes a column's length, its marked rows, and rows spread over the rest.
// Sorting, filtering or slicing changes it, and another Arrow encoding does not.
func digest(cells *columnar.Cells, marks []Mark) uint32 {
	const samples = 1024
	text := strconv.AppendInt(nil, int64(cells.Len), 10)
	add := func(row int) {
		if text = append(text, 0); uint(row) < uint(cells.Len) && cells.IsValid(row) {
			text = cells.AppendSpelling(text, row)
		}
	}
	for i, n := 0, min(samples, cells.Len); i < n; i++ {
		add(int(int64(i) * int64(cells.Len) / int64(n)))
	}
	for _, m := range marks {
		add(int(m.Row))
	}
	return crc32.ChecksumIEEE(bytes.ToValidUTF8(text, []byte("\ufffd")))
}

// FromSchema returns the table of a record, given its schema and the values of
// its columns. It restores what [Schema] wrote, as far as that still holds after
// whatever the host did to the record.
func FromSchema(name string, schema *arrow.Schema, rows int, values []*columnar.Cells) (*columnar.Table, error) {
	own, err := decode[arrowTable](schema.Metadata())
	if err != nil {
		return nil, err
	}
	if own == nil || own.Table == nil {
		own = &arrowTable{Table: &Table{Rows: rows}}
	}
	columns, exported, moved := make([]*arrowColumn, len(values)), 0, own.Table.Rows != rows
	for i, cells := range values {
		field := schema.Field(i)
		c, err := decode[arrowColumn](field.Metadata)
		if err != nil {
			return nil, err
		}
		if c != nil && c.describes(cells, rows) {
			exported, moved = exported+1, moved || c.Digest != digest(cells, c.Marks)
		} else {
			c = &arrowColumn{Column: Column{Type: cells.Type.String(), SheetColumn: -1, CaseSensitive: cells.HoldsOpaqueIDs()}}
		}
		if c.Name, c.Unit = field.Name, ""; cells.Type == scalar.Number {
			c.Unit, _ = field.Metadata.GetValue(unitKey)
		}
		columns[i] = c
	}
	if exported != len(columns) || exported != own.Width {
		renumber(columns)
		own.Table.Headed = nil
	}
	if moved || exported == 0 {
		own.forgetRows(columns, rows)
	}
	own.Table.Name, own.Table.Tab, own.Table.TabID, own.Table.Rows = name, name, "", rows
	t, err := build(own.Table, own.Marks, columns, values)
	if err == nil && own.Table.Totals != nil {
		t.Totals, err = own.buildTotals(t, columns)
	}
	return t, err
}

// renumber places columns side by side, since they are no longer the sheet's.
func renumber(columns []*arrowColumn) {
	now := map[int]int{}
	for i, c := range columns {
		now[c.SheetColumn], c.SheetColumn = i+1, i
	}
	for _, c := range columns {
		for i, was := range c.SectionFrom {
			c.SectionFrom[i] = now[was] - 1 // -1 for a column that is gone
		}
	}
}

// forgetRows drops all that is known of single rows, which are no longer where
// they were. It adds a caveat if that can change a sum.
func (a *arrowTable) forgetRows(columns []*arrowColumn, rows int) {
	m := a.Table
	changesSums := len(m.PossibleTotals) > 0
	for _, c := range columns {
		for _, mark := range c.Marks {
			changesSums, c.Typed.Lost = changesSums || mark.Kind == Merge, c.Typed.Lost || mark.Kind == TypedAs
		}
		c.Typed = typed{Places: c.Typed.Places, Lost: c.Typed.Lost || len(c.FilledDown)+len(c.Typed.Rounded)+len(c.Typed.Missing) > 0}
		c.Marks, c.FilledDown = nil, nil
	}
	if changesSums {
		m.Caveats = append(m.Caveats, movedCaveat)
	}
	if len(m.Ragged) > 0 { // any row may now be a ragged one, which a view must withhold
		all := columnar.NewBitmap(rows)
		for row := range rows {
			all.Set(row)
		}
		m.Ragged = rowSetOf(all)
	}
	a.Marks, m.HeaderRow, m.Totals, m.PossibleTotals, m.Roles, m.RowTabs = nil, 0, nil, nil, nil, nil
}

func build(m *Table, rowMarks []Mark, columns []*arrowColumn, values []*columnar.Cells) (*columnar.Table, error) {
	m.Columns = convert(columns, func(c *arrowColumn) Column { return c.Column })
	t, err := m.Build(values)
	if err != nil {
		return nil, err
	}
	add := func(marks []Mark, column int) {
		for i := 0; i < len(marks) && err == nil; i++ {
			err = marks[i].AddTo(t, column)
		}
	}
	add(rowMarks, -1)
	for i, c := range columns {
		add(c.Marks, i)
	}
	return t, err
}

// buildTotals returns the total rows of t. A column that the host added is empty in them.
func (a *arrowTable) buildTotals(t *columnar.Table, columns []*arrowColumn) (*columnar.Table, error) {
	m := a.Table.Totals
	if !slices.ContainsFunc(columns, func(c *arrowColumn) bool { return c.Totals != nil && len(c.Totals.Values) == m.Rows }) {
		return nil, errors.New("the total rows do not match their metadata")
	}
	m.Name, m.Tab, m.TabID = t.Name, t.Tab, t.TabID
	totals, values := make([]*arrowColumn, len(columns)), make([]*columnar.Cells, len(columns))
	for i, c := range columns {
		if totals[i] = c.Totals; c.Totals == nil {
			totals[i] = &arrowColumn{Column: Column{Type: c.Type}, Values: make([]string, m.Rows)}
		}
		var err error
		if values[i], err = columnar.ParseSpellings(t.Columns[i].Type, totals[i].Values); err != nil {
			return nil, err
		}
	}
	built, err := build(m, a.TotalMarks, totals, values)
	for i := 0; i < len(columns) && err == nil; i++ {
		built.Columns[i].Spec = t.Columns[i].Spec
	}
	return built, err
}
