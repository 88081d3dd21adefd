package lookup

import (
	"strconv"

	"github.com/rowcall/rowcall/internal/scalar"
	spec "github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
)

// Result is the answer to a [Request]. The caller owns it.
type Result struct {
	// MatchCount counts all the rows that match, however many are returned.
	MatchCount int
	Columns    []query.Column
	Rows       [][]tabular.Value
	// Truncated reports whether a limit or a cap left out rows after these.
	Truncated bool
	// Notes holds whatever bears on this answer. Show them with it.
	Notes []string
}

// MarshalJSON writes the result as the tool returns it, with an object for each row.
func (r Result) MarshalJSON() ([]byte, error) { return r.encode(), nil }

func (r *Result) encode() []byte {
	dst := make([]byte, 0, 128+32*len(r.Rows)*len(r.Columns))
	dst = strconv.AppendInt(append(dst, `{"match_count":`...), int64(r.MatchCount), 10)
	dst = spec.AppendList(append(dst, `,"rows":`...), r.Rows, func(dst []byte, row []tabular.Value) []byte {
		dst = append(dst, '{')
		for i, v := range row {
			dst = scalar.Value(v).AppendJSON(appendKey(dst, r.Columns[i].Name))
		}
		return append(dst, '}')
	})
	dst = append(dst, `,"units":{`...)
	for _, c := range r.Columns {
		if c.Unit != "" {
			dst = spec.Quote(appendKey(dst, c.Name), c.Unit)
		}
	}
	dst = strconv.AppendBool(append(dst, `},"truncated":`...), r.Truncated)
	return append(spec.AppendList(append(dst, `,"notes":`...), r.Notes, spec.Quote), '}')
}

// appendKey starts the next field of an open object.
func appendKey(dst []byte, key string) []byte {
	if dst[len(dst)-1] != '{' {
		dst = append(dst, ',')
	}
	return append(spec.Quote(dst, key), ':')
}
