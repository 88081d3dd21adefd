package main

import (
	"fmt"

	"github.com/rowcall/rowcall/internal/testkit/synth"
)

// tableDigest sums up a table as a library read it.
type tableDigest struct {
	Rows    int
	Columns []columnDigest
}

// columnDigest sums up a column. A reader that only splits gives no Type or Sum.
type columnDigest struct {
	Name   string
	Type   string // "text", "number", "date" or "boolean"
	Filled int
	// Sum adds up bytes of text, hundredths of numbers, days since 1970, or trues.
	Sum int64
}

// trueDigest sums up the cells that were generated.
func trueDigest(t synth.Table) tableDigest {
	types := map[synth.Kind]string{synth.Text: "text", synth.Whole: "number", synth.Money: "number", synth.Date: "date", synth.Boolean: "boolean"}
	d := tableDigest{Rows: t.Len}
	for _, column := range t.Columns {
		d.Columns = append(d.Columns, columnDigest{Name: column.Name, Type: types[column.Kind]})
	}
	for _, cells := range t.Rows() {
		for i, cell := range cells {
			switch kind := t.Columns[i].Kind; {
			case kind == synth.Text && cell.Text == "":
				continue
			case kind == synth.Whole:
				cell.Number *= 100
			}
			d.Columns[i].Filled++
			d.Columns[i].Sum += cell.Number + int64(len(cell.Text))
		}
	}
	return d
}

// addRecord counts the header, and then each row, of a reader that only splits.
func (d *tableDigest) addRecord(record []string) {
	if d.Columns == nil {
		for _, name := range record {
			d.Columns = append(d.Columns, columnDigest{Name: name})
		}
		return
	}
	d.Rows++
	for i, cell := range record {
		if cell != "" {
			d.Columns[i].Filled++
		}
	}
}

// checkDigests returns the first way in which what was read is not what was written.
func checkDigests(got, want []tableDigest, typed bool) error {
	if len(got) != len(want) {
		return fmt.Errorf("read %d tables, want %d", len(got), len(want))
	}
	for i, table := range want {
		if got[i].Rows != table.Rows || len(got[i].Columns) != len(table.Columns) {
			return fmt.Errorf("table %d: read %d rows of %d columns, want %d of %d", i+1, got[i].Rows, len(got[i].Columns), table.Rows, len(table.Columns))
		}
		for j, column := range table.Columns {
			if !typed {
				column.Type, column.Sum = "", 0
			}
			if got[i].Columns[j] != column {
				return fmt.Errorf("table %d: read the column %+v, want %+v", i+1, got[i].Columns[j], column)
			}
		}
	}
	return nil
}

// digestsFor sums up the tables that a library should read from the file.
func (f *dataFile) digestsFor(l library) []tableDigest {
	if f.truth == nil {
		for _, t := range f.tables {
			f.truth = append(f.truth, trueDigest(t))
		}
	}
	if f.isReport && !l.isOurs() { // a peer finds no tables, and is told where the first one is
		return f.truth[:1]
	}
	return f.truth
}
