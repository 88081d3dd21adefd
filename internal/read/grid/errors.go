package grid

import (
	"errors"
	"fmt"
)

// The causes of a failed read. Each reader wraps one in a sentence of its own.
var (
	ErrEmpty       = errors.New("the file is empty")
	ErrDamaged     = errors.New("the file is damaged or was cut off")
	ErrPassword    = errors.New("the workbook is password-protected")
	ErrUnsupported = errors.New("unsupported format")
	ErrLimit       = errors.New("over a limit")
)

// Damaged returns an [ErrDamaged] that names the problem and says what to do about it.
func Damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s; download or save it again", ErrDamaged, fmt.Sprintf(format, args...))
}

// NotAWorkbook returns the [ErrUnsupported] for another kind of document, such as "a Word document".
func NotAWorkbook(kind string) error {
	return fmt.Errorf("%w: the file is %s; copy its table into a spreadsheet and save that as XLSX or CSV", ErrUnsupported, kind)
}
