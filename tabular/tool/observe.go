package tool

import (
	"context"
	"slices"
	"time"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
)

// Event records one call of a tool, for an audit trail or a trace. A call that
// failed has the fields that were known by then. An event is for the host alone:
// it may hold what a view keeps from the caller, such as the version.
type Event struct {
	Tool string `json:"tool"`
	// Arguments is the call as the model wrote it, which may not be valid JSON.
	Arguments string `json:"arguments"`

	// Source, SourceID and Version identify the dataset that was read. They are
	// empty for a call that read none, such as a search with no match.
	Source   string `json:"source,omitempty"`
	SourceID string `json:"source_id,omitempty"`
	Version  int    `json:"version,omitempty"`
	Table    string `json:"table,omitempty"`
	// Ran says in words what a query or a lookup computed, and Rows counts the
	// rows that it returned.
	Ran  string `json:"ran,omitempty"`
	Rows int    `json:"rows"`

	// Code is that of the error that the model was given, if any.
	Code Code `json:"code,omitempty"`
	// Err is why the call failed, or nil. Unlike the error that Call returns, its
	// text may hold a path, a URL or a token.
	Err error `json:"-"`

	Start    time.Time     `json:"start"`
	Duration time.Duration `json:"duration_ns"`
}

// Observe returns copies of the tools that report every call to observer once
// it has finished, whether it succeeded or not. The observer gets the call's
// context, from which it can take the caller's identity or a parent span.
//
// It must be safe for concurrent use. No answer is given before the observer has
// returned: if it panics or outlasts the context, the call fails.
func (s Set) Observe(observer func(ctx context.Context, call Event)) Set {
	observed := slices.Clone(s)
	for i, t := range s {
		if opaque.Open(t) == nil || observer == nil {
			continue // a nil tool is reported when the set is used
		}
		spec := *opaque.Open(t)
		call := spec.Call
		spec.Call = func(ctx context.Context, args []byte, trace *toolspec.Trace) (answer []byte, err error) {
			start := time.Now()
			err = parallel.Try(func() (err error) {
				answer, err = call(ctx, args, trace)
				return err
			})
			event := newEvent(spec.Name, args, trace, err, start)
			if unrecorded := parallel.Notify(ctx, func() { observer(ctx, event) }); unrecorded != nil {
				return nil, unrecorded
			}
			return answer, err
		}
		observed[i] = opaque.Seal[Tool](&spec)
	}
	return observed
}

func newEvent(tool string, args []byte, trace *toolspec.Trace, err error, start time.Time) Event {
	event := Event{
		Tool: tool, Arguments: string(args), Table: trace.Table, Ran: trace.Ran,
		Err: err, Start: start, Duration: time.Since(start),
	}
	if d := trace.Dataset; d != nil {
		event.Source, event.SourceID, event.Version = d.Info().Name, d.Info().ID, d.SourceVersion()
	}
	if err == nil {
		event.Rows = trace.Rows
	} else if mistake := forModel(err); mistake != nil {
		event.Code = mistake.Code
	}
	return event
}
