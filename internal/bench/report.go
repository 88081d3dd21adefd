package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
)

// report is what a run measured.
type report struct {
	loads    []comparison
	commands []comparison
	queries  []queryResult
	recipes  []recipeResult
	memory   []memoryUse
	growth   []growth
}

func (r report) isEmpty() bool {
	return len(r.loads)+len(r.commands)+len(r.queries)+len(r.recipes)+len(r.growth) == 0
}

// queryResult is the first and the later calls of one query.
type queryResult struct {
	first, later comparison
	kept         int64
	index        indexSize
}

// recipeResult is what a recipeCase measured.
type recipeResult struct {
	comparison
	inputBytes, allocated int64
	copiesInputs          bool
}

// memoryUse is the memory of one library's load.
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
	format   func(int64) string
	from, to int64
}

func (b *bench) print(w io.Writer) error {
	var p page
	p.line("%s.", strings.Join(append([]string{hardware()}, b.versions...), "; "))
	p.line("\nTimes are medians over %d turns. Beside a peer's time is how many times as fast rowcall is.", b.runs)
	if b.rows != fullRows {
		p.line("The targets are set for %s rows, and this run has %s.", formatCount(fullRows), formatCount(b.rows))
	}
	p.loads(b.report.loads)
	p.commands(b.report.commands)
	p.queries(b.report.queries)
	p.firstCalls(b.report.queries)
	p.recipes(b.report.recipes)
	p.memory(b.report.memory)
	p.growth(b.report.growth)
	p.line("\nTargets met: %d of %d. Cases that failed or disagreed: %d.", p.met, p.targets, len(b.failures))
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) loads(rows []comparison) {
	p.comparisons(rows, "Loads", "Each is timed inside a fresh process. Polars takes types from the first 100 rows, and calamine from "+
		"the first 1,000. encoding/csv and excelize neither type nor keep cells. In a styled workbook, calamine is told where the first "+
		"table is, and types only that one.")
}

func (p *page) commands(rows []comparison) {
	p.comparisons(rows, "Whole commands", "Each program loads the file and prints its count of rows, and is timed from start to exit. "+
		"The times of Polars and calamine include starting Python.")
}

// comparisons adds a section that lists all the peers of a case in one cell.
func (p *page) comparisons(rows []comparison, title, note string) {
	p.begin(len(rows), title, note, "case", "rows", "rowcall", "peers", "target", "met")
	for _, c := range rows {
		var peers []string
		for _, t := range c.timings[1:] {
			peers = append(peers, string(t.library)+" "+c.against(t.library))
		}
		p.row(c.name, formatCount(c.rows), formatTime(int64(c.ours())), cmp.Or(strings.Join(peers, "; "), unknown), c.target.String(), p.judge(c))
	}
}

func (p *page) queries(rows []queryResult) {
	p.begin(len(rows), "Queries", "These are the later calls on a table. rowcall is timed through the tool call, JSON in and out. "+
		"The peers have their table loaded, with no index.",
		"case", "rows", "later calls", string(duckDB), string(polars), "target", "met")
	for _, q := range rows {
		c := q.later
		p.row(c.name, formatCount(c.rows), formatTime(int64(c.ours())), c.against(duckDB), c.against(polars), c.target.String(), p.judge(c))
	}
}

func (p *page) firstCalls(rows []queryResult) {
	p.begin(len(rows), "First calls", "Each library runs the query once on a table that it has just loaded, and rowcall should be no slower than "+
		"the faster peer. DuckDB's statement is already prepared, and Polars' fastest engine already chosen. Heap kept is what rowcall's first "+
		"two calls leave behind. The index is that of the column where it is largest for the column's size, which it should not exceed.",
		"case", "first call", string(duckDB), string(polars), "met", "heap kept", "index", "its column", "met")
	for _, q := range rows {
		c := q.first
		p.row(q.later.name, formatTime(int64(c.ours())), c.against(duckDB), c.against(polars), p.judge(c),
			formatBytes(q.kept), formatBytes(q.index.index), q.index.column+", "+formatBytes(q.index.cells), p.verdict(q.index.index <= q.index.cells))
	}
}

func (p *page) recipes(rows []recipeResult) {
	p.begin(len(rows), "Prepared tables", "Each time is a first call, on inputs that are loaded and have no index, until every new cell is in memory.",
		"case", "rows", "inputs", "allocated", "rowcall", string(duckDB), "target", "met")
	for _, c := range rows {
		goal, met := c.target.String(), ""
		if c.copiesInputs {
			// Each row also gets a byte for its label, and 1% is allowed for bookkeeping.
			goal, met = "one copy", p.verdict(c.allocated <= c.inputBytes+c.inputBytes/100+int64(c.rows))
		} else {
			met = p.judge(c.comparison)
		}
		p.row(c.name, formatCount(c.rows), formatBytes(c.inputBytes), formatBytes(c.allocated), formatTime(int64(c.ours())), c.against(duckDB), goal, met)
	}
}

func (p *page) memory(rows []memoryUse) {
	p.begin(len(rows), "Memory", "Kept is the tables' size by each library's own count; rowcall's is the live heap. "+
		"Before and peak are resident memory of the whole process.", "case", "library", "kept", "before", "peak", "target", "met")
	for _, m := range rows {
		goal, verdict := "", ""
		if m.hasTarget && m.Peak > 0 {
			goal = fmt.Sprintf("keep %s, peak %s", formatBytes(keptTarget), formatBytes(peakTarget))
			verdict = p.verdict(m.Kept <= keptTarget && m.Peak <= peakTarget)
		}
		p.row(m.name, string(m.library), formatBytes(m.Kept), formatBytes(m.Before), formatBytes(m.Peak), goal, verdict)
	}
}

func (p *page) growth(rows []growth) {
	p.begin(len(rows), "Growth", fmt.Sprintf("At ten times the rows, each figure should grow at most %dx.", growthTarget),
		"case", "rows", "at those rows", "at ten times", "growth", "met")
	for _, g := range rows {
		if g.from > 0 {
			ratio := float64(g.to) / float64(g.from)
			p.row(g.name, formatCount(g.rows), g.format(g.from), g.format(g.to), formatRatio(ratio), p.verdict(ratio <= growthTarget))
		}
	}
}

func (c comparison) against(peer library) string {
	if theirs, ratio, ran := c.speedup(peer); ran {
		return fmt.Sprintf("%s (%s)", formatTime(int64(theirs)), formatRatio(ratio))
	}
	return unknown
}

func (p *page) judge(c comparison) string {
	if _, ratio, ran := c.speedup(c.target.peer); ran {
		return p.verdict(ratio >= c.target.times)
	}
	return unknown
}
