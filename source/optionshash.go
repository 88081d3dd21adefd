package source

import (
	"fmt"
	"slices"
)

// readingHash hashes the options that affect how cells are read. Stores hold the
// hash, so the names here never change, even if a field is renamed. An option that
// is not set adds nothing, so that a later release can add options.
func (o *Options) readingHash() string {
	var s settings
	addSetting(&s, o.Locale, "locale")
	addSetting(&s, o.Encoding, "encoding")
	addSetting(&s, o.Dialect.Separator, "separator")
	addSetting(&s, o.Dialect.Quote, "quote")
	addSetting(&s, o.Dialect.Escape, "escape")
	addSetting(&s, o.HeaderRow, "header_row")
	addSetting(&s, o.HeaderRows, "header_rows")
	addSetting(&s, o.AllText, "all_text")
	addSetting(&s, o.KeepHiddenColumns, "keep_hidden_columns")
	s.addColumns(o.Columns, "")
	for name, t := range o.Tables {
		addSetting(&s, t.Locale, "locale", name)
		addSetting(&s, t.HeaderRow, "header_row", name)
		addSetting(&s, t.HeaderRows, "header_rows", name)
		addSetting(&s, t.Range, "range", name)
		addSetting(&s, t.KeepAllRows, "keep_all_rows", name)
		s.addColumns(t.Columns, name)
	}
	slices.Sort(s)
	return hash(s...)
}

// settings holds a hash for each option that is set.
type settings []string

func (s *settings) addColumns(columns map[string]ColumnOptions, table string) {
	for name, c := range columns {
		addSetting(s, c.Locale, "locale", table, name)
		if c.Type != nil {
			addSetting(s, c.Type.String(), "type", table, name)
		}
		if c.CaseSensitive != nil {
			addSetting(s, fmt.Sprint(*c.CaseSensitive), "case_sensitive", table, name)
		}
	}
}

// addSetting adds an option, named along with its table and column, unless it is zero.
func addSetting[T string | int | rune | bool](s *settings, value T, names ...string) {
	var unset T
	if value != unset {
		*s = append(*s, hash(append(names, fmt.Sprint(value))...))
	}
}
