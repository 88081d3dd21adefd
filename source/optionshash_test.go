package source

import (
	"reflect"
	"slices"
	"testing"

	"github.com/rowcall/rowcall/tabular"
)

func everyReadOption() *Options {
	columns := func() map[string]ColumnOptions {
		return map[string]ColumnOptions{"Due": {Locale: "fr", Type: new(tabular.Date), CaseSensitive: new(false)}}
	}
	return &Options{
		Locale: "de", Encoding: "big5", Dialect: Dialect{Separator: ';', Quote: '\'', Escape: '\\'},
		HeaderRow: 2, AllText: true, KeepHiddenColumns: true, Columns: columns(),
		Tables: map[string]TableOptions{"Orders": {Locale: "en-GB", HeaderRow: NoHeader, KeepAllRows: true, Columns: columns()}},
	}
}

// TestOptionsHashNeverChanges guards stored uploads, which another hash would lock out.
func TestOptionsHashNeverChanges(t *testing.T) {
	if got := everyReadOption().readingHash(); got != "08f25e06d0f455e7b529325834fee075" {
		t.Errorf("the hash is %s", got)
	}
}

// TestEveryReadOptionIsHashed sets each field in turn, so that a new one cannot be forgotten.
func TestEveryReadOptionIsHashed(t *testing.T) {
	apart := []string{"Description", "Aliases", "Limits", "Progress", "Password", "Check", "Approved", "Key", "MaxAge", "MaxWait", "Store"}
	var variants func(path string, of reflect.Type) map[string]reflect.Value
	variants = func(path string, of reflect.Type) map[string]reflect.Value {
		all := map[string]reflect.Value{}
		switch of.Kind() {
		case reflect.Struct:
			for field := range of.Fields() {
				if slices.Contains(apart, field.Name) {
					continue
				}
				for name, inner := range variants(path+"."+field.Name, field.Type) {
					all[name] = reflect.New(of).Elem()
					all[name].FieldByIndex(field.Index).Set(inner)
				}
			}
		case reflect.Map:
			for name, inner := range variants(path, of.Elem()) {
				all[name] = reflect.MakeMap(of)
				all[name].SetMapIndex(reflect.ValueOf("a"), inner)
			}
		case reflect.Pointer:
			all[path] = reflect.New(of.Elem())
		case reflect.Bool:
			all[path] = reflect.ValueOf(true)
		default:
			all[path] = reflect.ValueOf('a').Convert(of)
		}
		return all
	}
	seen := map[string]string{new(Options).readingHash(): "no options"}
	for name, variant := range variants("Options", reflect.TypeFor[Options]()) {
		opts, _ := reflect.TypeAssert[Options](variant)
		if other, ok := seen[opts.readingHash()]; ok {
			t.Errorf("%s has the hash of %s", name, other)
		}
		seen[opts.readingHash()] = name
	}
}
