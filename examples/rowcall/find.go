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
	bar := newProgress(a.stderr)
	kb, files, err := a.follow(operands[:1], bar.show)
	if err != nil {
		return err
	}
	defer func() { _ = files.Close() }()
	found, err := files.Sync(ctx)
	bar.clear()
	if err != nil {
		return err
	}
	a.report(found.Problems...)
	if found.Ready == 0 {
		return fmt.Errorf("%s holds no spreadsheet that can be read", operands[0])
	}
	return a.ask(ctx, operands, func(question []byte) error {
		result, err := kb.Find(ctx, string(question), nil)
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
