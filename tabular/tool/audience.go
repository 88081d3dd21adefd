package tool

import (
	"errors"
	"fmt"
)

// ErrNotApproved is the error for reading a lookup's columns, for an [Outside]
// audience, from a source that the host has not approved.
var ErrNotApproved = errors.New("the source is not approved for an outside audience; set Approved in its options, or call SetApproved")

// Audience is who talks to the agent that has a tool. In JSON it is "internal"
// or "outside".
type Audience uint8

// The audiences.
const (
	// Internal tools read any source.
	Internal Audience = iota
	// Outside tools read a source only while the host approves it, which they
	// check at every call.
	Outside
)

// String returns "internal" or "outside".
func (a Audience) String() string {
	if a == Internal {
		return "internal"
	}
	return "outside"
}

// MarshalText returns the audience's name.
func (a Audience) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText sets a to the audience with the given name.
func (a *Audience) UnmarshalText(name []byte) error {
	for _, known := range []Audience{Internal, Outside} {
		if string(name) == known.String() {
			*a = known
			return nil
		}
	}
	return fmt.Errorf("tool: unknown audience %q", name)
}
