package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// report is what a run measured.
type report struct {
	loads        []comparison
	queries      []queryResult
	preparations []preparation
	memory       []memoryUse
	growth       []growth
}

func (r report) isEmpty() bool {
	return len(r.loads)+len(r.queries)+len(r.preparations)+len(r.growth) == 0
}

// comparison is the times of one case, of which the first is ours.
type comparison struct {
	name    string
	rows    int
	timings []timing
	target  target
}

// queryResult is the first and the later calls of one query.
type queryResult struct {
	first, later comparison
	kept         int64
	index        indexSize
}

type timing struct {
	library library
	time    time.Duration
}

type memoryUse struct {
	name    string
	library library
	loadResult
	hasTarget bool
}

// growth is a figure at some rows, and at ten times as many.
type growth struct {
	name     string
	rows     int
	spell    func(int64) string
	from, to int64
}

func (b *bench) print(w io.Writer) error {
	var p page
	p.line("%s.", strings.Join(append([]string{hardware()}, b.versions...), "; "))
	p.line("\nTimes are medians over %d turns. Beside a peer's time is how many times as fast rowcall is.", b.runs)
	if b.rows != fullRows {
		p.line("The targets are set for %s rows, and this run has %s.", spellCount(fullRows), spellCount(b.rows))
	}
	p.loads(b.report.loads)
	p.queries(b.report.queries)
	p.firstCalls(b.report.queries)
	p.preparations(b.report.preparations)
	p.memory(b.report.memory)
	p.growth(b.report.growth)
	p.line("\nTargets met: %d of %d. Cases that failed or disagreed: %d.", p.met, p.targets, len(b.failures))
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) loads(rows []comparison) {
	p.begin(len(rows), "Loads", "Each is timed inside a fresh process. Polars takes types from the first 100 rows, and calamine from "+
		"the first 1,000. encoding/csv and excelize neither type nor keep cells.", "case", "rows", "rowcall", "peers", "target", "met")
	for _, c := range rows {
		var peers []string
		for _, t := range c.timings[1:] {
			peers = append(peers, string(t.library)+" "+c.against(t.library))
		}
		p.row(c.name, spellCount(c.rows), spellTime(int64(c.timings[0].time)), cmp.Or(strings.Join(peers, "; "), unknown), c.target.String(), p.judge(c))
	}
}

func (p *page) queries(rows []queryResult) {
	p.begin(len(rows), "Queries", "These are the later calls on a table. rowcall is timed through the tool call, JSON in and out. "+
		"The peers have their table loaded, with no index.",
		"case", "rows", "later calls", string(duckDB), string(polars), "target", "met")
	for _, q := range rows {
		c := q.later
		p.row(c.name, spellCount(c.rows), spellTime(int64(c.timings[0].time)), c.against(duckDB), c.against(polars), c.target.String(), p.judge(c))
	}
}

func (p *page) firstCalls(rows []queryResult) {
	p.begin(len(rows), "First calls", "Each library runs the query once on a table that it has just loaded, and rowcall should be no slower than "+
		"the faster peer. DuckDB's statement is already prepared, and Polars' fastest engine already chosen. Heap kept is what rowcall's first "+
		"two calls leave behind. The index is that of the column where it is largest for the column's size, which it should not exceed.",
		"case", "first call", string(duckDB), string(polars), "met", "heap kept", "index", "its column", "met")
	for _, q := range rows {
		c := q.first
		p.row(q.later.name, spellTime(int64(c.timings[0].time)), c.against(duckDB), c.against(polars), p.judge(c),
			spellBytes(q.kept), spellBytes(q.index.index), q.index.column+", "+spellBytes(q.index.cells), p.verdict(q.index.index <= q.index.cells))
	}
}

func (p *page) memory(rows []memoryUse) {
	p.begin(len(rows), "Memory", "Kept is the tables' size by each library's own count; rowcall's is the live heap. "+
		"Before and peak are resident memory of the whole process.", "case", "library", "kept", "before", "peak", "target", "met")
	for _, m := range rows {
		goal, verdict := "", ""
		if m.hasTarget && m.Peak > 0 {
			goal = fmt.Sprintf("keep %s, peak %s", spellBytes(keptTarget), spellBytes(peakTarget))
			verdict = p.verdict(m.Kept <= keptTarget && m.Peak <= peakTarget)
		}
		p.row(m.name, string(m.library), spellBytes(m.Kept), spellBytes(m.Before), spellBytes(m.Peak), goal, verdict)
	}
}

func (p *page) growth(rows []growth) {
	p.begin(len(rows), "Growth", fmt.Sprintf("At ten times the rows, each figure should grow at most %dx.", growthTarget),
		"case", "rows", "at those rows", "at ten times", "growth", "met")
	for _, g := range rows {
		if g.from > 0 {
			ratio := float64(g.to) / float64(g.from)
			p.row(g.name, spellCount(g.rows), g.spell(g.from), g.spell(g.to), spellRatio(ratio), p.verdict(ratio <= growthTarget))
		}
	}
}

func (t target) String() string { return fmt.Sprintf("%gx %s", t.times, t.peer) }

// speedup returns a peer's time and how many times ours it is, if the peer ran.
func (c comparison) speedup(peer library) (theirs time.Duration, ratio float64, ran bool) {
	i := slices.IndexFunc(c.timings, func(t timing) bool { return t.library == peer })
	for j := 1; j < len(c.timings) && peer == fasterPeer; j++ {
		if i < 0 || c.timings[j].time < c.timings[i].time {
			i = j
		}
	}
	if i < 0 {
		return 0, 0, false
	}
	return c.timings[i].time, float64(c.timings[i].time) / float64(c.timings[0].time), true
}

func (c comparison) against(peer library) string {
	if theirs, ratio, ran := c.speedup(peer); ran {
		return fmt.Sprintf("%s (%s)", spellTime(int64(theirs)), spellRatio(ratio))
	}
	return unknown
}

func (p *page) judge(c comparison) string {
	if _, ratio, ran := c.speedup(c.target.peer); ran {
		return p.verdict(ratio >= c.target.times)
	}
	return unknown
}
