// Package toolspec holds the implementation of a tool.Tool. The module's packages
// make a tool by sealing a [Spec] with package opaque.
package toolspec

import (
	"context"

	"github.com/rowcall/rowcall/tabular"
)

// Kind says which package made a tool.
type Kind uint8

// The kinds of tool.
const (
	Query     Kind = iota + 1 // the querying half of a Tabular Data Tool
	Describe                  // its describing half
	Lookup                    // a Spreadsheet Lookup
	Discovery                 // any tool of a knowledge base
)

// Spec defines a tool. Its functions must be safe for concurrent use.
type Spec struct {
	Kind Kind
	Name string
	// WhenToUse is the host's text that tells the tool from others. Of tools
	// that are made together, one carries it.
	WhenToUse string
	Outside   bool // built for an outside audience
	Args      *Node

	// Describe and Reach are given the context of a preview.
	Describe func(ctx context.Context) string
	// Reach returns all the tables and columns that a call could read.
	Reach func(ctx context.Context) ([]*tabular.Dataset, error)
	// Call returns the answer as JSON, and notes in trace what it read. A
	// *tool.Error or tabular.ErrNotReady becomes a result for the model, and any
	// other error is the host's.
	Call func(ctx context.Context, args []byte, trace *Trace) ([]byte, error)
}
