// Bench times rowcall beside its peers on generated data, checks that their
// answers agree, and prints the figures as Markdown. From this folder:
//
//	go run . -python /path/to/python -duckdb /path/to/duckdb
//
// The peers are DuckDB, excelize and encoding/csv, and also Polars and calamine
// if that Python has the packages polars and fastexcel. Both flags are optional.
// A wrong answer makes the command fail; a missed target only shows in the tables.
//
// The files named *cases.go list what is timed. load.go, command.go, query.go,
// recipe.go and growth.go each time one kind of case, and report.go prints them.
//
// To tune one case:
//
//	go run . -run 'query/median' -peers=false -time 5s -cpuprofile cpu.prof
//	go tool pprof -tagfocus call=later cpu.prof
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"time"
)

// config is what the flags say.
type config struct {
	rows       int
	runs       int
	budget     time.Duration
	only       *regexp.Regexp
	peers      bool
	python     string
	duckDB     string
	huge       bool
	dataDir    string
	cpuProfile string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	if isChild() {
		err = runChild(ctx)
	} else {
		err = run(ctx, parseFlags(), os.Stdout, os.Stderr)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseFlags() config {
	c := config{only: regexp.MustCompile("")}
	flag.IntVar(&c.rows, "rows", fullRows, "rows of the main table; the others scale with it")
	flag.IntVar(&c.runs, "runs", 5, "how many turns each library takes at a case")
	flag.DurationVar(&c.budget, "time", 250*time.Millisecond, "how long each library repeats a query, over all its turns")
	flag.TextVar(c.only, "run", c.only, "run only the cases whose names match this `regexp`")
	flag.BoolVar(&c.peers, "peers", true, "run the peers too")
	flag.StringVar(&c.python, "python", "", "a Python with polars and fastexcel, to add Polars and calamine")
	flag.StringVar(&c.duckDB, "duckdb", "", "DuckDB's command-line `program`, to time it as a whole command")
	flag.BoolVar(&c.huge, "huge", false, "also check growth from -rows to ten times as many")
	flag.StringVar(&c.dataDir, "data", filepath.Join(os.TempDir(), "rowcall-bench"), "the `folder` that keeps generated files")
	flag.StringVar(&c.cpuProfile, "cpuprofile", "", "write a CPU profile of rowcall's loads and calls to this `file`")
	flag.Parse()
	return c
}

// bench is one run.
type bench struct {
	config
	progress io.Writer
	scratch  string // a folder that is removed at the end
	engines  []engine
	versions []string // of the peers
	profiles []string // the parts of the CPU profile
	report   report
	failures []error
}

// run runs the chosen cases and prints the report. It goes on after a case
// fails, and returns all the failures.
func run(ctx context.Context, c config, out, progress io.Writer) (err error) {
	if c.rows < 1000 || c.runs < 1 {
		return errors.New("-rows must be at least 1000, and -runs at least 1")
	}
	b := &bench{config: c, progress: progress}
	if b.scratch, err = os.MkdirTemp("", "rowcall-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.stopPeers(), os.RemoveAll(b.scratch)) }()
	if err := b.startPeers(ctx); err != nil {
		return err
	}

	files := newFileSet(c.dataDir, c.rows)
	for _, load := range loadCases(files) {
		b.try(ctx, "load/"+load.name, func(name string) error { return b.compareLoads(ctx, name, load) })
	}
	for _, load := range commandCases(files) {
		b.try(ctx, "command/"+load.name, func(name string) error { return b.compareCommands(ctx, name, load) })
	}
	for _, group := range queryGroups(files) {
		for _, q := range group.cases {
			b.try(ctx, group.name+"/"+q.name, func(name string) error { return b.compareQueries(ctx, name, q) })
		}
	}
	for _, r := range recipeCases(files) {
		b.try(ctx, "prepare/"+r.name, func(name string) error { return b.compareRecipes(ctx, name, r) })
	}
	b.checkGrowth(ctx, "tenfold", files.orders(c.rows/10), files.main)
	if c.huge {
		b.checkGrowth(ctx, "huge", files.main, files.orders(c.rows*10))
	}
	if b.report.isEmpty() && len(b.failures) == 0 && ctx.Err() == nil {
		return fmt.Errorf("no case matches %q", c.only)
	}
	return errors.Join(b.print(out), b.mergeProfiles(), errors.Join(b.failures...), ctx.Err())
}

// try runs a case if it was chosen.
func (b *bench) try(ctx context.Context, name string, measure func(name string) error) {
	if ctx.Err() != nil || !b.only.MatchString(name) {
		return
	}
	_, _ = fmt.Fprintln(b.progress, name)
	if err := measure(name); err != nil {
		b.failures = append(b.failures, fmt.Errorf("%s: %w", name, err))
	}
}
