package synth

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// WriteReportXLSX is [WriteXLSX] for a report that was made to be read, with all
// the tables on one sheet. Each has a merged title, a bold header, shaded rows,
// formulas in its first column of money, and a row with that column's total.
// Every table must have such a column.
func WriteReportXLSX(w io.Writer, tables ...Table) error {
	r := &report{workbook: workbook{shared: map[string]int{}}}
	return r.write(w, []string{"Report"}, reportStyles(), func(int) {
		r.put(`<worksheet xmlns="`, mainSpace, `"><sheetData>`)
		for _, t := range tables {
			r.writeTable(t)
		}
		r.put(`</sheetData><mergeCells>`, r.merges, `</mergeCells></worksheet>`)
	})
}

// A report has the cell formats of [styleOf] three times. Adding one of these to
// such an index gives the same format in a shaded or a bold cell.
const (
	shaded = 3
	bold   = 6
)

func reportStyles() string {
	var formats strings.Builder
	for _, look := range []string{`fontId="0" fillId="0"`, `fontId="0" fillId="2"`, `fontId="1" fillId="0"`} {
		for _, id := range []int{0, 164, 165} {
			fmt.Fprintf(&formats, `<xf numFmtId="%d" %s borderId="0" applyNumberFormat="1"/>`, id, look)
		}
	}
	return `<styleSheet xmlns="` + mainSpace + `"><numFmts count="2">` +
		`<numFmt numFmtId="164" formatCode="&quot;$&quot;#,##0.00;[Red]\-&quot;$&quot;#,##0.00"/><numFmt numFmtId="165" formatCode="d\ mmm\ yyyy"/></numFmts>` +
		`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>` +
		`<fill><patternFill patternType="solid"><fgColor rgb="FFDDEBF7"/></patternFill></fill></fills>` +
		`<borders count="1"><border/></borders><cellXfs count="9">` + formats.String() + `</cellXfs></styleSheet>`
}

// report writes tables one below another.
type report struct {
	workbook
	row    int // the last one written
	merges string
}

func (r *report) writeTable(t Table) {
	r.writeRow(func() { r.writeCell(r.ref(0), bold, Text, Cell{Text: t.Name + ", as booked at the end of 2026"}) })
	r.merges += fmt.Sprintf(`<mergeCell ref="%s:%s"/>`, r.ref(0), r.ref(len(t.Columns)-1))
	r.writeRow(func() {
		for i, column := range t.Columns {
			r.writeCell(r.ref(i), bold, Text, Cell{Text: column.Name})
		}
	})
	summed := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Kind == Money })
	first, total := scalar.CellRef(summed, r.row+1), Cell{}
	for row, cells := range t.Rows() {
		total.Number += cells[summed].Number
		r.writeRow(func() {
			for i, cell := range cells {
				if kind, style := t.Columns[i].Kind, styleOf(t.Columns[i].Kind)+row%2*shaded; i == summed {
					r.writeFormula(i, style, fmt.Sprintf("ROUND(%d/100,2)", cell.Number), cell)
				} else {
					r.writeCell(r.ref(i), style, kind, cell)
				}
			}
		})
	}
	last := r.ref(summed)
	r.writeRow(func() {
		r.writeCell(r.ref(0), bold, Text, Cell{Text: "Total"})
		r.writeFormula(summed, styleOf(Money)+bold, "SUM("+first+":"+last+")", total)
	})
	r.row += 2 // blank rows before the next table
}

func (r *report) writeRow(writeCells func()) {
	r.row++
	r.put(`<row r="`, strconv.Itoa(r.row), `">`)
	writeCells()
	r.put("</row>")
}

// ref names a cell of the current row.
func (r *report) ref(column int) string { return scalar.CellRef(column, r.row) }

func (r *report) writeFormula(column, style int, formula string, amount Cell) {
	r.put(cellStart(r.ref(column), style), "><f>", formula, "</f><v>", amount.savedMoney(), "</v></c>")
}
