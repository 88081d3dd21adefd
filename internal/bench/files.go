package main

import (
	"fmt"
	"io"

	"github.com/rowcall/rowcall/internal/testkit/synth"
)

// fullRows is the size of the main table that the targets are set for.
const fullRows = 1_000_000

// fileSet is the files of one run.
type fileSet struct {
	dir string

	// These are CSV files.
	main, second, small, tiny, deliveries, wide, letters, international, europeanNumbers, floats *dataFile
	// These are workbooks.
	xlsx, secondXLSX, tinyXLSX, inline, fiftySheets, styled, tinyStyled, severalTables, xls, ods *dataFile
}

func newFileSet(dir string, rows int) *fileSet {
	s := &fileSet{dir: dir}
	s.main, s.small, s.tiny = s.orders(rows), s.orders(5000), s.orders(100)
	s.second = s.csv("shipments", synth.Shipments(rows), synth.WriteCSV)
	s.secondXLSX = s.file("shipments.xlsx", synth.WriteXLSX, synth.Shipments(rows/5))
	s.deliveries = s.csv("deliveries", synth.Deliveries(rows), synth.WriteCSV)
	s.wide = s.csv("wide", synth.Wide(rows/20), synth.WriteCSV)
	s.letters = s.csv("letters", synth.Letters(rows/20), synth.WriteCSV)
	s.international = s.csv("international", synth.International(rows/2), synth.WriteCSV)
	s.europeanNumbers = s.csv("european", synth.Orders(rows/2), synth.WriteEuropeanCSV)
	s.europeanNumbers.european = true
	s.floats = s.csv("floats", synth.Orders(rows/2), synth.WriteFloatCSV)

	sheets := make([]synth.Table, 50)
	for i := range sheets {
		sheets[i] = synth.Orders(rows / 500)
		sheets[i].Name = fmt.Sprint("Week ", i+1)
	}
	s.xlsx = s.file("orders.xlsx", synth.WriteXLSX, synth.Orders(rows/5))
	s.inline = s.file("inline.xlsx", synth.WriteInlineXLSX, synth.Orders(rows/10))
	s.fiftySheets = s.file("weeks.xlsx", synth.WriteXLSX, sheets...)
	s.xls = s.file("orders.xls", synth.WriteXLS, synth.Orders(min(rows/16, 65_535)))
	s.ods = s.file("orders.ods", synth.WriteODS, synth.Orders(rows/5))
	s.tinyXLSX = s.file("orders.xlsx", synth.WriteXLSX, synth.Orders(100))
	s.styled, s.tinyStyled = s.report("styled.xlsx", synth.Orders(rows/10)), s.report("styled.xlsx", synth.Orders(100))
	s.severalTables = s.report("tables.xlsx", synth.Orders(rows/20), synth.Shipments(rows/20), synth.Holders(rows/20))
	return s
}

func (s *fileSet) report(name string, tables ...synth.Table) *dataFile {
	f := s.file(name, synth.WriteReportXLSX, tables...)
	f.isReport = true
	return f
}

func (s *fileSet) orders(rows int) *dataFile {
	return s.csv("orders", synth.Orders(rows), synth.WriteCSV)
}

func (s *fileSet) csv(name string, t synth.Table, write func(io.Writer, synth.Table) error) *dataFile {
	return s.file(name+".csv", func(w io.Writer, tables ...synth.Table) error { return write(w, tables[0]) }, t)
}

func (s *fileSet) file(name string, write func(io.Writer, ...synth.Table) error, tables ...synth.Table) *dataFile {
	return &dataFile{dir: s.dir, name: name, tables: tables, write: write}
}
