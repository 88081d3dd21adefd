package tabular

import "errors"

// ErrDenied is wrapped by the error of a view that refuses a call.
var ErrDenied = errors.New("access denied")
