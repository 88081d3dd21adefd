package toolspec

import "github.com/rowcall/rowcall/tabular"

// Trace is what one call has read, for the host's observer. A tool fills it in
// as it goes, so a call that fails has as much as was known by then.
type Trace struct {
	Dataset    *tabular.Dataset // nil until the call has one
	Table, Ran string
	Rows       int // in the answer
}
