package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/infer"
	"github.com/rowcall/rowcall/internal/shape/layout"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular"
)

// named returns the entry with the given name, in any letter case.
func named[T any](entries map[string]T, name string) T {
	if len(entries) == 0 {
		return entries[name]
	}
	keys := slices.Sorted(maps.Keys(entries))
	if i := suggest.Find(name, keys); i >= 0 {
		name = keys[i]
	}
	return entries[name]
}

// layoutOf returns the options for one table's layout. Those of the whole source
// are about the first table of each sheet.
func (o *Options) layoutOf(table string, first bool) layout.TableOptions {
	t := named(o.Tables, table)
	if first {
		t.HeaderRow, t.HeaderRows = cmp.Or(t.HeaderRow, o.HeaderRow), cmp.Or(t.HeaderRows, o.HeaderRows)
	}
	return layout.TableOptions{Range: t.Range, HeaderRow: t.HeaderRow, HeaderRows: t.HeaderRows, KeepAllRows: t.KeepAllRows}
}

// column returns the options in force for one column.
func (o *Options) column(table, column string) ColumnOptions {
	t := named(o.Tables, table)
	near, far := named(t.Columns, column), named(o.Columns, column)
	return ColumnOptions{
		Description:   cmp.Or(near.Description, far.Description),
		Aliases:       slices.Concat(near.Aliases, far.Aliases),
		Locale:        cmp.Or(near.Locale, far.Locale, t.Locale, o.Locale),
		Type:          cmp.Or(near.Type, far.Type),
		CaseSensitive: cmp.Or(near.CaseSensitive, far.CaseSensitive),
	}
}

// hints returns a function that gives a column's options, and how the earlier
// version read its dates and numbers. The earlier version may be nil.
func (o *Options) hints(earlier *tabular.Dataset) func(table, column string) infer.Hints {
	type place struct{ table, column string }
	conventions := map[place]scalar.Convention{}
	if earlier != nil {
		for _, t := range earlier.Tables() {
			for _, c := range opaque.Open(t).Columns {
				if c.Convention.GuessedMark {
					continue // or the guess would count as known from now on
				}
				// A table or a file may have been renamed since.
				conventions[place{t.Name(), c.Name}], conventions[place{"", c.Name}] = c.Convention, c.Convention
			}
		}
	}
	return func(table, column string) infer.Hints {
		c := o.column(table, column)
		locale, _ := infer.ParseLocale(c.Locale) // checked before the load
		return infer.Hints{
			Type: (*scalar.Type)(c.Type), Verbatim: o.AllText && c.Type == nil, Locale: locale,
			Earlier: cmp.Or(conventions[place{table, column}], conventions[place{"", column}]),
		}
	}
}

// unusedOptions warns of each table or column that the options name and the source lacks.
func (o *Options) unusedOptions(tables []*layout.Table) []tabular.Warning {
	var warnings []tabular.Warning
	check := func(kind string, keys, names []string) {
		for _, key := range keys {
			if suggest.Find(key, names) < 0 {
				message := fmt.Sprintf("The options name the %s %s, which is not there. %s", kind, suggest.Quote(key), suggest.Hint(key, names))
				warnings = append(warnings, tabular.Warning{Code: tabular.WarnUnusedOption, Message: strings.TrimSpace(message)})
			}
		}
	}
	var tableNames, allColumns []string
	for _, t := range tables {
		var columns []string
		for _, c := range t.Columns {
			columns = append(columns, c.Name)
		}
		check("column", slices.Sorted(maps.Keys(named(o.Tables, t.Name).Columns)), columns)
		tableNames, allColumns = append(tableNames, t.Name), append(allColumns, columns...)
		if given := o.layoutOf(t.Name, true).HeaderRow; given > 0 && t.HeaderRow != given && t.Name == t.Sheet.Name {
			message := fmt.Sprintf("Row %d of %s, which the options name as its header, is blank.", given, suggest.Quote(t.Name))
			warnings = append(warnings, tabular.Warning{Code: tabular.WarnUnusedOption, Table: t.Name, Message: message})
		}
	}
	check("table", slices.Sorted(maps.Keys(o.Tables)), tableNames)
	slices.Sort(allColumns)
	check("column", slices.Sorted(maps.Keys(o.Columns)), slices.Compact(allColumns))
	return warnings
}
