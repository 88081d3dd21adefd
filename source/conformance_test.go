package source_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/sourcetest"
	"github.com/rowcall/rowcall/tabular"
)

func TestConformance(t *testing.T) {
	for name, rule := range map[string]func(*testing.T, place){
		"load and open agree":             loadAndOpenAgree,
		"only a change makes a version":   onlyAChangeMakesAVersion,
		"a failure keeps the last good":   aFailureKeepsTheLastGood,
		"a bad start can be repaired":     aBadStartCanBeRepaired,
		"edits arrive by themselves":      editsArriveByThemselves,
		"date order outlives its proof":   dateOrderOutlivesItsProof,
		"approval is the host's":          approvalIsTheHosts,
		"a restart keeps the version":     aRestartKeepsTheVersion,
		"a replica follows":               aReplicaFollows,
		"an outage is retried or flagged": anOutageIsRetriedOrFlagged,
		"a closed source still answers":   aClosedSourceStillAnswers,
	} {
		t.Run(name, func(t *testing.T) { eachKind(t, rule) })
	}
}

func loadAndOpenAgree(t *testing.T, p place) {
	loaded, err := source.Load(t.Context(), p.put(stock(1)), nil)
	succeed(t, err)
	s := openSource(t, p.put(stock(1)), nil)
	d := serves(t, s, 1, false, 1)
	const want = "Stock, header in row 1\n| SKU text | Count number \n2 [\"A-1\" \"1\"]\n3 [\"A-2\" \"1\"]\n4 [\"A-3\" \"1\"]\n"
	if spellTables(d) != want || spellTables(loaded) != want {
		t.Errorf("opened\n%s\nloaded\n%s", spellTables(d), spellTables(loaded))
	}
	if id := d.Info().ID; len(id) != 32 || id != loaded.Info().ID || strings.ContainsAny(d.Info().Name, `/\`) {
		t.Errorf("info is %+v, and Load's ID %q", d.Info(), loaded.Info().ID)
	}
	if status := s.Status(); status.State != source.Ready || status.Version != 1 || status.Loaded.IsZero() || status.Err != nil {
		t.Errorf("status is %+v", status)
	}
	for _, ctx := range []context.Context{t.Context(), tabular.WithPreview(t.Context())} {
		if n := testing.AllocsPerRun(100, func() { _, _ = s.Dataset(ctx) }); n != 0 {
			t.Errorf("a fresh call allocates %v times", n)
		}
	}
}

func onlyAChangeMakesAVersion(t *testing.T, p place) {
	s := openSource(t, p.put(stock(1)), nil)
	first := serves(t, s, 1, false, 1)
	succeed(t, p.update(t.Context(), s, strings.ReplaceAll(stock(1), "\n", " \n")))
	succeed(t, s.Refresh(t.Context()))
	if serves(t, s, 1, false, 1) != first {
		t.Error("the same tables came as another dataset")
	}
	succeed(t, p.update(t.Context(), s, stock(2)))
	if serves(t, s, 2, false, 2).Info().ID != first.Info().ID {
		t.Error("the ID changed with the version")
	}
	succeed(t, p.update(t.Context(), s, stock(1)))
	serves(t, s, 3, false, 1)
}

func aFailureKeepsTheLastGood(t *testing.T, p place) {
	s := openSource(t, p.put(stock(1)), nil)
	if err := p.update(t.Context(), s, ""); !errors.Is(err, source.ErrEmpty) {
		t.Fatalf("got %v", err)
	}
	serves(t, s, 1, !p.replaced, 1)
	if status := s.Status(); status.State != source.Failed || !errors.Is(status.Err, source.ErrEmpty) || status.Version != 1 {
		t.Errorf("status is %+v", status)
	}
	if s.Retry(t.Context()) == nil {
		t.Error("a retry of the same bad content succeeded")
	}
	succeed(t, p.update(t.Context(), s, stock(2)))
	serves(t, s, 2, false, 2)
	if status := s.Status(); status.State != source.Ready || status.Err != nil {
		t.Errorf("status is %+v", status)
	}
}

func aBadStartCanBeRepaired(t *testing.T, p place) {
	if _, err := source.Open(t.Context(), p.put(""), nil); !errors.Is(err, source.ErrEmpty) {
		t.Errorf("Open gave %v", err)
	}
	s, err := source.Start(t.Context(), p.put(""), nil)
	succeed(t, err)
	defer func() { _ = s.Close() }()
	if err := s.Wait(t.Context()); !errors.Is(err, source.ErrEmpty) || s.Status().State != source.Failed {
		t.Errorf("Wait gave %v, with %+v", err, s.Status())
	}
	if _, err := s.Dataset(t.Context()); !errors.Is(err, tabular.ErrNotReady) {
		t.Errorf("Dataset gave %v", err)
	}
	succeed(t, p.update(t.Context(), s, stock(1)))
	serves(t, s, 1, false, 1)
}

// always makes every call refresh, and wait for that.
func always() source.Options { return source.Options{MaxAge: time.Nanosecond, MaxWait: time.Hour} }

func editsArriveByThemselves(t *testing.T, p place) {
	s := openSource(t, p.put(stock(1)), new(always()))
	p.put(stock(2))
	if p.replaced {
		serves(t, s, 1, false, 1)
		return
	}
	serves(t, s, 2, false, 2)
	p.put("")
	serves(t, s, 2, true, 2)
	serves(t, s, 2, true, 2)
	p.put(stock(3))
	serves(t, s, 3, false, 3)
}

func dateOrderOutlivesItsProof(t *testing.T, p place) {
	s := openSource(t, p.put("SKU,Due\nA-1,31/01/2026\nA-2,03/04/2026\n"), nil)
	succeed(t, p.update(t.Context(), s, "SKU,Due\nA-2,03/04/2026\nA-3,05/06/2026\n"))
	d, err := s.Dataset(t.Context())
	succeed(t, err)
	if got := d.Table("Stock").Column("Due").Value(0).String(); got != "2026-04-03" {
		t.Errorf("03/04/2026 read as %s", got)
	}
}

func approvalIsTheHosts(t *testing.T, p place) {
	opts := &source.Options{Approved: true, Store: source.Dir(t.TempDir()), Key: "stock"}
	s := openSource(t, p.put(stock(1)), opts)
	succeed(t, p.update(t.Context(), s, stock(2)))
	granted := serves(t, s, 2, false, 2).Info().Approved
	opts.Approved = false
	stored := serves(t, openSource(t, source.Stored(), opts), 2, false, 2).Info().Approved
	s.SetApproved(false)
	if withdrawn := serves(t, s, 2, false, 2).Info().Approved; !granted || stored || withdrawn {
		t.Errorf("approved when granted %t, from the store %t, when withdrawn %t", granted, stored, withdrawn)
	}
}

func aRestartKeepsTheVersion(t *testing.T, p place) {
	opts := &source.Options{Store: source.Dir(t.TempDir()), Key: "stock"}
	s := openSource(t, p.put(stock(1)), opts)
	succeed(t, p.update(t.Context(), s, stock(2)))
	before := serves(t, s, 2, false, 2)
	succeed(t, s.Close())

	s = openSource(t, p.put(stock(2)), opts)
	if after := serves(t, s, 2, false, 2); spellTables(after) != spellTables(before) || after.Info().ID != before.Info().ID {
		t.Errorf("before\n%s\nafter\n%s", spellTables(before), spellTables(after))
	}
	succeed(t, s.Refresh(t.Context()))
	serves(t, s, 2, false, 2)
	succeed(t, s.Close())

	// What changed while the host was down is never served as if it were current.
	opts.MaxAge, opts.MaxWait = time.Nanosecond, time.Hour
	from := p.put(stock(3))
	if p.fail == nil {
		serves(t, openSource(t, from, opts), 3, false, 3)
		return
	}
	p.fail(sourcetest.Hang, sourcetest.Always)
	serves(t, openSource(t, from, opts), 2, true, 2)
}

func aReplicaFollows(t *testing.T, p place) {
	opts := source.Options{Store: source.Dir(t.TempDir()), Key: "stock"}
	writer := openSource(t, p.put(stock(1)), &opts)
	opts.MaxAge, opts.MaxWait = time.Nanosecond, time.Hour
	replica := openSource(t, source.Stored(), &opts)
	if first := serves(t, replica, 1, false, 1); serves(t, replica, 1, false, 1) != first {
		t.Error("the same version came as another dataset")
	}
	succeed(t, p.update(t.Context(), writer, stock(2)))
	serves(t, replica, 2, false, 2)
	succeed(t, writer.Delete(t.Context()))
	isDeleted(t, writer)
	isDeleted(t, replica)
}

func anOutageIsRetriedOrFlagged(t *testing.T, p place) {
	if p.fail == nil {
		return
	}
	s := openSource(t, p.put(stock(1)), nil)
	for i, fault := range []sourcetest.Fault{sourcetest.RateLimited, sourcetest.ServerError, sourcetest.Unavailable, sourcetest.CutConnection} {
		p.fail(fault, sourcetest.Always)
		if err := p.update(t.Context(), s, stock(i+2)); !errors.Is(err, source.ErrUnavailable) {
			t.Errorf("%s: got %v", fault, err)
		}
		serves(t, s, i+1, true, i+1)
		if answer, err := query.Run(t.Context(), s, query.Query{}); err != nil || !strings.Contains(fmt.Sprint(answer.Notes), "stale") {
			t.Errorf("%s: the answer is %+v, %v", fault, answer, err)
		}
		p.heal()
		p.fail(fault, 2)
		succeed(t, s.Retry(t.Context()))
		serves(t, s, i+2, false, i+2)
	}
}

func aClosedSourceStillAnswers(t *testing.T, p place) {
	s := openSource(t, p.put(stock(1)), new(always()))
	succeed(t, s.Close())
	if err := p.update(t.Context(), s, stock(2)); !errors.Is(err, source.ErrClosed) {
		t.Errorf("got %v", err)
	}
	serves(t, s, 1, !p.replaced, 1)
}
