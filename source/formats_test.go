package source_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/rowcall/rowcall/internal/testkit/xlstest"
)

// shownCell is a cell as a text file shows it and as a workbook stores it.
type shownCell struct {
	text   string
	number float64
	format string // empty for text
}

func shownNumber(n float64, format, text string) shownCell { return shownCell{text, n, format} }

var cellMakers = []func(*rand.Rand) shownCell{
	func(r *rand.Rand) shownCell {
		return shownCell{text: []string{"North", "Café, east", "two\nlines", `say "hi"`, "台北", "NA"}[r.IntN(6)]}
	},
	func(r *rand.Rand) shownCell {
		n := r.IntN(900) - 100
		return shownNumber(float64(n), "General", strconv.Itoa(n))
	},
	func(r *rand.Rand) shownCell {
		n := float64(r.IntN(1e7)) / 100
		return shownNumber(n, `"$"#,##0.00`, fmt.Sprintf("$%.2f", n))
	},
	func(r *rand.Rand) shownCell {
		n := r.IntN(1000)
		return shownNumber(float64(n)/1000, "0.0%", fmt.Sprintf("%.1f%%", float64(n)/10))
	},
	func(r *rand.Rand) shownCell {
		n := r.IntN(9999)
		return shownNumber(float64(n), "00000", fmt.Sprintf("%05d", n))
	},
	func(r *rand.Rand) shownCell {
		serial := 40000 + r.IntN(9000)
		return shownNumber(float64(serial), "d-mmm-yyyy", time.Date(1899, 12, 30+serial, 0, 0, 0, 0, time.UTC).Format("2-Jan-2006"))
	},
	func(r *rand.Rand) shownCell {
		seconds := r.IntN(1e8)
		return shownNumber(45000+float64(seconds)/86400, "yyyy-mm-dd hh:mm:ss", time.Date(1899, 12, 30+45000, 0, 0, seconds, 0, time.UTC).Format(time.DateTime))
	},
	func(r *rand.Rand) shownCell {
		minutes := r.IntN(1440)
		return shownNumber(float64(minutes)/1440, "h:mm", fmt.Sprintf("%d:%02d", minutes/60, minutes%60))
	},
	func(r *rand.Rand) shownCell {
		minutes := 1440 + r.IntN(9000)
		return shownNumber(float64(minutes)/1440, "[h]:mm", fmt.Sprintf("%d:%02d", minutes/60, minutes%60))
	},
}

// randomSheet returns a table with a margin, a title, blanks, strays and a
// total, each at random, and its number of data rows.
func randomSheet(r *rand.Rand) (sheet [][]shownCell, rows int) {
	margin := make([]shownCell, r.IntN(3))
	add := func(cells ...shownCell) { sheet = append(sheet, append(margin[:len(margin):len(margin)], cells...)) }
	if r.IntN(2) == 0 {
		add(shownCell{text: "Figures for the year"})
		add()
	}
	header, makers := []shownCell{{text: "Name"}, {text: "Qty"}}, cellMakers[:0:0]
	for i := range r.IntN(6) {
		header, makers = append(header, shownCell{text: "Field " + string(rune('A'+i))}), append(makers, cellMakers[r.IntN(len(cellMakers))])
	}
	add(header...)
	rows, sum := []int{1, 5, 40, 1500}[r.IntN(4)], 0
	for i := range rows {
		qty := r.IntN(50)
		cells := []shownCell{{text: fmt.Sprint("Item ", i)}, shownNumber(float64(qty), "General", strconv.Itoa(qty))}
		for _, makeCell := range makers {
			cells = append(cells, [...]shownCell{{}, {text: "TBD"}, makeCell(r)}[min(r.IntN(30), 2)])
		}
		if sum += qty; r.IntN(20) == 0 {
			add()
		}
		add(cells...)
	}
	if r.IntN(2) == 0 {
		add(shownCell{text: "Total"}, shownNumber(float64(sum), "General", strconv.Itoa(sum)))
	}
	return sheet, rows
}

func asCSV(t *testing.T, sheet [][]shownCell) []byte {
	var records [][]string
	width := 0
	for _, row := range sheet {
		width = max(width, len(row))
	}
	for _, row := range sheet {
		record := make([]string, width)
		for i, c := range row {
			record[i] = c.text
		}
		records = append(records, record)
	}
	var out bytes.Buffer
	check(t, csv.NewWriter(&out).WriteAll(records))
	return out.Bytes()
}

func asXLSX(t *testing.T, sheet [][]shownCell) []byte {
	f := excelize.NewFile()
	styles := map[string]int{"General": 0}
	for i, row := range sheet {
		for j, c := range row {
			ref, _ := excelize.CoordinatesToCellName(j+1, i+1)
			if c.format == "" {
				check(t, f.SetCellStr("Sheet1", ref, c.text))
				continue
			}
			if _, known := styles[c.format]; !known {
				style, err := f.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
				check(t, err)
				styles[c.format] = style
			}
			check(t, f.SetCellFloat("Sheet1", ref, c.number, -1, 64))
			check(t, f.SetCellStyle("Sheet1", ref, ref, styles[c.format]))
		}
	}
	out, err := f.WriteToBuffer()
	check(t, err)
	return out.Bytes()
}

func asXLS(_ *testing.T, sheet [][]shownCell) []byte {
	rows := make([][]xlstest.Cell, len(sheet))
	for i, row := range sheet {
		for _, c := range row {
			cell := xlstest.Text(c.text)
			if c.format != "" {
				cell = xlstest.Formatted(c.number, c.format)
			}
			rows[i] = append(rows[i], cell)
		}
	}
	return xlstest.Write(xlstest.Sheet{Name: "Sheet1", Rows: rows})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryFormatReadsTheSame(t *testing.T) {
	for seed := range uint64(60) {
		sheet, rows := randomSheet(rand.New(rand.NewPCG(seed, 3)))
		var first string
		for _, save := range []func(*testing.T, [][]shownCell) []byte{asCSV, asXLSX, asXLS, asODS, asXMLSpreadsheet, asHTML, asMHTML} {
			d, err := loadBorrowed(t, "Sheet1.dat", save(t, sheet), nil)
			check(t, err)
			table := d.Tables()[0]
			if table.Len() != rows {
				t.Fatalf("seed %d, %s: %d rows, want %d:\n%.600s", seed, d.Info().Format, table.Len(), rows, render(d))
			}
			got := fmt.Sprint(table.Name(), table.HeaderRow(), table.RowNumber(rows-1), d.Info().Warnings, "\n", render(d))
			if first == "" {
				first = got
			} else if got != first {
				t.Fatalf("seed %d: as %s\n%.900s\nbut as csv\n%.900s", seed, d.Info().Format, got, first)
			}
		}
	}
}
