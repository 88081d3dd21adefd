package recipe

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rowcall/rowcall/query"
)

// format is the version of a recipe's JSON form.
const format = 1

type recipeJSON struct {
	Format      int        `json:"format"`
	Name        string     `json:"name"`
	Description string     `json:"description,omitempty"`
	From        Table      `json:"from,omitzero"`
	Steps       []stepJSON `json:"steps,omitempty"`
}

type stepJSON struct {
	Stack   *Stack            `json:"stack,omitzero"`
	Enrich  *Enrich           `json:"enrich,omitzero"`
	Derive  jsontext.Value    `json:"derive,omitzero"`
	Unpivot []string          `json:"unpivot,omitempty"`
	Filter  jsontext.Value    `json:"filter,omitzero"`
	Rename  map[string]string `json:"rename,omitempty"`
	Keep    []string          `json:"keep,omitempty"`
}

// stagesJSON holds the parts of a query's JSON that a step borrows, so that package query reads and writes them.
type stagesJSON struct {
	Derive jsontext.Value `json:"derive,omitzero"`
	Where  jsontext.Value `json:"where,omitzero"`
}

// MarshalJSON returns the recipe's stored form, which has a format version.
func (r Recipe) MarshalJSON() ([]byte, error) {
	out := recipeJSON{Format: format, Name: r.Name, Description: r.Description, From: r.From}
	for i, s := range r.Steps {
		var stages stagesJSON
		text, err := s.stages().MarshalJSON()
		if err == nil {
			err = json.Unmarshal(text, &stages)
		}
		if err != nil {
			return nil, fmt.Errorf("recipe: step %d: %w", i+1, err)
		}
		if s.Filter != nil && stages.Where == nil {
			stages.Where = jsontext.Value("[]") // it keeps every row
		}
		out.Steps = append(out.Steps, stepJSON{s.Stack, s.Enrich, stages.Derive, s.Unpivot, stages.Where, s.Rename, s.Keep})
	}
	return json.Marshal(out, json.Deterministic(true))
}

// UnmarshalJSON reads and checks a stored recipe. It refuses an unknown key,
// which could be a misspelt filter, and a format that is later than it knows.
func (r *Recipe) UnmarshalJSON(data []byte) error {
	read, err := decode(data)
	if err != nil {
		return fmt.Errorf("recipe: %w", err)
	}
	*r = *read
	return nil
}

func decode(data []byte) (*Recipe, error) {
	var version struct {
		Format int `json:"format"`
	}
	switch err := json.Unmarshal(data, &version); {
	case err != nil:
		return nil, err
	case version.Format == 0:
		return nil, errors.New(`it lacks "format": 1`)
	case version.Format != format:
		return nil, fmt.Errorf("it has format %d, and this version reads format %d", version.Format, format)
	}
	var in recipeJSON
	if err := json.Unmarshal(data, &in, json.RejectUnknownMembers(true)); err != nil {
		return nil, err
	}
	r := &Recipe{Name: in.Name, Description: in.Description, From: in.From}
	for i, s := range in.Steps {
		var stages query.Query
		text, err := json.Marshal(stagesJSON{s.Derive, s.Filter})
		if err == nil {
			err = stages.UnmarshalJSON(text)
		}
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		step := Step{Stack: s.Stack, Enrich: s.Enrich, Derive: stages.Derive, Unpivot: s.Unpivot, Rename: s.Rename, Keep: s.Keep}
		if s.Filter != nil {
			step.Filter = &stages.Where
		}
		r.Steps = append(r.Steps, step)
	}
	return r, r.check()
}

// stages returns the query that does a step's derive, unpivot or filter.
func (s *Step) stages() query.Query {
	q := query.Query{Derive: s.Derive, Unpivot: s.Unpivot}
	if s.Filter != nil {
		q.Where = *s.Filter
	}
	return q
}
