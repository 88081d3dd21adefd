package main

// library names what is timed.
type library string

const (
	rowcall    library = "rowcall"
	snapshot   library = "snapshot"    // rowcall, reopening what it stored
	rowcallCSV library = "loading CSV" // rowcall, as the snapshot's rival
	duckDB     library = "DuckDB"
	// duckDBWholeColumns takes its types from every row, as rowcall does. That is not its default.
	duckDBWholeColumns library = "DuckDB typing whole columns"
	polars             library = "Polars"
	calamine           library = "calamine"
	excelizeLib        library = "excelize"
	splitting          library = "encoding/csv"
	inflating          library = "inflating alone"
)

func (l library) isOurs() bool { return l == rowcall || l == snapshot || l == rowcallCSV }

func (l library) isPython() bool { return l == polars || l == calamine }

// isTyped reports whether a library makes typed columns.
func (l library) isTyped() bool {
	return l.isOurs() || l.isPython() || l == duckDB || l == duckDBWholeColumns
}

// target says how many times as fast as a peer rowcall means to be.
type target struct {
	times float64
	peer  library
}

// fasterPeer, in a target, is the faster of DuckDB and Polars.
const fasterPeer library = "the faster peer"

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

func loadCases(files *catalog) []loadCase {
	text := func(name string, file *dataFile, times float64) loadCase {
		return loadCase{name: name, file: file, libraries: []library{rowcall, duckDB, polars, splitting}, target: target{times, duckDB}}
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
		text("100-rows", files.tiny, 2),
		book("inline-strings", files.inline, 2, excelizeLib),
		book("50-sheets", files.fiftySheets, 2, excelizeLib),
		book("xls", files.xls, 2),
		book("ods", files.ods, 2),
		book("100-row-workbook", files.tinyXLSX, 2, excelizeLib),
		{name: "snapshot", file: files.main, libraries: []library{snapshot, rowcallCSV}, target: target{5, rowcallCSV}},
	}
}
