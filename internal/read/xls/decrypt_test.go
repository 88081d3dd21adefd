package xls_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rowcall/rowcall/internal/read/xls"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

func FuzzDecrypt(f *testing.F) {
	paths, _ := filepath.Glob("../../../source/testdata/encrypted/*.xls*")
	if len(paths) == 0 {
		f.Fatal("no samples")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second) // a file may ask for ten million rounds of hashing
		defer cancel()
		plain, err := xls.Decrypt(ctx, data, func() (string, error) { return "sésame", nil })
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			gridtest.Outcome(t, nil, err)
			return
		}
		book, err := xls.Read(t.Context(), plain, gridtest.SmallMeter())
		gridtest.Outcome(t, book, err)
	})
}
