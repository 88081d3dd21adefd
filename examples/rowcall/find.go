package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/rowcall/rowcall/discovery"
)

var findCommand = command{
	name: "find", operands: "DIR [QUESTION]", least: 1, most: 2,
	summary: "find the table that answers a question",
	details: `Searches the spreadsheets in a folder and its subfolders, by their names, columns
and cells. With no QUESTION, it answers each line of standard input.

  rowcall find ~/sheets 'Which orders are still open?'`,
	define: func(a *app, flags *flag.FlagSet) action {
		a.defineJSON(flags)
		return a.find
	},
}

func (a *app) find(ctx context.Context, operands []string) error {
	books := a.newLibrary(operands[:1])
	defer books.close()
	bar := newProgress(a.stderr)
	faults, err := books.sync(ctx, bar.show)
	bar.clear()
	if err != nil {
		return err
	}
	a.report(faults...)
	if books.isEmpty() {
		return fmt.Errorf("%s holds no spreadsheet that can be read", operands[0])
	}
	return a.ask(ctx, operands, func(question []byte) error {
		result, err := books.Find(ctx, string(question), nil)
		if err != nil {
			return err
		}
		if a.json {
			return a.printAsJSON(result)
		}
		a.printFound(result)
		return nil
	})
}

func (a *app) printFound(result *discovery.Result) {
	switch result.Outcome {
	case discovery.None:
		a.printf("No table has to do with that.\n")
	case discovery.Match:
		a.printLine(fmt.Sprintf("Match: %s in %s", result.Candidates[0].Table, result.Candidates[0].Source))
	case discovery.Choices:
		a.printf("It may be:\n")
		for i, c := range result.Candidates {
			a.printLine(fmt.Sprintf("%d. %s in %s. %s", i+1, c.Table, c.Source, c.Distinction))
		}
	}
}
