package catalog

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Settings is all that a host says of one source. It is plain JSON, and is
// stored with the source, so it may hold no function: those go in [Options].
type Settings struct {
	// Options says how to read the source, describes it, and approves it for
	// outside users. Leave its Key and Store unset.
	Options source.Options `json:"options,omitzero"`
	// View, unless it is empty, limits what every tool sees of the source. A rule
	// with a row scope names its function in [Options.Identities].
	View []tabular.Rule `json:"view,omitempty"`
	// Tool and Lookups are what [Entry.Tools] returns. Record a lookup's columns
	// with [lookup.ReadColumns] first.
	Tool    *query.ToolConfig `json:"tool,omitempty"`
	Lookups []lookup.Config   `json:"lookups,omitempty"`
}

// normalize checks settings, which may be nil, and returns them as the store
// will give them back.
func (c *Catalog) normalize(s *Settings) (Settings, error) {
	if s == nil {
		return Settings{}, nil
	}
	if err := c.validate(s); err != nil {
		return Settings{}, fmt.Errorf("catalog: invalid settings: %w", err)
	}
	return copyJSON(*s)
}

// copyJSON returns a deep copy of what a value's JSON holds.
func copyJSON[T any](value T) (copied T, err error) {
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &copied)
	}
	return copied, err
}

func (c *Catalog) validate(s *Settings) error {
	for field, value := range reflect.ValueOf(s.Options).Fields() {
		if value.Kind() == reflect.Func && !value.IsNil() {
			return fmt.Errorf("the function Options.%s cannot be stored; set it in the catalog's Options.Prepare", field.Name)
		}
	}
	switch {
	case s.Options.Store != nil || s.Options.Key != "":
		return errors.New("the catalog sets Options.Store and Options.Key itself")
	case slices.ContainsFunc(s.View, func(r tabular.Rule) bool { return r.Identity != nil }):
		return errors.New("a rule's Identity cannot be stored; put it in the catalog's Options.Identities, and set IdentityName")
	case slices.ContainsFunc(s.Lookups, func(l lookup.Config) bool { return l.Recorded == nil }):
		return errors.New("a lookup has no recorded columns; get them from lookup.ReadColumns")
	}
	var notReady *tabular.Dataset
	_, viewErr := c.view(notReady, s)
	_, toolsErr := s.tools(c.ctx, notReady)
	return errors.Join(s.Options.Validate(), viewErr, toolsErr)
}

// view returns what tools may see of a source.
func (c *Catalog) view(whole tabular.Provider, s *Settings) (tabular.Provider, error) {
	if len(s.View) == 0 {
		return whole, nil
	}
	rules, err := c.opts.Identities.Bind(s.View...)
	if err != nil {
		return nil, err
	}
	return tabular.NewView(whole, rules...)
}

// tools builds the tools that the settings define.
func (s *Settings) tools(ctx context.Context, from tabular.Provider) (set tool.Set, err error) {
	if s.Tool != nil {
		if set, err = query.Tools(from, *s.Tool); err != nil {
			return nil, err
		}
	}
	for _, config := range s.Lookups {
		l, err := lookup.New(ctx, from, config)
		if err != nil {
			return nil, err
		}
		set = append(set, l.Tool)
	}
	return set, nil
}
