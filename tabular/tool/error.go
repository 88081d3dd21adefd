package tool

import (
	"context"
	"errors"

	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/tabular"
)

// Code is the stable name of a kind of [Error]. It is an error itself, so that
// errors.Is(err, tool.UnknownColumn) works.
type Code string

// The error codes.
const (
	InvalidQuery   Code = "invalid_query"   // the arguments are malformed, or contradict each other
	UnknownTable   Code = "unknown_table"   // no table has that name
	UnknownColumn  Code = "unknown_column"  // no column has that name
	TypeMismatch   Code = "type_mismatch"   // a value or an operation does not suit its column
	LimitExceeded  Code = "limit_exceeded"  // the call, or its answer, is too large
	NotFilterable  Code = "not_filterable"  // a lookup may not filter by that column
	ColumnsChanged Code = "columns_changed" // a lookup's sheet has lost a column or tab that it needs
	NotReady       Code = "not_ready"       // the source has no version that the tool may read
	UnknownTool    Code = "unknown_tool"    // a [Set] has no tool of that name
)

// Error returns the code as JSON spells it.
func (c Code) Error() string { return string(c) }

// Error is a mistake in a call, worded so that a model can correct it.
type Error struct {
	Code Code `json:"code"`
	// Path is the place in the arguments, such as "where[0].column", or empty.
	Path    string `json:"path,omitempty"`
	Message string `json:"message"`
}

// Error returns the path and the message.
func (e *Error) Error() string {
	if e.Path == "" {
		return e.Message
	}
	return e.Path + ": " + e.Message
}

// Unwrap returns the error's [Code].
func (e *Error) Unwrap() error { return e.Code }

func (e *Error) result() Result {
	text := toolspec.Quote([]byte(`{"error":{"code":`), string(e.Code))
	if e.Path != "" {
		text = toolspec.Quote(append(text, `,"path":`...), e.Path)
	}
	text = toolspec.Quote(append(text, `,"message":`...), e.Message)
	return Result{Text: string(text) + "}}", IsError: true}
}

// forModel returns what a model is told of err, or nil if err is for the host alone.
func forModel(err error) *Error {
	if mistake, ok := errors.AsType[*Error](err); ok {
		return mistake
	}
	if errors.Is(err, tabular.ErrNotReady) {
		return &Error{Code: NotReady, Message: "The data is not available now. Tell the user so, and do not guess."}
	}
	return nil
}

// hostError keeps the text of its cause, which may hold a path, a URL or a
// token, from a model.
type hostError struct {
	tool  string
	cause error
}

func (e *hostError) Error() string {
	for _, harmless := range []error{context.Canceled, context.DeadlineExceeded} {
		if errors.Is(e.cause, harmless) {
			return "tool " + e.tool + ": " + harmless.Error()
		}
	}
	what := "the source could not be read"
	if errors.Is(e.cause, tabular.ErrDenied) {
		what = tabular.ErrDenied.Error()
	}
	return "tool " + e.tool + ": " + what + " (errors.Unwrap gives the cause)"
}

func (e *hostError) Unwrap() error { return e.cause }
