package source_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/source"
)

const password = "sésame"

func withPassword(password string, err error) *source.Options {
	return &source.Options{Password: func(context.Context) (string, error) { return password, err }}
}

func TestEncryptedWorkbooks(t *testing.T) {
	const want = "Grade|Price:number\n= Fine|12.5 / Coarse|8\n"
	for _, name := range []string{"agile.xlsx", "standard.xlsx", "rc4.xls", "rc4-cryptoapi.xls", "rc4-cryptoapi-40-bit.xls"} {
		file := source.File("testdata/encrypted/" + name)
		d, err := source.Load(t.Context(), file, withPassword(password, nil))
		check(t, err)
		if got := render(d); got != want || "."+d.Info().Format != filepath.Ext(name) {
			t.Errorf("%s read as %s: %s", name, d.Info().Format, got)
		}
		for says, opts := range map[string]*source.Options{
			"Options.Password": nil, "is wrong": withPassword(password+"!", nil), fs.ErrPermission.Error(): withPassword("", fs.ErrPermission),
		} {
			_, err := source.Load(t.Context(), file, opts)
			if !errors.Is(err, source.ErrPassword) || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), password) {
				t.Errorf("%s: error %v, want one that says %q", name, err, says)
			}
		}
	}
	d, err := source.Load(t.Context(), source.File("testdata/encrypted/default-password.xlsx"), withPassword("", errors.New("it was asked for")))
	if check(t, err); render(d) != want {
		t.Errorf("with the default password: %s", render(d))
	}
}

func TestAPasswordIsNeverStoredOrPrinted(t *testing.T) {
	data, err := os.ReadFile("testdata/encrypted/rc4.xls")
	check(t, err)
	dir, opts := t.TempDir(), withPassword(password, nil)
	opts.Store, opts.Key = source.Dir(dir), "prices"
	s, err := source.Open(t.Context(), source.Bytes("prices.xls", data), opts)
	check(t, err)
	check(t, s.Close())

	var out bytes.Buffer
	fmt.Fprintf(&out, "%v %+v %#v", opts, *opts, *opts)
	check(t, json.NewEncoder(&out).Encode(opts))
	slog.New(slog.NewTextHandler(&out, nil)).Info("", "options", opts)
	printed := out.Len()
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, err = os.ReadFile(path)
			out.Write(data)
		}
		return err
	}))
	if out.Len() == printed || strings.Contains(out.String(), password) {
		t.Errorf("the store has %d bytes, and the password is at %d", out.Len()-printed, strings.Index(out.String(), password))
	}
}
