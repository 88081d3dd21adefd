package rowcall_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	// With these, go test fetches all that goList needs before it goes offline.
	_ "github.com/rowcall/rowcall/discovery"
	_ "github.com/rowcall/rowcall/lookup"
	_ "github.com/rowcall/rowcall/source/sourcetest"
	_ "github.com/rowcall/rowcall/tabular/tool/mcptool"
)

const (
	module       = "github.com/rowcall/rowcall"
	googleClient = "google.golang.org cloud.google.com"
	mcpSDK       = "github.com/modelcontextprotocol"
	readers      = "internal/read/csv internal/read/xls internal/read/xlsx internal/read/ods internal/read/xmlss internal/read/webpage"
	reading      = readers + " internal/read/grid internal/shape/layout internal/shape/infer github.com/xuri/excelize"
	tools        = "query lookup discovery"
)

// goList runs go list without the network, and returns the tab-separated fields of each line.
func goList(t *testing.T, args ...string) (lines [][]string) {
	t.Helper()
	var complaint strings.Builder
	list := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	list.Env, list.Stderr = append(os.Environ(), "GOPROXY=off"), &complaint
	out, err := list.Output()
	if err != nil {
		t.Fatalf("go list %q: %v\n%s", args, err, &complaint)
	}
	for line := range strings.Lines(string(out)) {
		lines = append(lines, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return lines
}

// graph maps each of the module's packages to a list that go list has of it,
// such as its Imports. Paths inside the module are relative to it.
func graph(t *testing.T, field string) map[string][]string {
	arrows := map[string][]string{}
	for _, paths := range goList(t, "-e", "-f", "{{.ImportPath}}{{range ."+field+"}}\t{{.}}{{end}}", "./...") {
		paths = slices.DeleteFunc(paths, func(path string) bool { return strings.HasPrefix(path, "internal/") }) // Go's own
		for i, path := range paths {
			paths[i] = strings.TrimPrefix(path, module+"/")
		}
		arrows[paths[0]] = paths[1:]
	}
	return arrows
}

// under reports whether a package is in one of the trees, which spaces separate.
func under(path, trees string) bool {
	return slices.ContainsFunc(strings.Fields(trees), func(tree string) bool { return strings.HasPrefix(path+"/", tree+"/") })
}

func TestWhatAPackageNeverLinks(t *testing.T) {
	deps := graph(t, "Deps")
	for _, rule := range []struct{ packages, never string }{
		{"source " + tools, googleClient + " " + mcpSDK},
		{"source/onedrive tabular/tool/mcptool", googleClient},
		{"source/gsheets source/onedrive", mcpSDK},
		{"tabular tabular/tool tabular/tool/mcptool " + tools, "source " + reading},

		// Data flows one way: origin, reader, grid, layout, infer, table, query, tool.
		{"source tabular tabular/tool tabular/tool/mcptool", tools},
		{"source tabular", "tabular/tool"},
		{"query", "lookup discovery"},
		{"query/recipe", "lookup discovery source " + reading},
		{"internal/table/combine internal/search/rank", "tabular internal/engine internal/tools " + reading},
		{"internal/read/grid", reading + " tabular"},
		{readers, "internal/shape/layout internal/shape/infer tabular"},
		{"internal/shape/layout", readers + " internal/shape/infer"},
		{"internal/shape/infer", readers},
		{"internal/scalar", "internal tabular"},
	} {
		for _, from := range strings.Fields(rule.packages) {
			if len(deps[from]) == 0 {
				t.Errorf("there is no package %s", from)
			}
			for _, dep := range deps[from] {
				if under(dep, rule.never) {
					t.Errorf("%s links %s", from, dep)
				}
			}
		}
	}
}

func TestWhoMayImport(t *testing.T) {
	imports := graph(t, "Imports")
	for imported, importers := range map[string]string{
		googleClient: "source/gsheets",
		mcpSDK:       "tabular/tool/mcptool examples",
		"source":     "source examples internal/testkit/tooltest internal/testkit/replicatest",
		tools:        tools + " examples internal/testkit/tooltest source/catalog",
		"internal":   "internal source tabular " + tools, // so examples show the public API
	} {
		for from, paths := range imports {
			for _, path := range paths {
				if under(path, imported) && !under(from, importers) {
					t.Errorf("%s imports %s", from, path)
				}
			}
		}
	}
}

// The arrows between the folders of internal/, as docs/architecture.md draws them.
func TestArrowsBetweenInternalFolders(t *testing.T) {
	const helpers = "opaque parallel scalar suggest"
	arrows := map[string]string{
		"fetch": "read table", "read": "", "shape": "read table", "table": "",
		"engine": "table tools/lenient", "tools": "table engine", "search": "table", "testkit": "read table",
		"opaque": "", "parallel": "", "scalar": "", "suggest": "",
	}
	folder := func(path string) string {
		if !under(path, "internal") {
			return ""
		}
		return strings.Split(path, "/")[1]
	}
	for from, paths := range graph(t, "Imports") {
		if folder(from) == "" {
			continue
		}
		allowed, drawn := arrows[folder(from)]
		if !drawn {
			t.Errorf("%s is in no folder that the architecture has", from)
		}
		for _, path := range paths {
			if to := folder(path); to != "" && to != folder(from) && !under(strings.TrimPrefix(path, "internal/"), allowed+" "+helpers) {
				t.Errorf("%s imports %s", from, path)
			}
		}
	}
}
