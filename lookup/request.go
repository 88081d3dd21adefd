package lookup

import (
	"encoding/json"

	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	spec "github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/query"
)

// Request is one call of a lookup. Its JSON is that of the tool's arguments.
type Request struct {
	// Filter holds one or more conditions, all of which must hold. Each is a
	// [query.Eq], [query.In] or [query.Contains] on a filterable column. An
	// empty value matches empty cells.
	Filter []query.Condition
	// Columns names the columns to return. By default they are all that were
	// recorded, in the sheet's order.
	Columns []string
	// FirstMatchOnly returns one row: the first that is spelled exactly as
	// asked, or else the first that matches.
	FirstMatchOnly bool
	// Limit and Offset page through the matches, within the lookup's caps.
	Limit, Offset int
}

// MarshalJSON writes the request as the tool takes it.
func (r Request) MarshalJSON() ([]byte, error) {
	var filter struct {
		Where json.RawMessage `json:"where"`
	}
	asQuery, err := query.Query{Where: query.And(r.Filter...)}.MarshalJSON()
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(asQuery, &filter); err != nil {
		return nil, err
	}
	return json.Marshal(struct {
		Filter         json.RawMessage `json:"filter,omitempty"`
		Columns        []string        `json:"columns,omitempty"`
		FirstMatchOnly bool            `json:"first_match_only,omitempty"`
		Limit          int             `json:"limit,omitempty"`
		Offset         int             `json:"offset,omitempty"`
	}{filter.Where, r.Columns, r.FirstMatchOnly, r.Limit, r.Offset})
}

// UnmarshalJSON reads a request as a model writes it, and replaces r with it.
// It decodes as leniently as [query.Query.UnmarshalJSON] does, and a mistake is
// a *tool.Error.
func (r *Request) UnmarshalJSON(data []byte) error {
	decoded, err := decodeRequest(data)
	if err == nil {
		*r = decoded
	}
	return err
}

func arguments() *spec.Node {
	return spec.Object(
		spec.Required("filter", spec.Array("One or more conditions, which must all hold. Text ignores letter case.", spec.Object(
			spec.Required("column", spec.String("A column that this tool can filter by.")),
			spec.Optional("op", spec.String("eq by default.", string(query.OpEq), string(query.OpIn), string(query.OpContains))),
			spec.Optional("value", spec.String(`For eq and contains. "" matches empty cells.`)),
			spec.Optional("values", spec.Array("For in.", spec.String(""))),
		))),
		spec.Optional("columns", spec.Array("Columns to return; all by default.", spec.String(""))),
		spec.Optional("first_match_only", spec.Boolean("Return one row. match_count still counts them all.")),
		toolkit.Limit(), toolkit.Offset(),
	)
}

func decodeRequest(args []byte) (Request, error) {
	root := lenient.Parse(args)
	o := root.Object("filter", "columns", "first_match_only", "limit", "offset")
	r := Request{
		Columns: o.Get("columns").Names(), FirstMatchOnly: o.Get("first_match_only").Bool(),
		Limit: o.Get("limit").Int(), Offset: o.Get("offset").Int(),
	}
	for item := range o.Get("filter").Items() {
		if !item.Condition(1) {
			break
		}
		if c := decodeCondition(item); c.Column != "" || c.Values != nil {
			r.Filter = append(r.Filter, c)
		}
	}
	return r, root.Err()
}

func decodeCondition(v *lenient.Value) query.Condition {
	o := v.Object("column", "op", "value", "values")
	c := query.Condition{Column: o.Get("column").Name(), Op: query.Op(o.Get("op").Word())}
	switch {
	case c.Column == "":
		c.Values = o.Operands(lenient.None)
	case c.Op == query.OpIn:
		c.Values = o.Operands(lenient.Many)
	default:
		c.Values = o.Operands(lenient.One)
	}
	if c.Op == "" && len(c.Values) > 1 {
		c.Op = query.OpIn // a list with no operator can mean nothing else
	}
	return c
}
