package combine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// This file matches the columns of a stack's parts by name.

// A stackedColumn is one column of a stack.
type stackedColumn struct {
	spec columnar.Spec
	// places holds the column's index in each part, or -1 if the part lacks it.
	places []int
	// withUnits is set if the parts have different units, so that each cell must spell its own.
	withUnits bool
	// readAs holds, by their indexes, the convention of the parts that are read from their text.
	readAs map[int]scalar.Convention
}

// matchColumns returns the first part's columns, followed by those that only later parts have.
//
// A stack has the layout of its first part, from which a view tells the table from
// any other beside it. A column that may belong to such another table in some part
// gets a sheet column apart from the rest, so that a scoped view does not show it.
func matchColumns(parts []Part) []stackedColumn {
	var columns []stackedColumn
	byName, first := map[string]int{}, parts[0].Table
	firstHeaded, apart := first.HeadedColumns(), 2 // the sheet columns from apart on leave a gap after the first part's
	for _, c := range first.Columns {
		apart = max(apart, c.SheetColumn+2)
	}
	for i, p := range parts {
		headed := p.Table.HeadedColumns()
		hasNoGap := len(headed) > 0 && gapsBefore(headed, headed[len(headed)-1]) == 0
		for place, c := range p.Table.Columns {
			at, known := byName[nameKey(c.Name)]
			isNew := !known || columns[at].places[i] >= 0 // the part may have two columns with one key
			if isNew {
				at = len(columns)
				columns = append(columns, stackedColumn{spec: c.Spec, places: slices.Repeat([]int{-1}, len(parts))})
			}
			if !known {
				byName[nameKey(c.Name)] = at
			}
			column := &columns[at]
			column.places[i] = place

			inFirstPart := column.places[0] >= 0 && column.spec.SheetColumn < apart
			switch {
			case i == 0 || c.SectionFrom != nil:
			case isNew && hasNoGap && c.IsHeaded():
				column.spec.SheetColumn = first.FirstHeaded()
			case isNew, inFirstPart && c.SheetColumn != column.spec.SheetColumn && gapsBefore(headed, c.SheetColumn) != gapsBefore(firstHeaded, column.spec.SheetColumn):
				column.spec.SheetColumn = apart + 2*at
			}
		}
	}
	for i := range columns {
		columns[i].spec.SectionFrom = columns[i].sectionFrom(columns, parts)
	}
	return columns
}

// gapsBefore counts the gaps between the headed sheet columns, as far as a column.
func gapsBefore(headed []int, column int) (gaps int) {
	for i := 1; i < len(headed) && headed[i] <= column; i++ {
		if headed[i] > headed[i-1]+1 {
			gaps++
		}
	}
	return gaps
}

// sectionFrom returns the stack's sheet columns in which any part's section
// labels were typed, since a view shows the labels only with those columns.
func (c *stackedColumn) sectionFrom(columns []stackedColumn, parts []Part) (from []int) {
	for i := range parts {
		section := c.of(parts, i)
		if section == nil || section.SectionFrom == nil {
			continue
		}
		for _, other := range columns {
			if typedIn := other.of(parts, i); typedIn != nil && slices.Contains(section.SectionFrom, typedIn.SheetColumn) {
				from = append(from, other.spec.SheetColumn)
			}
		}
		if from == nil { // They were typed in a column that the table does not have.
			from = []int{-1}
		}
	}
	return from
}

// of returns the column in one of the parts, or nil.
func (c *stackedColumn) of(parts []Part, i int) *columnar.Column {
	if c.places[i] < 0 {
		return nil
	}
	return parts[i].Table.Columns[c.places[i]]
}

// nameKey is equal for column names that differ only in letter case or spacing.
func nameKey(name string) string { return strings.Join(strings.Fields(scalar.Fold(name)), "") }

func sameName(a, b string) bool { return nameKey(a) == nameKey(b) }

// Gaps says of each column that only some parts have which parts lack it. It
// ignores a column with no header, such as one that holds a remark beside a row.
func Gaps(parts []Part) (gaps []string) {
	for _, c := range matchColumns(parts) {
		var lacking []string
		headed := false
		for i, p := range parts {
			if column := c.of(parts, i); column != nil {
				headed = headed || column.IsHeaded()
			} else if p.Table.Len > 0 || p.Table.Scoped {
				lacking = append(lacking, p.Label)
			}
		}
		if headed && lacking != nil {
			gaps = append(gaps, fmt.Sprintf("column %s is not in %s", suggest.Quote(c.spec.Name), suggest.List(lacking)))
		}
	}
	return gaps
}
