package synth

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// WriteCSV writes a table with commas, 1234.50 and 2026-01-31.
func WriteCSV(w io.Writer, t Table) error {
	return writeCSV(w, t, ',', time.DateOnly, func(money float64) string { return strconv.FormatFloat(money, 'f', 2, 64) })
}

// WriteEuropeanCSV writes a table with semicolons, 1.234,50 and 31.01.2026.
func WriteEuropeanCSV(w io.Writer, t Table) error {
	german := message.NewPrinter(language.German)
	return writeCSV(w, t, ';', "02.01.2006", func(money float64) string { return german.Sprintf("%.2f", money) })
}

// WriteFloatCSV is [WriteCSV] with amounts that are a little off, and have 16 or 17
// digits, as a program writes the floats that it has computed.
func WriteFloatCSV(w io.Writer, t Table) error {
	return writeCSV(w, t, ',', time.DateOnly, func(money float64) string { return strconv.FormatFloat(money*(1+math.Pi/1e9), 'f', -1, 64) })
}

func writeCSV(w io.Writer, t Table, separator rune, dateLayout string, spellMoney func(float64) string) error {
	out := csv.NewWriter(w)
	out.Comma = separator
	record := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		record[i] = column.Name
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for _, cells := range t.Rows() {
		for i, cell := range cells {
			switch t.Columns[i].Kind {
			case Text:
				record[i] = cell.Text
			case Whole:
				record[i] = strconv.FormatInt(cell.Number, 10)
			case Money:
				record[i] = spellMoney(cell.money())
			case Date:
				record[i] = cell.date().Format(dateLayout)
			case Boolean:
				record[i] = strconv.FormatBool(cell.Number == 1)
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
