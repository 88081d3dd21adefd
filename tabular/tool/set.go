package tool

import (
	"context"
	"fmt"
	"strings"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/tabular"
)

// Set is the tools of one agent. Join sets with [slices.Concat], and then
// [Set.Validate] the whole.
type Set []*Tool

// Get returns the tool with this name, or nil. An agent that has tools of its
// own too can tell by this whose call it is.
func (s Set) Get(name string) *Tool {
	for _, t := range s {
		if spec := opaque.Open(t); spec != nil && spec.Name == name {
			return t
		}
	}
	return nil
}

// Call passes a call to the tool with this name, as [Tool.Call] does. A name
// that no tool has is the model's mistake. One that two tools have is the host's.
func (s Set) Call(ctx context.Context, name string, args []byte) (Result, error) {
	if err := s.checkFilled(); err != nil {
		return Result{}, err
	}
	var called *Tool
	for _, t := range s {
		if t.Name() != name {
			continue
		}
		if called != nil {
			return Result{}, sameName(name)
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
// because they have the same name or the same "when to use".
func (s Set) Validate() error {
	if err := s.checkFilled(); err != nil {
		return err
	}
	named, usedFor := map[string]bool{}, map[string]string{}
	for _, t := range s {
		spec := opaque.Open(t)
		if named[spec.Name] {
			return sameName(spec.Name)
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

func (s Set) checkFilled() error {
	for i, t := range s {
		if opaque.Open(t) == nil {
			return fmt.Errorf("tool: tool %d of the set is nil", i)
		}
	}
	return nil
}

func sameName(name string) error { return fmt.Errorf("tool: two tools are named %s", name) }

// Exposure is one table that one tool can read.
type Exposure struct {
	Tool     string   `json:"tool"`
	Audience Audience `json:"audience"`
	Source   string   `json:"source"`
	// Approved says whether the host has approved the source for outside users.
	Approved bool     `json:"approved"`
	Table    string   `json:"table"`
	Columns  []string `json:"columns"`
	// Scoped is set where each caller sees only their own rows.
	Scoped bool `json:"scoped"`
}

// String returns the exposure as a line for a person to review.
func (e Exposure) String() string {
	rows := "all rows"
	if e.Scoped {
		rows = "the caller's rows"
	}
	return fmt.Sprintf("%s (%s): %s of %q in %q, columns %q", e.Tool, e.Audience, rows, e.Table, e.Source, e.Columns)
}

// Exposes lists every table and column that the tools can read now, for a host
// to review before it publishes an agent. It needs no caller's identity. Where
// it cannot tell, as with a source that is still loading, it fails rather than
// give a list that is too short.
func (s Set) Exposes(ctx context.Context) ([]Exposure, error) {
	if err := s.checkFilled(); err != nil {
		return nil, err
	}
	var list []Exposure
	for _, t := range s {
		spec := opaque.Open(t)
		datasets, err := spec.Reach(tabular.WithPreview(ctx))
		if err != nil {
			return nil, fmt.Errorf("tool %s: %w", spec.Name, err)
		}
		for _, d := range datasets {
			for _, table := range d.Tables() {
				e := Exposure{
					Tool: spec.Name, Audience: audienceOf(spec), Source: d.Info().Name, Approved: d.Info().Approved,
					Table: table.Name(), Scoped: opaque.Open(table).Scoped,
				}
				for _, c := range table.Columns() {
					e.Columns = append(e.Columns, c.Name())
				}
				list = append(list, e)
			}
		}
	}
	return list, nil
}

func audienceOf(spec *toolspec.Spec) Audience {
	if spec.Outside {
		return Outside
	}
	return Internal
}
