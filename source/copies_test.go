package source_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rowcall/rowcall/source"
)

func TestCopiesOfASharedStringAreLimited(t *testing.T) {
	long := strings.Repeat("x", 1000)
	for _, tc := range []struct {
		name                  string
		sheets, columns, rows int
		want                  error
	}{
		{"down a column", 1, 1, 50, nil},
		{"as many copies as the limit", 2, 2, 3, nil},
		{"across columns", 1, 5, 2, source.ErrLimit},
		{"across sheets", 5, 1, 2, source.ErrLimit},
	} {
		book := excelize.NewFile()
		for s := range tc.sheets {
			sheet := fmt.Sprint("Sheet", s+1)
			_, err := book.NewSheet(sheet)
			succeed(t, err)
			for row := range 1 + tc.rows {
				cells := []any{"Number"}
				if row > 0 {
					cells[0] = row
				}
				for column := range tc.columns {
					if cells = append(cells, long); row == 0 {
						cells[1+column] = fmt.Sprint("Note ", string(rune('A'+column)))
					}
				}
				succeed(t, book.SetSheetRow(sheet, fmt.Sprint("A", row+1), &cells))
			}
		}
		var file bytes.Buffer
		succeed(t, book.Write(&file))
		_, err := source.Load(t.Context(), source.Bytes("notes.xlsx", file.Bytes()), &source.Options{Limits: source.Limits{CopiedTextBytes: 3000}})
		if !errors.Is(err, tc.want) || err != nil && !strings.Contains(err.Error(), "Limits.CopiedTextBytes") {
			t.Errorf("%s: got %v, want %v", tc.name, err, tc.want)
		}
	}
}
