package lookup

import (
	"context"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// sheet is the recorded tab in one version of the source.
type sheet struct {
	whole *tabular.Dataset
	table *columnar.Table // with only the recorded columns, in the sheet's order
	names []string        // of those columns
	gone  []string        // the recorded columns that are not among them
}

// sheet returns the recorded tab as it is now.
func (l *Lookup) sheet(ctx context.Context) (*sheet, error) {
	dataset, err := toolkit.Dataset(ctx, l.from, l.config.Audience)
	if err != nil {
		return nil, err
	}
	record, info := l.config.Recorded, dataset.Info()
	if !l.config.recordedFor(info) {
		return nil, changed(otherOrigin)
	}
	whole := record.find(dataset)
	if whole == nil {
		return nil, changed(fmt.Sprintf("the tab %q is gone or hidden", record.Tab+record.Block))
	}
	s := &sheet{whole: dataset, table: whole, names: l.recorded}
	if slices.EqualFunc(whole.Columns, l.recorded, func(c *columnar.Column, name string) bool { return c.Name == name }) {
		return s, nil
	}
	s.keepRecorded(l.recorded)
	for _, name := range l.config.Filterable {
		if slices.Contains(s.gone, name) {
			return nil, changed(fmt.Sprintf("the filterable column %q is gone, hidden, renamed or repeated", name))
		}
	}
	return s, nil
}

const otherOrigin = "the columns were recorded for another URL, file or Tab; call ReadColumns"

// changed returns an error that tells the host what has changed. The model is not
// told, since a column that is gone may have been hidden from it on purpose.
func changed(cause string) error {
	return fmt.Errorf("lookup: %s: %w", cause, &tool.Error{
		Code:    tool.ColumnsChanged,
		Message: "The sheet has changed, and this lookup cannot answer until its columns are read again. Tell the user so, and do not guess.",
	})
}

// keepRecorded cuts the table to the recorded columns.
//
// Repeated headers are numbered by their order. Once a header has more or fewer
// repeats, "Price" may be another column than it was, so they all count as gone.
func (s *sheet) keepRecorded(recorded []string) {
	repeats, wanted := map[string]int{}, make(map[string]bool, len(recorded))
	for _, name := range recorded {
		repeats[columnar.Unrepeated(name)]++
		wanted[name] = true
	}
	for _, c := range s.table.Columns {
		repeats[columnar.Unrepeated(c.Name)]--
	}
	s.names = nil
	s.table = s.table.KeepColumns(func(c *columnar.Column) bool {
		kept := wanted[c.Name] && repeats[columnar.Unrepeated(c.Name)] == 0
		if kept {
			s.names = append(s.names, c.Name)
			delete(wanted, c.Name)
		}
		return kept
	})
	s.gone = slices.DeleteFunc(slices.Clone(recorded), func(name string) bool { return !wanted[name] })
}

// column returns the column with exactly this name, which must be there.
func (s *sheet) column(name string) *columnar.Column {
	return s.table.Columns[slices.Index(s.names, name)]
}

// dataset returns a dataset that holds only table, which is the sheet's table or
// some of its rows.
func (s *sheet) dataset(table *columnar.Table) *tabular.Dataset {
	info := s.whole.Info()
	info.Warnings = slices.DeleteFunc(slices.Clone(info.Warnings), func(w tabular.Warning) bool {
		return w.Column != "" && !slices.Contains(s.names, w.Column)
	})
	return tabular.NewDataset(info, opaque.Seal[tabular.Table](table))
}
