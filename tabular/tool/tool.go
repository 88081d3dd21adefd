// Package tool says what a tool is, in terms that fit any agent runtime: a
// name, a description, a JSON Schema and a call from JSON to JSON. Packages
// query, lookup and discovery make the tools.
//
// To wire a [Set] into a runtime, declare each tool with [Tool.Name],
// [Tool.Description] and [Tool.Schema], pass each call of the model's to
// [Set.Call], and hand the [Result] back.
//
// A mistake that the model can correct is a Result with IsError set. A Go error
// is a failure for the host to deal with. Neither shows a path, a URL or a token.
package tool

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/tabular"
)

// Tool is one function that a model can call. It only ever reads, and is safe
// for concurrent use.
type Tool opaque.Box[toolspec.Spec]

// Name returns the tool's name: snake_case, and at most 64 characters.
func (t *Tool) Name() string { return opaque.Open(t).Name }

// Description returns the text that tells a model when and how to use the
// tool, in at most 1,024 characters. It follows the source, so ask again for
// each conversation. It does not wait for a source, and needs no caller's
// identity.
func (t *Tool) Description(ctx context.Context) string {
	return opaque.Open(t).Describe(tabular.WithPreview(ctx))
}

// Schema returns the JSON Schema of the tool's arguments. It never changes,
// and holds nothing from the source.
func (t *Tool) Schema(form Form) Schema { return form.dialect().Append(nil, opaque.Open(t).Args) }

// Call answers one call, given the arguments as the model wrote them in any
// [Form]. Row scopes take the caller's identity from ctx.
//
// Some runtimes show a Go error to the model, so its text leaves the cause
// out. [errors.Unwrap], [errors.Is] and [errors.As] reach it.
func (t *Tool) Call(ctx context.Context, args []byte) (Result, error) {
	var answer []byte
	err := parallel.Try(func() (err error) {
		answer, err = opaque.Open(t).Call(ctx, args, new(toolspec.Trace))
		return err
	})
	if err == nil {
		return Result{Text: string(answer)}, nil
	}
	if mistake := forModel(err); mistake != nil {
		return mistake.result(), nil
	}
	return Result{}, &hostError{t.Name(), err}
}

// Result is what goes back to the model.
type Result struct {
	// Text is a JSON object: the answer, or else {"error": ...} with an [Error].
	Text string
	// IsError is set where the model made a mistake, or the data is not available.
	IsError bool
}

// Map returns Text decoded, for a test or a host to look into. Its numbers are
// [json.Number] values, which keep every digit. Give a model Text instead: an
// SDK that takes a map may pass its numbers through float64.
func (r Result) Map() map[string]any {
	var m map[string]any
	decoder := json.NewDecoder(strings.NewReader(r.Text))
	decoder.UseNumber()
	_ = decoder.Decode(&m) // only a Result that no tool made can fail, and that gives nil
	return m
}
