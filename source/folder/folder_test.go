package folder_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/folder"
	"github.com/rowcall/rowcall/tabular/tool"
)

// office is a folder that an agent answers from. Its tests run on a fake clock.
type office struct {
	*testing.T
	dir   string
	files *folder.Folder
	tools tool.Set
}

func inOffice(t *testing.T, test func(o *office)) {
	synctest.Test(t, func(t *testing.T) {
		kb, dir := discovery.New(nil), t.TempDir()
		o := &office{t, dir, tooltest.Must(folder.New(kb, []string{dir}, nil)), tooltest.Must(kb.Tools(nil))}
		defer func() { _ = o.files.Close() }()
		test(o)
	})
}

// save replaces a file in one step, and dates it by the fake clock.
func (o *office) save(name, text string) {
	draft := filepath.Join(o.dir, ".draft")
	err := errors.Join(os.WriteFile(draft, []byte(text), 0o600), os.Chtimes(draft, time.Now(), time.Now()), os.Rename(draft, filepath.Join(o.dir, name)))
	if err != nil {
		o.Error(err)
	}
}

// sum syncs the folder, and asks for the sum of a file's amounts.
func (o *office) sum(name string) string {
	tooltest.Must(o.files.Sync(o.Context()))
	args := `{"source": "` + name + `.csv", "table": "` + name + `", "aggregates": [{"fn": "sum", "column": "Amount"}]}`
	return tooltest.Call(o, o.tools.Get("tables_query"), args)
}

func TestAFileThatIsBeingWrittenHoldsUpNoOther(t *testing.T) {
	const saved = "Item,Amount\nNut,1\n"
	for name, write := range map[string]func(o *office){
		"row by row": func(o *office) {
			for text := saved; len(text) < len(saved)+6*40; <-time.After(100 * time.Millisecond) {
				text += "Pin,1\n"
				o.save("log.csv", text)
			}
		},
		"with a pause in a row": func(o *office) {
			o.save("log.csv", saved+"Pin,4")
			<-time.After(4 * time.Second)
			o.save("log.csv", saved+"Pin,40\n")
		},
	} {
		t.Run(name, func(t *testing.T) {
			inOffice(t, func(o *office) {
				o.save("log.csv", saved)
				o.save("orders.csv", "Item,Amount\nBolt,7\n")
				tooltest.Expect(o, o.sum("log"), "[[1]]")

				written := make(chan struct{})
				go func() { write(o); close(written) }()
				synctest.Wait()
				start := time.Now()
				for range 5 {
					tooltest.Expect(o, o.sum("orders"), "[[7]]", "!out of date")
				}
				if waited := time.Since(start); waited > time.Second {
					o.Errorf("calls on another file waited %v", waited)
				}
				tooltest.Expect(o, o.sum("log"), "[[1]]", "out of date")
				<-written
				tooltest.Expect(o, o.sum("log"), "[[41]]", "!out of date")
			})
		})
	}
}

func TestANewFileIsNotServedHalfWritten(t *testing.T) {
	inOffice(t, func(o *office) {
		o.save("log.csv", "Item,Amount\nNut,1\n")
		time.AfterFunc(100*time.Millisecond, func() { o.save("log.csv", "Item,Amount\nNut,1\nPin,2\n") })
		report := tooltest.Must(o.files.Sync(o.Context()))
		if report.Ready != 0 || len(report.Problems) != 1 || !errors.Is(report.Problems[0], source.ErrChanging) {
			o.Errorf("got %+v", report)
		}
		<-time.After(time.Second)
		tooltest.Expect(o, o.sum("log"), "[[3]]")
	})
}

func TestAStoredFileMayChangeItsFormat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		kb, opts := discovery.New(nil), &folder.Options{Source: source.Options{Store: source.Dir(t.TempDir())}}
		o := &office{T: t, dir: t.TempDir(), tools: tooltest.Must(kb.Tools(nil))}
		restart := func() { o.files = tooltest.Must(folder.New(kb, []string{o.dir}, opts)) }
		check := func(text, want string) {
			o.save("sales.csv", text)
			time.Sleep(time.Minute)
			tooltest.Expect(t, o.sum("sales"), want, "!stale")
		}
		restart()
		check("Item,Amount\nnut,1\n", "[[1]]")
		check("<html><table><tr><th>Item</th><th>Amount</th></tr><tr><td>nut</td><td>2</td></tr></table></html>\n", "[[2]]")
		_ = o.files.Close()
		restart()
		check("Item,Amount\nnut,3\n", "[[3]]")
		_ = o.files.Close()
	})
}

func TestAProblemIsReportedOnce(t *testing.T) {
	inOffice(t, func(o *office) {
		o.save("cut.xlsx", "PK\x03\x04")
		o.save("orders.csv", "Item,Amount\nBolt,7\n")
		first, second := tooltest.Must(o.files.Sync(o.Context())), tooltest.Must(o.files.Sync(o.Context()))
		if first.Ready != 1 || len(first.Problems) != 1 || !errors.Is(first.Problems[0], source.ErrDamaged) || second.Problems != nil {
			o.Errorf("got %+v, and then %+v", first, second)
		}
	})
}

func TestCloseEmptiesTheCollection(t *testing.T) {
	inOffice(t, func(o *office) {
		o.save("orders.csv", "Item,Amount\nBolt,7\n")
		tooltest.Expect(o, o.sum("orders"), "[[7]]")
		_ = o.files.Close()
		tooltest.Expect(o, tooltest.Call(o, o.tools.Get("tables_describe"), `{}`), "!orders")
		if _, err := o.files.Sync(o.Context()); !errors.Is(err, source.ErrClosed) {
			o.Errorf("Sync gave %v", err)
		}
	})
}

func TestNewRefusesBadOptions(t *testing.T) {
	if _, err := folder.New(discovery.New(nil), nil, &folder.Options{Source: source.Options{Encoding: "no such"}}); err == nil {
		t.Error("got no error")
	}
}

func TestAFileThatIsGoneLeavesTheStore(t *testing.T) {
	inOffice(t, func(o *office) {
		store := o.TempDir()
		files := tooltest.Must(folder.New(discovery.New(nil), []string{o.dir}, &folder.Options{Source: source.Options{Store: source.Dir(store)}}))
		defer func() { _ = files.Close() }()
		stored := func() (all string) {
			tooltest.Must(files.Sync(o.Context()))
			for _, file := range tooltest.Must(os.ReadDir(store)) {
				content, _ := os.ReadFile(filepath.Join(store, file.Name()))
				all += string(content)
			}
			return all
		}
		o.save("staff.csv", "Name,Amount\nQuillmere,7\n")
		tooltest.Expect(o, stored(), "Quillmere")
		if err := os.Remove(filepath.Join(o.dir, "staff.csv")); err != nil {
			o.Fatal(err)
		}
		tooltest.Expect(o, stored(), "!Quillmere")
		o.save("staff.csv", "Name,Amount\nTarnwick,7\n")
		tooltest.Expect(o, stored(), "Tarnwick")
	})
}
