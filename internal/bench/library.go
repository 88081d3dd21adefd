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
	duckDBCommand      library = "DuckDB's command line"
	polars             library = "Polars"
	calamine           library = "calamine"
	excelizeLib        library = "excelize"
	encodingCSV        library = "encoding/csv"
	inflating          library = "inflating alone"
)

// isOurs reports whether a library is rowcall in one of its roles.
func (l library) isOurs() bool { return l == rowcall || l == snapshot || l == rowcallCSV }

func (l library) isPython() bool { return l == polars || l == calamine }

// isTyped reports whether a library makes typed columns.
func (l library) isTyped() bool {
	return l.isOurs() || l.isPython() || l == duckDB || l == duckDBWholeColumns
}
