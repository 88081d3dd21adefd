package source_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/sourcetest"
	"github.com/rowcall/rowcall/tabular"
)

func TestStoredLinkIsNotServedToAnotherConnection(t *testing.T) {
	granted, denied := sourcetest.NewSheets(), sourcetest.NewSheets()
	defer granted.Close()
	defer denied.Close()
	link, store := granted.PutFile("payroll", "Stock.csv", []byte(stock(1))), source.Dir(t.TempDir())
	denied.PutFile("payroll", "Stock.csv", nil)
	start := func(opts *source.Options) *source.Source {
		s, err := source.Start(t.Context(), resolved(t, link, denied.Connection()), opts)
		succeed(t, err)
		t.Cleanup(func() { _ = s.Close() })
		return s
	}
	hasNothing := func(s *source.Source) {
		t.Helper()
		if d, err := s.Dataset(t.Context()); !errors.Is(err, tabular.ErrNotReady) {
			t.Errorf("it serves %v, %v", d, err)
		}
	}

	keyless := &source.Options{Store: store}
	owner := openSource(t, resolved(t, link, granted.Connection()), keyless)
	for _, fault := range []sourcetest.Fault{sourcetest.NotShared, sourcetest.Unavailable} {
		denied.Fail(fault, sourcetest.Always)
		s := start(keyless)
		if s.Wait(t.Context()) == nil || s.Refresh(t.Context()) == nil {
			t.Errorf("%s: the link was read", fault)
		}
		hasNothing(s)
		if err := s.Delete(t.Context()); !errors.Is(err, source.ErrDenied) {
			t.Errorf("deleting another's version gave %v", err)
		}
		denied.Heal()
	}
	succeed(t, owner.Refresh(t.Context()))
	serves(t, openSource(t, resolved(t, link, granted.Connection()), keyless), 1, false, 1)

	// A key says that it is the same source, until the service says otherwise.
	keyed := &source.Options{Store: store, Key: "payroll"}
	openSource(t, resolved(t, link, granted.Connection()), keyed)
	denied.Fail(sourcetest.NotShared, sourcetest.Always)
	s := start(keyed)
	if err := s.Refresh(t.Context()); !errors.Is(err, source.ErrDenied) {
		t.Errorf("got %v", err)
	}
	hasNothing(s)
}

func TestFunc(t *testing.T) {
	count, downloads := 1, 0
	from := source.Func("https://files.example/Stock.csv?token=secret", func(_ context.Context, lastTag string) (io.ReadCloser, string, error) {
		switch tag := fmt.Sprint(count); {
		case count < 0:
			return nil, "", source.ErrUnavailable
		case tag == lastTag:
			return nil, "", source.ErrUnchanged
		default:
			downloads++
			return io.NopCloser(strings.NewReader(stock(count))), tag, nil
		}
	})
	opts := &source.Options{Store: source.Dir(t.TempDir()), Key: "stock"}
	s := openSource(t, from, opts)
	succeed(t, s.Refresh(t.Context()))
	count = 2
	succeed(t, s.Refresh(t.Context()))
	if name := serves(t, s, 2, false, 2).Info().Name; name != "Stock.csv" {
		t.Errorf("its name is %q", name)
	}

	restarted := openSource(t, from, opts)
	if succeed(t, restarted.Refresh(t.Context())); downloads != 2 {
		t.Errorf("two contents took %d downloads", downloads)
	}
	count = -1
	if err := restarted.Refresh(t.Context()); !errors.Is(err, source.ErrUnavailable) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
	serves(t, restarted, 2, true, 2)
}

func TestErrorMessageDoesNotReplaceTheData(t *testing.T) {
	eachKind(t, func(t *testing.T, p place) {
		s := openSource(t, p.put(stock(1)), nil)
		for _, message := range []string{"Internal Server Error", "500", "Error 500\nInternal Server Error\n"} {
			if err := p.update(t.Context(), s, message); !errors.Is(err, source.ErrEmpty) {
				t.Errorf("%q gave %v", message, err)
			}
		}
		serves(t, s, 1, !p.replaced, 1)
		if succeed(t, p.update(t.Context(), s, "SKU,Count\n")); s.Status().Version != 2 {
			t.Errorf("after the table was emptied, the status is %+v", s.Status())
		}
	})
}

func TestCheckVetoesAVersion(t *testing.T) {
	errShrunk := errors.New("it has lost rows")
	eachKind(t, func(t *testing.T, p place) {
		opts := &source.Options{Store: source.Dir(t.TempDir()), Key: "stock", Check: func(_ context.Context, current, next *tabular.Dataset) error {
			if current != nil && next.Tables()[0].Len() < current.Tables()[0].Len() {
				return errShrunk
			}
			return nil
		}}
		s := openSource(t, p.put(stock(1)), opts)
		if err := p.update(t.Context(), s, "SKU,Count\nA-1,5\n"); !errors.Is(err, source.ErrRejected) || !errors.Is(err, errShrunk) {
			t.Errorf("got %v", err)
		}
		serves(t, s, 1, !p.replaced, 1)
		serves(t, openSource(t, source.Stored(), opts), 1, false, 1)
		succeed(t, p.update(t.Context(), s, stock(2)))
		serves(t, s, 2, false, 2)
	})
}
