package source_test

import (
	"errors"
	"testing"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/sourcetest"
	"github.com/rowcall/rowcall/tabular"
)

func TestWithdrawnLinkStopsAnswering(t *testing.T) {
	google, graph := sourcetest.NewSheets(), sourcetest.NewGraph()
	defer google.Close()
	defer graph.Close()
	onDrive := func() *source.Origin {
		google.Heal()
		return resolved(t, google.PutFile("payroll", "Stock.csv", []byte(stock(1))), google.Connection())
	}
	onOneDrive := func() *source.Origin {
		graph.Heal()
		return resolved(t, graph.Put("payroll", "Stock.csv", []byte(stock(1))), graph.Connection())
	}
	for name, c := range map[string]struct {
		share    func() *source.Origin
		withdraw func()
	}{
		"trashed":              {onDrive, func() { google.Trash("payroll") }},
		"unshared on Drive":    {onDrive, func() { google.Fail(sourcetest.NotShared, sourcetest.Always) }},
		"unshared on OneDrive": {onOneDrive, func() { graph.Fail(sourcetest.NotShared, sourcetest.Always) }},
	} {
		type plain struct{ source.Store }
		for _, store := range []source.Store{nil, source.Dir(t.TempDir()), plain{source.Dir(t.TempDir())}} {
			from, opts := c.share(), &source.Options{Store: store, Key: "payroll"}
			sources := []*source.Source{openSource(t, from, opts)}
			if store != nil {
				sources = append(sources, openSource(t, source.Stored(), opts))
			}
			c.withdraw()
			for _, s := range sources {
				if err := s.Refresh(t.Context()); !errors.Is(err, source.ErrWithdrawn) {
					t.Errorf("%s: the refresh gave %v", name, err)
				}
				if d, err := s.Dataset(t.Context()); !errors.Is(err, tabular.ErrNotReady) {
					t.Errorf("%s: it serves %v, %v", name, d, err)
				}
			}
			if _, err := source.Open(t.Context(), from, opts); !errors.Is(err, source.ErrWithdrawn) {
				t.Errorf("%s: a restart gave %v", name, err)
			}
			c.share()
			for _, s := range sources {
				succeed(t, s.Refresh(t.Context()))
				serves(t, s, 2, false, 1)
			}
		}
	}

	s := openSource(t, onDrive(), nil)
	google.Fail(sourcetest.TokenExpired, sourcetest.Always)
	if err := s.Refresh(t.Context()); !errors.Is(err, source.ErrDenied) {
		t.Errorf("an expired token gave %v", err)
	}
	serves(t, s, 1, true, 1)
}
