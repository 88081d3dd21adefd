package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// compareCommands times programs that load a case's file and print its count of rows.
func (b *bench) compareCommands(ctx context.Context, name string, c loadCase) error {
	in, err := c.file.generate()
	if err != nil {
		return err
	}
	program, err := b.build(ctx, "rowcall", "../../examples/rowcall")
	if err != nil {
		return err
	}
	lines := map[library][]string{
		rowcall:       {program, "query", "--json", in.Path, `{"aggregates": [{"fn": "count"}]}`},
		duckDBCommand: {b.duckDB, "-csv", "-c", fmt.Sprintf("CREATE TABLE t AS FROM '%s'; SELECT count(*) FROM t", strings.ReplaceAll(in.Path, "'", "''"))},
		polars:        {b.python, "-c", "import sys, polars; print(polars.read_csv(sys.argv[1], try_parse_dates=True).height)", in.Path},
		calamine:      {b.python, "-c", "import sys, fastexcel; print(fastexcel.read_excel(sys.argv[1]).load_sheet(0).to_polars().height)", in.Path},
	}
	libraries, times := b.available(c.libraries), map[library][]time.Duration{}
	for range b.runs {
		for _, l := range libraries {
			took, err := timeCount(ctx, lines[l], c.file.rows())
			if err != nil {
				return fmt.Errorf("%s: %w", l, err)
			}
			times[l] = append(times[l], took)
		}
	}
	row := comparison{name: name, rows: c.file.rows(), target: c.target}
	for _, l := range libraries {
		row.timings = append(row.timings, timing{l, median(times[l])})
	}
	b.report.commands = append(b.report.commands, row)
	return nil
}

// timeCount times a command line from start to exit, and checks that it prints the right count.
func timeCount(ctx context.Context, line []string, want int) (time.Duration, error) {
	command := exec.CommandContext(ctx, line[0], line[1:]...)
	command.Stderr = os.Stderr
	start := time.Now()
	out, err := command.Output()
	took := time.Since(start)
	if err == nil && !regexp.MustCompile(fmt.Sprintf(`\b%d\b`, want)).Match(out) {
		err = fmt.Errorf("it printed %q, and the file has %d rows", out, want)
	}
	return took, err
}
