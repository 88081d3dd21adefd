package main

// The targets for the main CSV's memory, and for growth at ten times the rows.
const (
	keptTarget   = 70e6
	peakTarget   = 236e6
	growthTarget = 12
)

// loadCase is a file and the libraries that load it, of which the first is ours.
type loadCase struct {
	name      string
	file      *dataFile
	libraries []library
	target    target
	// hasMemoryTarget is set where keptTarget and peakTarget apply.
	hasMemoryTarget bool
}

func loadCases(files *fileSet) []loadCase {
	text := func(name string, file *dataFile, times float64) loadCase {
		return loadCase{name: name, file: file, libraries: []library{rowcall, duckDB, polars, encodingCSV}, target: target{times, duckDB}}
	}
	book := func(name string, file *dataFile, times float64, others ...library) loadCase {
		return loadCase{name: name, file: file, libraries: append([]library{rowcall, calamine}, others...), target: target{times, calamine}}
	}
	mainCSV := text("csv", files.main, 3)
	mainCSV.libraries = append(mainCSV.libraries, duckDBWholeColumns)
	mainCSV.hasMemoryTarget = files.main.rows() == fullRows
	return []loadCase{
		mainCSV,
		book("xlsx", files.xlsx, 8, excelizeLib, inflating),
		text("second-csv", files.second, 3),
		book("second-xlsx", files.secondXLSX, 8, inflating),
		text("200-columns", files.wide, 2),
		text("long-quoted-text", files.letters, 2),
		text("not-ascii", files.international, 2),
		text("european-numbers", files.europeanNumbers, 2),
		text("long-floats", files.floats, 2),
		text("100-rows", files.tiny, 2),
		book("inline-strings", files.inline, 2, excelizeLib),
		book("50-sheets", files.fiftySheets, 2, excelizeLib),
		book("styled", files.styled, 2),
		book("several-tables", files.severalTables, 2),
		book("xls", files.xls, 2),
		book("ods", files.ods, 2),
		book("100-row-workbook", files.tinyXLSX, 2, excelizeLib),
		book("100-row-styled", files.tinyStyled, 2),
		{name: "snapshot", file: files.main, libraries: []library{snapshot, rowcallCSV}, target: target{5, rowcallCSV}},
	}
}

// commandCases are the loads that are also timed as whole commands.
func commandCases(files *fileSet) []loadCase {
	text, book := []library{rowcall, duckDBCommand, polars}, []library{rowcall, calamine}
	return []loadCase{
		{name: "csv", file: files.main, libraries: text, target: target{3, duckDBCommand}},
		{name: "xlsx", file: files.xlsx, libraries: book, target: target{8, calamine}},
		{name: "second-csv", file: files.second, libraries: text, target: target{3, duckDBCommand}},
		{name: "second-xlsx", file: files.secondXLSX, libraries: book, target: target{8, calamine}},
		{name: "100-rows", file: files.tiny, libraries: text, target: target{2, duckDBCommand}},
	}
}
