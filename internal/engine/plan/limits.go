package plan

import (
	"strconv"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/tabular/tool"
)

// The limits of a query. Each item of a list can cost a column.
const (
	maxSteps    = 16
	maxListed   = 1000
	maxOperands = 256
)

func (p *Plan) checkSize() error {
	q := p.request
	switch {
	case q.Limit < 0:
		return mistake(tool.InvalidQuery, "limit", "The limit may not be negative.")
	case q.Offset < 0:
		return mistake(tool.InvalidQuery, "offset", "The offset may not be negative.")
	case len(q.Derive)+len(q.Then) > maxSteps:
		path := "derive"
		if len(q.Derive) <= maxSteps {
			path = "then"
		}
		return mistake(tool.LimitExceeded, path, `A query may have %d steps in "derive" and "then" together. One add or multiply takes many operands.`, maxSteps)
	}
	wide := max(maxListed, len(p.table.Columns))
	for _, part := range [...]struct {
		path        string
		items, most int
		advanced    bool
	}{
		{"totals", scalar.OneIf(q.Totals), 1, true}, {"unpivot", len(q.Unpivot), wide, true}, {"derive", len(q.Derive), maxSteps, true},
		{"select", len(q.Select), wide, false}, {"group_by", len(q.GroupBy), maxListed, false}, {"aggregates", len(q.Aggregates), maxListed, false},
		{"then", len(q.Then), maxSteps, true}, {"order_by", len(q.OrderBy), maxListed, false},
		{"limit_per", max(len(q.LimitPer.Within), scalar.OneIf(q.LimitPer.Rows != 0)), maxListed, true},
	} {
		if part.advanced && p.options.Basic && part.items > 0 {
			return mistake(tool.InvalidQuery, part.path, "This tool does not take %q.", part.path)
		}
		if part.items > part.most {
			return tooMany(part.path, part.most)
		}
	}
	return nil
}

// reserve counts bytes that the query is about to take, and fails if they are
// more than it may. Path is the part of the query that takes them.
func (p *Plan) reserve(path string, bytes int) error {
	if p.memory += bytes; p.options.MaxMemory == 0 || p.memory <= p.options.MaxMemory {
		return nil
	}
	return mistake(tool.LimitExceeded, path, "This query would pass the limit of %s of memory. Ask for fewer columns or groups, or split it into several calls.",
		sizeWords(p.options.MaxMemory))
}

func tooMany(path string, most int) error {
	return mistake(tool.LimitExceeded, path, "%q may list at most %d items.", path, most)
}

func sizeWords(bytes int) string {
	if bytes < 1<<20 {
		return counted(bytes, "byte", "bytes")
	}
	return strconv.Itoa(bytes>>20) + " MiB"
}
