package query

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Result is the answer to a [Query]. The caller owns it.
type Result struct {
	Source string `json:"source"`
	// Version is that of the source. It is 0, and left out of the JSON, where
	// the source has none or is read through a view.
	Version int    `json:"version,omitempty"`
	Table   string `json:"table"`

	Columns []Column          `json:"columns"`
	Rows    [][]tabular.Value `json:"rows"`
	// RowNumbers holds each row's number in the sheet. It is nil for groups and
	// distinct rows, and where a view scopes the table's rows.
	RowNumbers []int `json:"row_numbers,omitempty"`

	// Matched counts the table's rows that passed Where.
	Matched int `json:"matched"`
	// Total counts the result's rows before Offset and Limit.
	Total int `json:"total"`
	// Truncated reports whether more rows follow those in Rows.
	Truncated bool `json:"truncated"`

	// Ran says in words what was computed.
	Ran string `json:"ran"`
	// Notes holds whatever bears on this answer, such as cells that a sum had
	// to skip. Show them with it.
	Notes []string `json:"notes"`
}

// Column describes one column of a [Result].
type Column struct {
	Name string       `json:"name"`
	Type tabular.Type `json:"type"`
	// Unit is "%", a currency or a unit of measure, if the numbers have one.
	Unit string `json:"unit,omitempty"`
}

// MarshalJSON writes the result as a tool returns it. Numbers keep every digit.
func (r Result) MarshalJSON() ([]byte, error) {
	return r.appendJSON(make([]byte, 0, 256+len(r.Ran)+(48+16*len(r.Rows))*len(r.Columns))), nil
}

// UnmarshalJSON reads what [Result.MarshalJSON] or a tool wrote. Each value takes
// its column's type. A tool's {"error": ...} is returned as its [*tool.Error].
func (r *Result) UnmarshalJSON(data []byte) error {
	type plain Result // without these methods
	read := struct {
		*plain
		Rows  [][]json.RawMessage `json:"rows"`
		Error *tool.Error         `json:"error"`
	}{plain: (*plain)(r)}
	if err := json.Unmarshal(data, &read); err != nil {
		return err
	}
	if read.Error != nil {
		return read.Error
	}
	r.Rows = make([][]tabular.Value, len(read.Rows))
	for i, row := range read.Rows {
		if len(row) != len(r.Columns) {
			return fmt.Errorf("query: row %d has %d values for %d columns", i, len(row), len(r.Columns))
		}
		r.Rows[i] = make([]tabular.Value, len(row))
		for j, raw := range row {
			v, err := readValue(raw, scalar.Type(r.Columns[j].Type))
			if err != nil {
				return err
			}
			r.Rows[i][j] = tabular.Value(v)
		}
	}
	return nil
}

func readValue(raw json.RawMessage, column scalar.Type) (scalar.Value, error) {
	switch raw[0] {
	case 'n':
		return scalar.Value{}, nil
	case 't', 'f':
		return scalar.NewValue(scalar.Boolean, string(raw)), nil
	case '"', '[', '{':
		var text string
		err := json.Unmarshal(raw, &text)
		m, ok := scalar.ParseMoment(text, scalar.DayFirst)
		if _, isLong := scalar.ParseLongDuration(text); isLong {
			m.Type, ok = scalar.Duration, true
		}
		if !ok || m.Type.Family() != column.Family() {
			column = scalar.Text // or an invalid cell
		}
		return scalar.NewValue(column, text), err
	}
	return scalar.NewValue(scalar.Number, string(raw)), nil
}

func (r *Result) appendJSON(dst []byte) []byte {
	dst = toolspec.Quote(append(dst, `{"source":`...), r.Source)
	if r.Version != 0 {
		dst = appendInt(append(dst, `,"version":`...), r.Version)
	}
	dst = toolspec.Quote(append(dst, `,"table":`...), r.Table)
	dst = toolspec.AppendList(append(dst, `,"columns":`...), r.Columns, appendColumn)
	dst = toolspec.AppendList(append(dst, `,"rows":`...), r.Rows, appendRow)
	if r.RowNumbers != nil {
		dst = toolspec.AppendList(append(dst, `,"row_numbers":`...), r.RowNumbers, appendInt)
	}
	dst = appendInt(append(dst, `,"matched":`...), r.Matched)
	dst = appendInt(append(dst, `,"total":`...), r.Total)
	dst = strconv.AppendBool(append(dst, `,"truncated":`...), r.Truncated)
	dst = toolspec.Quote(append(dst, `,"ran":`...), r.Ran)
	dst = toolspec.AppendList(append(dst, `,"notes":`...), r.Notes, toolspec.Quote)
	return append(dst, '}')
}

func appendColumn(dst []byte, c Column) []byte {
	dst = toolspec.Quote(append(dst, `{"name":`...), c.Name)
	dst = toolspec.Quote(append(dst, `,"type":`...), c.Type.String())
	if c.Unit != "" {
		dst = toolspec.Quote(append(dst, `,"unit":`...), c.Unit)
	}
	return append(dst, '}')
}

func appendRow(dst []byte, row []tabular.Value) []byte {
	return toolspec.AppendList(dst, row, func(dst []byte, v tabular.Value) []byte { return scalar.Value(v).AppendJSON(dst) })
}

func appendInt(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }
