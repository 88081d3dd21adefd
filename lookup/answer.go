package lookup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Try answers a request just as the tool would, caps included. Where a model
// would get an error, Try returns one that wraps the same [*tool.Error] and adds
// what only the host may know, such as which column is gone. A source that is not
// ready gives [tabular.ErrNotReady].
func (l *Lookup) Try(ctx context.Context, request Request) (*Result, error) {
	result, _, err := l.answer(ctx, request, new(toolspec.Trace))
	return result, err
}

func (l *Lookup) call(ctx context.Context, args []byte, trace *toolspec.Trace) ([]byte, error) {
	request, err := decodeRequest(args)
	if err != nil {
		return nil, err
	}
	_, text, err := l.answer(ctx, request, trace)
	return text, err
}

func (l *Lookup) answer(ctx context.Context, request Request, trace *toolspec.Trace) (*Result, []byte, error) {
	if request.FirstMatchOnly {
		if request.Offset > 0 {
			return nil, nil, mistake(tool.InvalidQuery, "offset", "With first_match_only there is one row, so leave the offset out.")
		}
		request.Limit = 1
	}
	page, err := toolkit.NewPage(l.caps, request.Limit, request.Offset)
	if err != nil {
		return nil, nil, err
	}
	s, err := l.sheet(ctx)
	if err != nil {
		return nil, nil, err
	}
	trace.Dataset, trace.Table = s.whole, s.table.Name
	c := &compiler{Lookup: l, sheet: s}
	filter, err := c.filter(ctx, request.Filter)
	if err != nil {
		return nil, nil, err
	}
	columns, err := c.columns(request.Columns)
	if err != nil {
		return nil, nil, err
	}
	q := query.Query{Where: query.And(filter...), Select: columns, Limit: page.Limit, Offset: page.Offset}
	found, err := toolkit.Within(ctx, l.caps, func(ctx context.Context) (*query.Result, error) {
		found, err := query.Run(ctx, s.dataset(s.table), q)
		if err == nil && request.FirstMatchOnly && found.Matched > 1 {
			found.Truncated = false
			err = s.preferExact(ctx, q, found)
		}
		return found, err
	})
	if err != nil {
		return nil, nil, inLookupTerms(err)
	}
	plan.KeepBasicAdvice(found.Notes, nil)
	result := &Result{MatchCount: found.Matched, Columns: found.Columns}
	text, err := page.Fit(found.Rows, found.Total, func(rows [][]tabular.Value, cuts []string) []byte {
		result.Rows, result.Notes = rows, slices.Concat(c.notes, found.Notes, cuts)
		result.Truncated = found.Truncated || len(rows) < len(found.Rows)
		return result.encode()
	})
	if err != nil {
		return nil, nil, err
	}
	trace.Ran, trace.Rows = found.Ran, len(result.Rows)
	return result, text, nil
}

func mistake(code tool.Code, path, format string, args ...any) error {
	return &tool.Error{Code: code, Path: path, Message: fmt.Sprintf(format, args...)}
}

// inLookupTerms rewrites a query's error, so that it names only the keys that a request has.
func inLookupTerms(err error) error {
	plan.KeepBasicAdvice(nil, err)
	if e, ok := errors.AsType[*tool.Error](err); ok {
		e.Path = strings.NewReplacer("where", "filter", "select", "columns").Replace(e.Path)
	}
	return err
}
