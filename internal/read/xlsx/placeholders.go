package xlsx

import (
	"github.com/rowcall/rowcall/internal/read/grid"
)

// dropPlaceholders empties the formulas of a workbook that asks to be
// calculated when it opens, if every one of them is saved as 0. Libraries that
// cannot calculate write such zeros, and the workbook's owner never sees them.
func dropPlaceholders(workbook *grid.Workbook) {
	var zeros []*grid.Kind
	for _, sheet := range workbook.Sheets {
		for _, batch := range sheet.Batches {
			for _, column := range batch.Columns {
				for i, kind := range column.Kinds {
					switch {
					case kind&grid.Formula == 0, kind.Base() == grid.Unsaved:
					case kind.Base() == grid.Number && column.Numbers[i] == 0:
						zeros = append(zeros, &column.Kinds[i])
					default:
						return
					}
				}
			}
		}
	}
	for _, kind := range zeros {
		*kind = *kind&^kind.Base() | grid.Unsaved
	}
}
