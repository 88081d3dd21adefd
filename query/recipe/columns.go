package recipe

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// This file renames, drops and reorders a draft's columns.

func (d *draft) rename(names map[string]string) error {
	places, newNames := make([]int, len(d.table.Columns)), make([]string, len(d.table.Columns))
	for i, c := range d.table.Columns {
		places[i], newNames[i] = i, c.Name
	}
	for _, old := range slices.Sorted(maps.Keys(names)) {
		at, err := d.column(old)
		if err != nil {
			return err
		}
		if newNames[at] = scalar.Trim(names[old]); newNames[at] == "" {
			return fmt.Errorf("the new name of %q is empty", old)
		}
	}
	return d.arrange(places, newNames)
}

func (d *draft) keep(names []string) (err error) {
	places, kept := make([]int, len(names)), make([]string, len(names))
	for i, name := range names {
		if places[i], err = d.column(name); err != nil {
			return err
		}
		kept[i] = d.table.Columns[places[i]].Name
	}
	return d.arrange(places, kept)
}

// arrange leaves the table with the columns that are at the given places now, under the given names.
func (d *draft) arrange(places []int, names []string) error {
	pick := func(from []*columnar.Column) []*columnar.Column {
		columns := make([]*columnar.Column, len(places))
		for i, at := range places {
			columns[i] = new(*from[at]) // it shares the cells
			columns[i].Name = names[i]
		}
		return columns
	}
	renamed := map[string]string{}
	for i, at := range places {
		renamed[d.table.Columns[at].Name] = names[i]
	}
	d.moveWarnings(renamed)
	d.table = d.table.Prepare()
	if d.table.Columns = pick(d.table.Columns); d.table.Totals != nil {
		d.table.Totals.Columns = pick(d.table.Totals.Columns)
	}
	return checkNames(d.table.Columns)
}

// moveWarnings gives each warning about a column that column's new name, and drops it if there is none.
func (d *draft) moveWarnings(renamed map[string]string) {
	var kept []tabular.Warning
	for _, w := range d.warnings {
		if name, found := renamed[w.Column]; found {
			w.Column = name
		} else if w.Column != "" && !w.HostOnly() {
			continue
		}
		kept = append(kept, w)
	}
	d.warnings = kept
}

// column returns the index of the column with a name.
func (d *draft) column(name string) (int, error) {
	names := d.table.ColumnNames()
	at := suggest.Find(name, names)
	if at < 0 {
		return 0, fmt.Errorf("table %q has no column %q. %s", d.table.Name, name, suggest.Hint(name, names))
	}
	return at, nil
}

func checkNames(columns []*columnar.Column) error {
	seen := map[string]bool{}
	for _, c := range columns {
		if seen[scalar.Fold(c.Name)] {
			return errors.New("two columns would be named " + suggest.Quote(c.Name) + "; rename one of them")
		}
		seen[scalar.Fold(c.Name)] = true
	}
	return nil
}
