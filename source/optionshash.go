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
	note(&s, o.Locale, "locale")
	note(&s, o.Encoding, "encoding")
	note(&s, o.Dialect.Separator, "separator")
	note(&s, o.Dialect.Quote, "quote")
	note(&s, o.Dialect.Escape, "escape")
	note(&s, o.HeaderRow, "header_row")
	note(&s, o.HeaderRows, "header_rows")
	note(&s, o.AllText, "all_text")
	note(&s, o.KeepHiddenColumns, "keep_hidden_columns")
	s.noteColumns(o.Columns, "")
	for name, t := range o.Tables {
		note(&s, t.Locale, "locale", name)
		note(&s, t.HeaderRow, "header_row", name)
		note(&s, t.HeaderRows, "header_rows", name)
		note(&s, t.Range, "range", name)
		note(&s, t.KeepAllRows, "keep_all_rows", name)
		s.noteColumns(t.Columns, name)
	}
	slices.Sort(s)
	return hash(s...)
}

// settings holds a hash for each option that is set.
type settings []string

func (s *settings) noteColumns(columns map[string]ColumnOptions, table string) {
	for name, c := range columns {
		note(s, c.Locale, "locale", table, name)
		if c.Type != nil {
			note(s, c.Type.String(), "type", table, name)
		}
		if c.CaseSensitive != nil {
			note(s, fmt.Sprint(*c.CaseSensitive), "case_sensitive", table, name)
		}
	}
}

// note adds an option, named along with its table and column, unless it is zero.
func note[T string | int | rune | bool](s *settings, value T, names ...string) {
	var unset T
	if value != unset {
		*s = append(*s, hash(append(names, fmt.Sprint(value))...))
	}
}
