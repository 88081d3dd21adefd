package recipe_test

import (
	"context"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query/recipe"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/catalog"
	"github.com/rowcall/rowcall/tabular"
)

// An upload is one way in which a host keeps an uploaded file.
type upload interface {
	tabular.Provider
	Replace(context.Context, *source.Origin) error
	Delete(context.Context) error
	add(context.Context, *source.Origin) error
}

// reopened opens a new source each time that a file is added.
type reopened struct {
	*source.Source
	opts source.Options
}

func (r *reopened) add(ctx context.Context, from *source.Origin) (err error) {
	r.Source, err = source.Open(ctx, from, &r.opts)
	return err
}

// replicated answers from a replica, which looks at the store only when it is asked.
type replicated struct {
	reopened
	replica *source.Source
}

func (r *replicated) Dataset(ctx context.Context) (_ *tabular.Dataset, err error) {
	if r.replica == nil {
		r.replica, err = source.Open(ctx, source.Stored(), &r.opts)
	} else {
		err = r.replica.Refresh(ctx)
	}
	if err != nil {
		return nil, err
	}
	return r.replica.Dataset(ctx)
}

type cataloged struct{ *catalog.Entry }

func (c cataloged) add(ctx context.Context, from *source.Origin) error { return c.Add(ctx, from, nil) }

func TestTheRowsOfADeletedSourceNeverAnswer(t *testing.T) {
	stored := func() source.Options { return source.Options{Key: "pay", Store: source.Dir(t.TempDir())} }
	sources := tooltest.Must(catalog.Open(source.Dir(t.TempDir()), nil))
	defer func() { _ = sources.Close() }()
	file := func(text string) *source.Origin { return source.Bytes("pay.csv", []byte(text)) }
	for name, a := range map[string]upload{
		"no store": &reopened{}, "a store": &reopened{opts: stored()}, "a replica": &replicated{reopened: reopened{opts: stored()}},
		"a catalog": cataloged{sources.Tenant("acme").Entry("pay")},
	} {
		t.Run(name, func(t *testing.T) {
			ctx := t.Context()
			const keep = `{"keep": ["Cost"]}`
			direct, nested := prepare(keep, inputs{"a": a}), prepare(keep, inputs{"a": prepare(`{"rename": {"ID": "Code"}}`, inputs{"a": a})})
			check := func(err error, wants ...string) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
				for _, made := range []*recipe.Prepared{direct, nested} {
					tooltest.Expect(t, ask(ctx, made, `{}`), wants...)
				}
			}
			check(a.add(ctx, file("ID,Cost\nx,777")), "777")
			check(a.Replace(ctx, file("ID,Price\nx,1")), "777", "stale")
			check(a.Replace(ctx, file("ID,Price\nx,2")), "777", "stale")
			if err := a.Delete(ctx); err != nil {
				t.Fatal(err)
			}
			check(a.add(ctx, file("ID,Price\nx,2")), "not_ready", "!777")
			check(a.Replace(ctx, file("ID,Cost\nx,5")), "[[5]]", "!stale")
		})
	}
}
