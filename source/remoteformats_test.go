package source_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rowcall/rowcall/source"
	st "github.com/rowcall/rowcall/source/sourcetest"
)

// TestEveryFormatFromDriveAndOneDrive gives each file names that lead to
// different MIME types. Only its content may decide how it is read.
func TestEveryFormatFromDriveAndOneDrive(t *testing.T) {
	google, graph := st.NewSheets(), st.NewGraph()
	defer google.Close()
	defer graph.Close()
	for _, path := range []string{
		"reading/ods-named-xlsx.xlsx", "exports/html-table-named-xls.xls", "exports/web-archive-named-xls.xls",
		"exports/xml-spreadsheet-2003-named-xls.xls", "exports/write-protected-default-password.xls",
	} {
		data, err := os.ReadFile(filepath.Join("..", "testdata", path))
		succeed(t, err)
		for _, name := range []string{"export.xls", "export.xlsx", "export.ods", "export.html", "export.xml", "export"} {
			local, err := source.Load(t.Context(), source.Bytes(name, data), nil)
			succeed(t, err)
			for service, from := range map[string]*source.Origin{
				"Drive":    resolved(t, google.PutFile("upload", name, data), google.Connection()),
				"OneDrive": resolved(t, graph.Put("upload", name, data), graph.Connection()),
			} {
				d, err := source.Load(t.Context(), from, nil)
				if err != nil || spellTables(d) != spellTables(local) || d.Tables()[0].Len() == 0 {
					t.Errorf("%s as %s from %s is not read as it is from memory: %v", path, name, service, err)
				}
			}
		}
	}
}
