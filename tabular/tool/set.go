package tool

import (
	"context"
	"fmt"
	"strings"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
)

// Set is the tools of one agent. Join sets with [slices.Concat], and then
// [Set.Validate] the whole.
type Set []*Tool

// Get returns the tool with this name, or nil. An agent that also has other
// tools can use it to tell whether a call is for this set.
func (s Set) Get(name string) *Tool {
	for _, t := range s {
		if spec := opaque.Open(t); spec != nil && spec.Name == name {
			return t
		}
	}
	return nil
}

// Call passes a call to the tool with this name, as [Tool.Call] does. A name
// that no tool has is the model's mistake, and gives a result. A name that two
// tools have, or a set that mixes audiences, is the host's, and gives an error.
func (s Set) Call(ctx context.Context, name string, args []byte) (Result, error) {
	if err := s.checkAudience(); err != nil {
		return Result{}, err
	}
	var called *Tool
	for _, t := range s {
		if t.Name() != name {
			continue
		}
		if called != nil {
			return Result{}, errNamedTwice(name)
		}
		called = t
	}
	if called != nil {
		return called.Call(ctx, args)
	}
	names := make([]string, len(s))
	for i, t := range s {
		names[i] = t.Name()
	}
	return (&Error{Code: UnknownTool, Message: "No tool has that name. The tools are: " + strings.Join(names, ", ") + "."}).result(), nil
}

// Validate returns an error if a model could not tell two of the tools apart,
// because they have the same name or the same "when to use". It also refuses a
// set with tools for both audiences, since its internal tools would show
// outside users a source that is not approved.
func (s Set) Validate() error {
	if err := s.checkAudience(); err != nil {
		return err
	}
	named, usedFor := map[string]bool{}, map[string]string{}
	for _, t := range s {
		spec := opaque.Open(t)
		if named[spec.Name] {
			return errNamedTwice(spec.Name)
		}
		named[spec.Name] = true
		use := strings.Join(strings.Fields(scalar.Fold(spec.WhenToUse)), " ")
		if other, taken := usedFor[use]; taken && use != "" {
			return fmt.Errorf(`tool: %s and %s have the same "when to use"; say what tells them apart`, other, spec.Name)
		}
		usedFor[use] = spec.Name
	}
	return nil
}

// checkAudience returns an error unless all the tools were built for one audience.
func (s Set) checkAudience() error {
	if err := s.checkFilled(); err != nil {
		return err
	}
	for _, t := range s {
		if first, spec := opaque.Open(s[0]), opaque.Open(t); spec.Outside != first.Outside {
			return fmt.Errorf("tool: %s is for an %s audience and %s for an %s one; give all the tools of an agent the same Audience",
				first.Name, audienceOf(first), spec.Name, audienceOf(spec))
		}
	}
	return nil
}

func (s Set) checkFilled() error {
	for i, t := range s {
		if opaque.Open(t) == nil {
			return fmt.Errorf("tool: tool %d of the set is nil", i)
		}
	}
	return nil
}

func errNamedTwice(name string) error { return fmt.Errorf("tool: two tools are named %s", name) }

func audienceOf(spec *toolspec.Spec) Audience {
	if spec.Outside {
		return Outside
	}
	return Internal
}
