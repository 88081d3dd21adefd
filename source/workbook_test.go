package source_test

import (
	"fmt"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rowcall/rowcall/source"
)

func TestDatesBefore1900(t *testing.T) {
	sheet := [][]shownCell{{{text: "Born"}}, {shownNumber(-18090, "yyyy-mm-dd", "")}, {shownNumber(18434, "yyyy-mm-dd", "")}}
	for _, data := range [][]byte{asXLSX(t, sheet), asXLS(t, sheet)} {
		d, err := source.Load(t.Context(), source.Bytes("t", data), nil)
		check(t, err)
		if got, want := render(d), "Born:date\n= 1850-06-20 / 1950-06-20\n"; got != want {
			t.Errorf("%s: got %q, want %q", d.Info().Format, got, want)
		}
	}
}

func TestClosingRowOfFormulas(t *testing.T) {
	const rows = "Name|Pay:number\n= Al|10.5 / Bo|20 / Cy|31"
	for _, c := range []struct {
		label    string
		value    float64
		formulas map[string]string
		want     string
	}{
		{"Team", 61.5, map[string]string{"B5": "B2+B3+B4"}, "\n! totals_row\n"},
		{"Di", 61.5, map[string]string{"B4": "Rates!B4", "B5": "Rates!B5"}, " / Di|61.5\n! possible_total\n"},
		{"Average", 20.5, map[string]string{"B5": "AVERAGE(B2:B4)"}, "\n! totals_row\n"},
		{"Max", 20.5, nil, " / Max|20.5\n"},
	} {
		f := excelize.NewFile()
		for i, row := range [][]any{{"Name", "Pay"}, {"Al", 10.5}, {"Bo", 20}, {"Cy", 31}, {c.label, c.value}} {
			check(t, f.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
		}
		for ref, text := range c.formulas {
			check(t, f.SetCellFormula("Sheet1", ref, text))
		}
		data, err := f.WriteToBuffer()
		check(t, err)
		d, err := source.Load(t.Context(), source.Bytes("t.xlsx", data.Bytes()), nil)
		check(t, err)
		if got := render(d); got != rows+c.want {
			t.Errorf("got %q, want %q", got, rows+c.want)
		}
	}
}
