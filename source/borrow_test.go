package source_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// loadBorrowed loads a file's bytes, and checks that the load neither changes them nor
// keeps a part of them. A large file is read through a mapping that ends with the load.
func loadBorrowed(t *testing.T, name string, data []byte, opts *source.Options) (*tabular.Dataset, error) {
	t.Helper()
	before := bytes.Clone(data)
	d, err := source.Load(t.Context(), source.Bytes(name, data), opts)
	if !bytes.Equal(data, before) {
		t.Error("the load wrote to its input")
	}
	kept := []any{err}
	if err == nil {
		kept = append(kept, d.Info())
		for _, table := range d.Tables() {
			kept = append(kept, opaque.Open(table))
		}
	}
	start := uintptr(unsafe.Pointer(unsafe.SliceData(data)))
	eachAddress(reflect.ValueOf(kept), "", map[uintptr]bool{}, func(path string, address uintptr) {
		if address-start < uintptr(len(data)) {
			t.Errorf("%s points into the input, at %.20q", path, data[address-start:])
		}
	})
	return d, err
}

// eachAddress visits the memory of every string and slice that v reaches.
func eachAddress(v reflect.Value, path string, seen map[uintptr]bool, visit func(path string, address uintptr)) {
	switch v.Kind() {
	case reflect.String:
		visit(path, uintptr(unsafe.Pointer(unsafe.StringData(v.String()))))
	case reflect.Pointer:
		if !seen[v.Pointer()] {
			seen[v.Pointer()] = true
			eachAddress(v.Elem(), path, seen, visit)
		}
	case reflect.Interface:
		eachAddress(v.Elem(), path, seen, visit)
	case reflect.Struct:
		for i := range v.NumField() {
			eachAddress(v.Field(i), path+"."+v.Type().Field(i).Name, seen, visit)
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			eachAddress(key, path, seen, visit)
			eachAddress(value, path, seen, visit)
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			visit(path, v.Pointer())
		}
		for i := 0; i < v.Len() && v.Type().Elem().Kind() > reflect.Complex128; i++ {
			eachAddress(v.Index(i), path, seen, visit)
		}
	default:
	}
}

func TestNoSampleIsKeptInMemory(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/*/*.expect.json")
	for _, path := range paths {
		path = strings.TrimSuffix(path, ".expect.json")
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			check(t, err)
			_, _ = loadBorrowed(t, filepath.Base(path), data, nil) // some are to be refused
		})
	}
}

func TestLargeFileThatChangesDuringItsLoad(t *testing.T) {
	const rows = 200_000
	var text bytes.Buffer
	text.WriteString("Name,Amount\n")
	for i := range rows {
		fmt.Fprintf(&text, "item %d,%d.50\n", i, i)
	}
	for name, c := range map[string]struct {
		change  func(path string) error
		mayFail bool
	}{
		"emptied":   {func(path string) error { return os.Truncate(path, 0) }, true},
		"cut short": {func(path string) error { return os.Truncate(path, 1<<20) }, true},
		"rewritten": {func(path string) error { return os.WriteFile(path, bytes.Repeat([]byte("\"\xff,"), text.Len()), 0o600) }, true},
		"deleted":   {os.Remove, false},
	} {
		for _, share := range []float64{0, 0.5, 0.8} {
			path := filepath.Join(t.TempDir(), "t.csv")
			check(t, os.WriteFile(path, text.Bytes(), 0o600))
			change := sync.OnceValue(func() error { return c.change(path) })
			d, err := source.Load(t.Context(), source.File(path), &source.Options{Progress: func(done float64) {
				if done > share {
					_ = change()
				}
			}})
			check(t, change())
			if c.mayFail && runtime.GOOS == "linux" { // elsewhere, the file has been copied by then
				if !errors.Is(err, source.ErrChanging) {
					t.Errorf("%s at %v: error %v, want ErrChanging", name, share, err)
				}
				continue
			}
			check(t, err)
			if table := d.Tables()[0]; table.Len() != rows || fmt.Sprint(table.Columns()[0].Name(), table.Row(rows-1)) != "Name[item 199999 199999.5]" {
				t.Errorf("%s at %v: %d rows that end with %v", name, share, table.Len(), table.Row(table.Len()-1))
			}
		}
	}
}
