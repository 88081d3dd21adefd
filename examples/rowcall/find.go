package main

import (
	"context"
	"flag"
	"io/fs"
	"path/filepath"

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
		return func(ctx context.Context, operands []string) error {
			kb := discovery.New(nil)
			err := filepath.WalkDir(operands[0], func(path string, d fs.DirEntry, err error) error {
				if err != nil || d.IsDir() {
					return err
				}
				if dataset, err := a.load(ctx, path); err != nil {
					a.report(err)
				} else {
					kb.Add(dataset)
				}
				return nil
			})
			if err != nil {
				return err
			}
			return a.ask(ctx, operands, func(question []byte) error {
				result, err := kb.Find(ctx, string(question), nil)
				if err != nil {
					return err
				}
				return a.printAsJSON(result)
			})
		}
	},
}
