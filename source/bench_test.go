package source_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/synth"
	"github.com/rowcall/rowcall/source"
)

// BenchmarkLoadCSV loads a million rows, fully typed, beside encoding/csv only
// splitting the same bytes.
func BenchmarkLoadCSV(b *testing.B) {
	orders := synth.Orders(1_000_000)
	var file bytes.Buffer
	if err := synth.WriteCSV(&file, orders); err != nil {
		b.Fatal(err)
	}
	b.Run("rowcall", func(b *testing.B) { benchmarkLoad(b, source.Bytes("orders.csv", file.Bytes()), file.Len(), orders.Len) })
	b.Run("encoding_csv", func(b *testing.B) {
		b.SetBytes(int64(file.Len()))
		b.ReportAllocs()
		for b.Loop() {
			r := csv.NewReader(bytes.NewReader(file.Bytes()))
			r.ReuseRecord = true
			var err error
			for err == nil {
				_, err = r.Read()
			}
			if !errors.Is(err, io.EOF) {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkLoadXLSX loads 200,000 rows from a workbook shaped as Excel saves one.
func BenchmarkLoadXLSX(b *testing.B) {
	orders := synth.Orders(200_000)
	var file bytes.Buffer
	if err := synth.WriteXLSX(&file, orders); err != nil {
		b.Fatal(err)
	}
	benchmarkLoad(b, source.Bytes("orders.xlsx", file.Bytes()), file.Len(), orders.Len)
}

func benchmarkLoad(b *testing.B, from *source.Origin, size, rows int) {
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		dataset, err := source.Load(b.Context(), from, nil)
		if err != nil {
			b.Fatal(err)
		}
		if got, warnings := dataset.Tables()[0].Len(), dataset.Info().Warnings; got != rows || len(warnings) > 0 {
			b.Fatalf("got %d rows and the warnings %v, want %d and none", got, warnings, rows)
		}
	}
}
