package toolkit

import (
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// Tables returns every table that a call can name: the dataset's own, and then "All tabs" if it has similar tabs.
func Tables(dataset *tabular.Dataset) []*tabular.Table {
	return append(dataset.Tables(), dataset.Combined()...)
}

// Warnings returns the source's warnings about a table. Those of "All tabs" are
// the warnings about its tabs, and each message names the tab.
func Warnings(info *tabular.Info, t *columnar.Table) (warnings []tabular.Warning) {
	for _, w := range info.Warnings {
		switch {
		case isSettledIn(t, w):
		case w.Table == t.Name:
			warnings = append(warnings, w)
		case slices.Contains(t.Parts, w.Table):
			w.Message = "In " + suggest.Quote(w.Table) + ": " + w.Message
			warnings = append(warnings, w)
		}
	}
	return warnings
}

// isSettledIn reports whether w says that a column is kept as text, although a stack has since given it a type.
func isSettledIn(t *columnar.Table, w tabular.Warning) bool {
	keptAsText := w.Code == tabular.WarnAmbiguousDates || w.Code == tabular.WarnAmbiguousNumbers || w.Code == tabular.WarnMixedTypes
	return keptAsText && t.IsPrepared() && slices.ContainsFunc(t.Columns, func(c *columnar.Column) bool {
		return c.Type != scalar.Text && suggest.SameName(c.Name, w.Column)
	})
}

// Names returns the name of each table.
func Names(tables []*tabular.Table) []string {
	names := make([]string, len(tables))
	for i, t := range tables {
		names[i] = t.Name()
	}
	return names
}
