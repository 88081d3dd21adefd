package rowcall_test

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A Go block in the docs is one of three things:
//
//   - a whole file;
//   - an excerpt of a file under examples/, which is compiled there;
//   - statements for a func(ctx context.Context) error, which may use the
//     variables of earlier statements on the page, and need no imports.
func TestGoInTheDocsCompiles(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	top, _ := filepath.Glob("*.md")
	docs := newCompiler(t)
	for _, page := range append(top, pages...) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Error(err)
		}
		docs.addPage(page, string(text))
	}
	for _, err := range docs.compile(t) {
		t.Error(err)
	}
}

func TestBrokenGoInTheDocsIsFound(t *testing.T) {
	docs := newCompiler(t)
	docs.addPage("good.md", "```go\nq := query.Query{}\n```\n\n  ```go\n  q := q.Table\n  ```\n")
	docs.addPage("name.md", "Text.\n```go\nq := query.Query{}\n```\n```go\nfmt.Println(q.Tabel)\n```\n")
	docs.addPage("file.md", "```go\n// A comment.\npackage main\n\nimport \"os\"\n```\n")
	docs.addPage("syntax.md", "```go\nif {\n```\n")
	got := fmt.Sprint(docs.compile(t))
	for place, want := range map[string]bool{"good.md": false, "name.md:6": true, "file.md:5": true, "syntax.md:2": true} {
		if strings.Contains(got, place) != want {
			t.Errorf("want an error at %s: %v; got %s", place, want, got)
		}
	}
}

var (
	goBlock       = regexp.MustCompile("(?ms)^[ \t]*```go[ \t\r]*\n(.*?)^[ \t]*```")
	packageClause = regexp.MustCompile(`(?m)^\s*package \w+`)
	qualifier     = regexp.MustCompile(`\b([a-z]\w*)\.[A-Z]`)
)

// compiler type-checks the docs against the packages as they are built.
type compiler struct {
	paths    map[string]string // of the packages that need no import, by name
	examples string            // all of their code, squeezed

	positions *token.FileSet
	files     []docFile
	errs      []error
}

type docFile struct {
	*ast.File
	whole bool
}

func newCompiler(t *testing.T) *compiler {
	c := &compiler{paths: map[string]string{}, positions: token.NewFileSet()}
	for _, line := range goList(t, "-e", "-f", "{{.Name}}\t{{.ImportPath}}", "std", "./...",
		"golang.org/x/oauth2", "golang.org/x/oauth2/google", mcpSDK+"/go-sdk/mcp", mcpSDK+"/go-sdk/auth",
		"github.com/apache/arrow-go/v18/arrow", "github.com/apache/arrow-go/v18/arrow/array", "github.com/apache/arrow-go/v18/arrow/memory") {
		name, path := line[0], line[1]
		public := !strings.Contains(path, "internal") && !strings.HasPrefix(path, "vendor/")
		if known := c.paths[name]; public && (known == "" || len(path) < len(known)) {
			c.paths[name] = path
		}
	}
	err := filepath.WalkDir("examples", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		code, err := os.ReadFile(path)
		c.examples += squeeze(string(code))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func squeeze(code string) string { return strings.Join(strings.Fields(code), " ") }

func (c *compiler) addPage(page, text string) {
	var blocks []string
	for _, at := range goBlock.FindAllStringSubmatchIndex(text, -1) {
		code := text[at[2]:at[3]]
		placed := fmt.Sprintf("//line %s:%d:1\n%s", page, 1+strings.Count(text[:at[2]], "\n"), code)
		switch {
		case packageClause.MatchString(code):
			c.parse(placed, true)
		case strings.Count(code, "\n") > 2 && strings.Contains(c.examples, squeeze(code)):
		default:
			blocks = append(blocks, placed)
		}
	}
	// Each block is a scope inside the last, so it may declare a name again.
	body := "func _(ctx context.Context) error {\n" + strings.Join(blocks, "\n{\n") + strings.Repeat("}", max(len(blocks)-1, 0)) + "\nreturn nil\n}\n"
	head := "package page\n"
	for _, match := range qualifier.FindAllStringSubmatch(body, -1) {
		line := fmt.Sprintf("import %q\n", c.paths[match[1]])
		if c.paths[match[1]] != "" && !strings.Contains(head, line) {
			head += line
		}
	}
	c.parse(head+body, false)
}

func (c *compiler) parse(code string, whole bool) {
	file, err := parser.ParseFile(c.positions, "", code, parser.SkipObjectResolution)
	if err != nil {
		c.errs = append(c.errs, err)
		return
	}
	c.files = append(c.files, docFile{file, whole})
}

func (c *compiler) compile(t *testing.T) []error {
	args := []string{"-e", "-export", "-f", "{{.ImportPath}}\t{{.Export}}"}
	for _, file := range c.files {
		for _, spec := range file.Imports {
			if path := strings.Trim(spec.Path.Value, `"`); !slices.Contains(args, path) {
				args = append(args, path)
			}
		}
	}
	built := map[string]string{}
	for _, line := range goList(t, args...) {
		built[line[0]] = line[1]
	}
	packages := importer.ForCompiler(c.positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(built[path]) })
	for _, file := range c.files {
		config := types.Config{Importer: packages, Error: func(err error) {
			// Statements may leave the use of a variable to the reader.
			if file.whole || !strings.Contains(err.Error(), "and not used") {
				c.errs = append(c.errs, err)
			}
		}}
		_, _ = config.Check("page", c.positions, []*ast.File{file.File}, nil) // Error gets them all
	}
	return c.errs
}
