// Package tooltest holds the fixtures that the tests of the tools share.
package tooltest

import (
	"context"
	"regexp"
	"sync/atomic"
	"testing"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Tab is one table of a workbook, written as CSV.
type Tab struct {
	Name, CSV string
	ID        string
	In        string // the tab that holds it, if it is a later block
}

// Book returns a dataset of tabs, with their warnings after those in info.
func Book(t testing.TB, info tabular.Info, tabs ...Tab) *tabular.Dataset {
	t.Helper()
	var tables []*tabular.Table
	for _, tab := range tabs {
		loaded := CSV(t, tab.Name+".csv", tab.CSV)
		table := *opaque.Open(loaded.Tables()[0])
		if table.TabID = tab.ID; tab.In != "" {
			table.Tab = tab.In
		}
		tables = append(tables, opaque.Seal[tabular.Table](&table))
		info.Warnings = append(info.Warnings, loaded.Info().Warnings...)
	}
	return tabular.NewDataset(info, tables...)
}

// CSV loads a file's text.
func CSV(t testing.TB, name, text string) *tabular.Dataset {
	t.Helper()
	return Must(source.Load(t.Context(), source.Bytes(name, []byte(text)), nil))
}

// Must returns v, and panics if setting a test up has failed.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Live is a provider whose version a test can set. With none it is not ready.
type Live struct {
	atomic.Pointer[tabular.Dataset]
}

// NewLive returns a provider that starts with a version, which may be nil.
func NewLive(first *tabular.Dataset) *Live {
	l := new(Live)
	l.Store(first)
	return l
}

// Dataset returns the version that was stored last.
func (l *Live) Dataset(ctx context.Context) (*tabular.Dataset, error) { return l.Load().Dataset(ctx) }

// Failing is a provider that only gives an error.
type Failing struct{ Err error }

// Dataset returns f.Err.
func (f Failing) Dataset(context.Context) (*tabular.Dataset, error) { return nil, f.Err }

// Call returns the text that a tool gives a model, and fails the test on a Go error.
func Call(t testing.TB, called *tool.Tool, args string) string {
	t.Helper()
	result, err := called.Call(t.Context(), []byte(args))
	if err != nil {
		t.Fatalf("%s: %v", args, err)
	}
	return result.Text
}

// Expect checks that text holds each of wants, and none of those that start
// with "!". In a want, "…" stands for any text.
func Expect(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		pattern, wanted := want, want[0] != '!'
		if !wanted {
			pattern = want[1:]
		}
		pattern = "(?s)" + regexp.MustCompile("…").ReplaceAllString(regexp.QuoteMeta(pattern), ".*")
		if regexp.MustCompile(pattern).MatchString(text) != wanted {
			t.Errorf("want %s\nin %.2000s", want, text)
		}
	}
}

type callerKey struct{}

// As returns a context whose caller has this identity.
func As(ctx context.Context, identity ...string) context.Context {
	return context.WithValue(ctx, callerKey{}, identity)
}

// Caller returns the identity that [As] gave, for a view's rule.
func Caller(ctx context.Context) ([]string, error) {
	identity, _ := ctx.Value(callerKey{}).([]string)
	return identity, nil
}
