package tabular

import (
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/combine"
)

// AllTabs is the name of the table that holds the rows of a workbook's similar tabs.
const AllTabs = combine.AllTabs

// Combined returns a table for each set of similar tabs: three or more with the
// same columns, or two that are named for periods. Its first column, "Tab", says
// which tab each row is from. A tab that sums or repeats the others is left out.
//
// The table is named [AllTabs], or "All tabs like Jan" and so on if there are
// several. Every tool offers it beside [Dataset.Tables]. Nothing is worked out
// until the first call, and a column is copied only when it is first read.
//
// The dataset of a [View] has none. If the view has a rule for "All tabs", that
// table is among its Tables.
func (d *Dataset) Combined() []*Table {
	if d.combined == nil {
		return nil
	}
	return slices.Clone(d.combined())
}

func stackSimilarTabs(tables []*Table) (stacks []*Table) {
	opened := make([]*columnar.Table, len(tables))
	for i, t := range tables {
		opened[i] = opaque.Open(t)
	}
	for _, stack := range combine.SimilarTabs(opened) {
		stacks = append(stacks, opaque.Seal[Table](stack))
	}
	return stacks
}
