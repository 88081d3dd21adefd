package lookup

import (
	"encoding/json"
	"fmt"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// format is the version of a Config's JSON that this package writes.
const format = 1

// Config is all that defines a lookup, apart from its source. Its JSON carries a
// format version, and is for a host to store: later releases will open it.
type Config struct {
	// Name is the tool's name: snake_case, and at most 64 characters.
	Name string `json:"name"`
	// Description tells a model what it can look up, in at most 800 characters.
	Description string `json:"description"`
	// Tab names the tab to read, or a second table in one, such as "Prices (2)".
	// If it is empty, the tab is the one that the source's URL names with ?tab=
	// or else with gid, or else the first that is visible.
	Tab string `json:"tab,omitempty"`
	// Filterable names the columns that a call may filter by: at least one.
	Filterable []string      `json:"filterable"`
	Audience   tool.Audience `json:"audience"`
	Caps       tool.Caps     `json:"caps,omitzero"`
	// Recorded is set by [ReadColumns], or else by [New]. It no longer applies once
	// the source's URL or Tab changes.
	Recorded *Record `json:"recorded,omitempty"`
}

// Record is a tab and its columns, as they were when they were read.
type Record struct {
	// Origin is a digest of the source's identity and of how the tab was chosen.
	Origin string `json:"origin"`
	// Tab is the tab's name, which is empty for the one tab of a CSV file. Where
	// the source gives tabs an ID, the lookup follows TabID through a rename.
	Tab   string `json:"tab,omitempty"`
	TabID string `json:"tab_id,omitempty"`
	// Block is set for a tab's second or later table. It is what follows the tab's
	// name in that table's name, such as " (2)".
	Block string `json:"block,omitempty"`
	// Columns are all that a call can return. A host may delete some.
	Columns []Column `json:"columns"`
}

// Column is a recorded column.
type Column struct {
	Name string       `json:"name"`
	Type tabular.Type `json:"type"`
	// Values is set where the column held a small set of recurring values. They
	// are a hint to the model, which may ask for any other.
	Values []string `json:"values,omitempty"`
}

// configJSON is a Config as it is stored.
type configJSON struct {
	Format int `json:"format"`
	configFields
}

type configFields Config // without its methods

// MarshalJSON writes the configuration with its format version.
func (c Config) MarshalJSON() ([]byte, error) {
	return json.Marshal(configJSON{format, configFields(c)})
}

// UnmarshalJSON reads a configuration, and replaces c with it. One with no
// format version is of format 1. It refuses a later format, and an unknown key,
// which could be a misspelt restriction.
func (c *Config) UnmarshalJSON(data []byte) error {
	var version struct {
		Format int `json:"format"`
	}
	if err := jsonv2.Unmarshal(data, &version); err != nil {
		return fmt.Errorf("lookup: reading a configuration: %w", err)
	}
	if version.Format < 0 || version.Format > format {
		return fmt.Errorf("lookup: the configuration has format %d, and this release reads up to format %d; upgrade rowcall", version.Format, format)
	}
	var stored configJSON
	if err := jsonv2.Unmarshal(data, &stored, jsonv2.RejectUnknownMembers(true)); err != nil {
		return fmt.Errorf("lookup: reading a configuration: %w", err)
	}
	*c = Config(stored.configFields)
	return nil
}

// clone returns a copy that shares no memory with c.
func (c Config) clone() Config {
	c.Filterable = slices.Clone(c.Filterable)
	if c.Recorded != nil {
		c.Recorded = new(*c.Recorded)
		c.Recorded.Columns = slices.Clone(c.Recorded.Columns)
		for i := range c.Recorded.Columns {
			c.Recorded.Columns[i].Values = slices.Clone(c.Recorded.Columns[i].Values)
		}
	}
	return c
}

func (r *Record) names() []string {
	names := make([]string, len(r.Columns))
	for i, c := range r.Columns {
		names[i] = c.Name
	}
	return names
}

// column returns the recorded column with exactly this name, which must be there.
func (r *Record) column(name string) Column {
	return r.Columns[slices.IndexFunc(r.Columns, func(c Column) bool { return c.Name == name })]
}
