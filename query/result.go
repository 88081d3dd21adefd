package query

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/tabular"
)

// Result is the answer to a [Query]. The caller owns it.
type Result struct {
	Source string `json:"source"`
	// Version is that of the source. It is 0, and left out of the JSON, where
	// the source has none or a view scopes the table's rows.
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
	// Unit is "%" or a currency, if the numbers have one.
	Unit string `json:"unit,omitempty"`
}

// MarshalJSON writes the result as a tool returns it. Numbers keep every digit.
func (r Result) MarshalJSON() ([]byte, error) {
	return r.appendJSON(make([]byte, 0, 256+len(r.Ran)+(48+16*len(r.Rows))*len(r.Columns))), nil
}

func (r *Result) appendJSON(dst []byte) []byte {
	dst = appendQuoted(append(dst, `{"source":`...), r.Source)
	if r.Version != 0 {
		dst = appendInt(append(dst, `,"version":`...), r.Version)
	}
	dst = appendQuoted(append(dst, `,"table":`...), r.Table)
	dst = appendList(append(dst, `,"columns":`...), r.Columns, appendColumn)
	dst = appendList(append(dst, `,"rows":`...), r.Rows, appendRow)
	if r.RowNumbers != nil {
		dst = appendList(append(dst, `,"row_numbers":`...), r.RowNumbers, appendInt)
	}
	dst = appendInt(append(dst, `,"matched":`...), r.Matched)
	dst = appendInt(append(dst, `,"total":`...), r.Total)
	dst = strconv.AppendBool(append(dst, `,"truncated":`...), r.Truncated)
	dst = appendQuoted(append(dst, `,"ran":`...), r.Ran)
	dst = appendList(append(dst, `,"notes":`...), r.Notes, appendQuoted)
	return append(dst, '}')
}

func appendColumn(dst []byte, c Column) []byte {
	dst = appendQuoted(append(dst, `{"name":`...), c.Name)
	dst = appendQuoted(append(dst, `,"type":`...), c.Type.String())
	if c.Unit != "" {
		dst = appendQuoted(append(dst, `,"unit":`...), c.Unit)
	}
	return append(dst, '}')
}

func appendRow(dst []byte, row []tabular.Value) []byte {
	return appendList(dst, row, func(dst []byte, v tabular.Value) []byte { return scalar.Value(v).AppendJSON(dst) })
}

func appendList[T any](dst []byte, list []T, appendItem func([]byte, T) []byte) []byte {
	dst = append(dst, '[')
	for i, item := range list {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendItem(dst, item)
	}
	return append(dst, ']')
}

func appendInt(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }

func appendQuoted(dst []byte, s string) []byte {
	dst, _ = jsontext.AppendQuote(dst, s) // its only error is for bad UTF-8, which it replaces
	return dst
}
