package tool

import (
	"context"
	"fmt"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/tabular"
)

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
			for _, table := range append(d.Tables(), d.Combined()...) {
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
