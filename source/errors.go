package source

import (
	"errors"
	"io/fs"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/table/snapshot"
)

// The causes of a failed load, for [errors.Is]. The error's text names the
// file, the cause and what to do about it.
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
	// ErrLimit means that the file exceeds one of the [Limits].
	ErrLimit = grid.ErrLimit
)

// The errors of a [Source], for use with [errors.Is].
var (
	// ErrFormatChanged means that a file has another format than the one that it would replace.
	ErrFormatChanged = errors.New("a file can be replaced only by one of its format")
	// ErrRejected means that Options.Check refused a new version.
	ErrRejected = errors.New("the new version was rejected")
	// ErrSuperseded means that a later replacement finished first, and was kept.
	ErrSuperseded = errors.New("source: a later replacement has taken this one's place")
	// ErrNotSaved means that the new tables are being served, but that the store does not have them yet.
	ErrNotSaved = errors.New("the new version could not be saved")
	// ErrSnapshot means that what the store holds is damaged, of a later format,
	// or was made from another origin or with other read options.
	ErrSnapshot = snapshot.ErrUnreadable
	// ErrClosed means that the source is closed, and cannot be updated.
	ErrClosed = errors.New("source: the source is closed")
	// ErrDeleted means that this source, or another with its store and key, was
	// deleted. It wraps [fs.ErrNotExist].
	ErrDeleted = origin.Errorf(fs.ErrNotExist, "source: the source was deleted")
)
