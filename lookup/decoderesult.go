package lookup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// UnmarshalJSON reads what [Result.MarshalJSON] or the tool wrote, and replaces r
// with it. The tool's {"error": ...} is returned as its [*tool.Error].
//
// The JSON names no types, so each column gets the one that most of its values
// are spelled as. With no rows, it names only the columns that have a unit.
func (r *Result) UnmarshalJSON(data []byte) error {
	var read struct {
		MatchCount int               `json:"match_count"`
		Rows       []jsonRow         `json:"rows"`
		Units      map[string]string `json:"units"`
		Truncated  bool              `json:"truncated"`
		Notes      []string          `json:"notes"`
		Error      *tool.Error       `json:"error"`
	}
	if err := jsonv2.Unmarshal(data, &read); err != nil {
		return fmt.Errorf("lookup: reading a result: %w", err)
	}
	if read.Error != nil {
		return read.Error
	}
	names := slices.Sorted(maps.Keys(read.Units))
	if len(read.Rows) > 0 {
		names = read.Rows[0].names
	}
	// A query's result has the same values, with a list for each row.
	var asQuery struct {
		Columns []query.Column      `json:"columns"`
		Rows    [][]json.RawMessage `json:"rows"`
	}
	for i, row := range read.Rows {
		if !slices.Equal(row.names, names) {
			return fmt.Errorf("lookup: row %d of a result has other columns than the first", i+1)
		}
		asQuery.Rows = append(asQuery.Rows, row.values)
	}
	for i, name := range names {
		column := query.Column{Name: name, Type: tabular.Number, Unit: read.Units[name]}
		if column.Unit == "" {
			column.Type = commonestType(asQuery.Rows, i)
		}
		asQuery.Columns = append(asQuery.Columns, column)
	}
	var typed query.Result
	text, err := json.Marshal(asQuery)
	if err == nil {
		err = json.Unmarshal(text, &typed)
	}
	if err != nil {
		return fmt.Errorf("lookup: reading a result: %w", err)
	}
	*r = Result{MatchCount: read.MatchCount, Columns: typed.Columns, Rows: typed.Rows, Truncated: read.Truncated, Notes: append([]string(nil), read.Notes...)}
	return nil
}

// jsonRow is a row's JSON object, in the order of its keys.
type jsonRow struct {
	names  []string
	values []json.RawMessage
}

func (r *jsonRow) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	if start, err := d.ReadToken(); err != nil || start.Kind() != '{' {
		return cmp.Or(err, errors.New("a row is not an object"))
	}
	for d.PeekKind() == '"' {
		name, err := d.ReadToken()
		if err != nil {
			return err
		}
		r.names = append(r.names, name.String())
		value, err := d.ReadValue()
		if err != nil {
			return err
		}
		r.values = append(r.values, json.RawMessage(value.Clone()))
	}
	_, err := d.ReadToken()
	return err
}

// commonestType returns the type of a column of JSON values. Only a typed column
// writes numbers and booleans, and its strings are invalid cells.
func commonestType(rows [][]json.RawMessage, column int) tabular.Type {
	var votes [scalar.Duration + 1]int
	for _, row := range rows {
		switch raw := row[column]; jsontext.Value(raw).Kind() {
		case '0':
			return tabular.Number
		case 't', 'f':
			return tabular.Boolean
		case '"':
			votes[scalar.SpelledType(string(raw[1:len(raw)-1]))]++
		}
	}
	if votes[scalar.Duration] > 0 { // a short duration is spelled as a time is
		votes[scalar.Duration], votes[scalar.Time] = votes[scalar.Duration]+votes[scalar.Time], 0
	}
	return tabular.Type(slices.Index(votes[:], slices.Max(votes[:])))
}
