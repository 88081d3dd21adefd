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
	"testing/synctest"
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
	const rows = 150_000
	text := func(rows int) []byte {
		text := []byte("Name,Amount\n")
		for i := range rows {
			text = fmt.Appendf(text, "item %d,%d.50\n", i, i)
		}
		return text
	}
	for name, rowsAfter := range map[string]int{"nearly emptied": 2, "cut short": rows / 2, "grown": rows + 1, "deleted": -1} {
		before, after := text(rows), text(rowsAfter)
		for _, share := range []float64{0, 0.8} {
			synctest.Test(t, func(t *testing.T) {
				path := filepath.Join(t.TempDir(), "t.csv")
				check(t, os.WriteFile(path, before, 0o600))
				change := sync.OnceValue(func() error {
					if rowsAfter < 0 {
						return os.Remove(path)
					}
					return os.WriteFile(path, after, 0o600)
				})
				d, err := source.Load(t.Context(), source.File(path), &source.Options{Progress: func(done float64) {
					if done > share {
						_ = change()
					}
				}})
				check(t, errors.Join(err, change()))
				want := rowsAfter
				if rowsAfter < 0 || runtime.GOOS != "linux" { // elsewhere, the file has been copied by then
					want = rows
				}
				table := d.Tables()[0]
				if got := fmt.Sprint(table.Len(), table.Row(table.Len()-1)); got != fmt.Sprintf("%d [item %d %[2]d.5]", want, want-1) {
					t.Errorf("%s at %v: the rows and the last are %s, want %d rows", name, share, got, want)
				}
			})
		}
	}
}
