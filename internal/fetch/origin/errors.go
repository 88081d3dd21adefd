package origin

import (
	"errors"
	"fmt"
)

// The causes of a failed fetch, which package source exports.
var (
	ErrChanging     = errors.New("it changed while it was being read")
	ErrNoConnection = errors.New("no connection reads this link")
	ErrLink         = errors.New("the link leads to no spreadsheet")
	ErrDenied       = errors.New("access was denied")
	ErrUnavailable  = errors.New("the service is unavailable")
)

// ErrWithdrawn marks a failure which shows that the content must no longer be served.
var ErrWithdrawn = errors.New("the spreadsheet was deleted, or is no longer shared")

// Withdrawn returns an error that reads as err, and is also [ErrWithdrawn].
func Withdrawn(err error) error { return &kindError{ErrWithdrawn, err} }

// ErrUnchanged is the answer of [Origin.FetchIfChanged] for content that the caller has.
var ErrUnchanged = errors.New("the content has not changed")

// Errorf returns an error that matches kind under errors.Is. Its text is only the
// given message, without that of kind.
func Errorf(kind error, format string, args ...any) error {
	return &kindError{kind, fmt.Errorf(format, args...)}
}

// kindError has the text of one error, and also matches another.
type kindError struct{ kind, text error }

func (e *kindError) Error() string   { return e.text.Error() }
func (e *kindError) Unwrap() []error { return []error{e.kind, e.text} }
