package synth

import (
	"io"

	"github.com/rowcall/rowcall/internal/testkit/xlstest"
)

// WriteXLS writes an Excel 97 workbook with a sheet for each table, which has
// fewer than 65,536 rows.
func WriteXLS(w io.Writer, tables ...Table) error {
	sheets := make([]xlstest.Sheet, len(tables))
	for i, t := range tables {
		var header []xlstest.Cell
		for _, column := range t.Columns {
			header = append(header, xlstest.Text(column.Name))
		}
		sheets[i] = xlstest.Sheet{Name: t.Name, Rows: [][]xlstest.Cell{header}}
		for _, cells := range t.Rows() {
			row := make([]xlstest.Cell, len(cells))
			for j, cell := range cells {
				row[j] = xlsCell(t.Columns[j].Kind, cell)
			}
			sheets[i].Rows = append(sheets[i].Rows, row)
		}
	}
	_, err := w.Write(xlstest.Write(sheets...))
	return err
}

func xlsCell(kind Kind, cell Cell) xlstest.Cell {
	switch {
	case kind == Whole:
		return xlstest.Number(float64(cell.Number))
	case kind == Money:
		return xlstest.Formatted(cell.money(), "#,##0.00")
	case kind == Date:
		return xlstest.Date(cell.date())
	case kind == Boolean:
		return xlstest.Bool(cell.Number == 1)
	case cell.Text == "":
		return xlstest.Cell{}
	}
	return xlstest.Text(cell.Text)
}
