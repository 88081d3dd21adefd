package source

import "github.com/rowcall/rowcall/internal/read/grid"

// The causes of a failed load, for [errors.Is]. The error's text names the
// file, the cause and the way out.
var (
	// ErrEmpty means that the file has no bytes, or that none of its visible
	// sheets has a cell.
	ErrEmpty = grid.ErrEmpty
	// ErrDamaged means that the file was cut off or is malformed.
	ErrDamaged = grid.ErrDamaged
	// ErrPassword means that the workbook needs a password to open, and that
	// Options.Password gave none or a wrong one.
	ErrPassword = grid.ErrPassword
	// ErrUnsupported means that the file is of another format, such as PDF
	// or XLSB, or is a web page with no table of data.
	ErrUnsupported = grid.ErrUnsupported
	// ErrLimit means that the file passes one of the [Limits].
	ErrLimit = grid.ErrLimit
)
