// Rowcall asks spreadsheets exact questions from a shell, and serves them to
// MCP clients. It uses nothing but the library's public API.
//
//	rowcall inspect sales.xlsx
//	rowcall query sales.xlsx '{"table": "Orders", "aggregates": [{"fn": "sum", "column": "Amount"}]}'
//	rowcall lookup --filterable SKU prices.csv '{"filter": [{"column": "SKU", "value": "A-1"}]}'
//	rowcall find ~/sheets 'Which orders are still open?'
//	rowcall mcp ~/sheets
//
// "rowcall help COMMAND" lists a command's flags.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/rowcall/rowcall/source"
)

// The exit statuses other than 0.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	a := &app{in: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.run(ctx, os.Args[1:]))
}

// app is one run of the program.
type app struct {
	in     io.Reader
	stdout io.Writer
	out    *bufio.Writer // on stdout; it keeps its first error for Flush, so prints go unchecked

	stderr    io.Writer
	reporting sync.Mutex

	services services
	json     bool
	options  source.Options
}

// command is one verb of the command line.
type command struct {
	name, operands, summary, details string
	// reference, if not nil, gives lines that follow the details in the help.
	reference func() string
	// least and most bound the number of operands.
	least, most int
	// define adds the command's own flags, and returns what runs it.
	define func(*app, *flag.FlagSet) action
}

type action func(ctx context.Context, operands []string) error

// usageError is a mistake in the command line itself.
type usageError struct{ error }

// run returns the exit status.
func (a *app) run(ctx context.Context, args []string) int {
	a.out = bufio.NewWriter(a.stdout)
	err := a.dispatch(ctx, args)
	if unwritten := a.out.Flush(); err == nil {
		err = unwritten
	}
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		return exitInterrupted
	}
	a.report(err)
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailed
}

func commands() []command {
	return []command{inspectCommand, queryCommand, lookupCommand, findCommand, mcpCommand}
}

func (a *app) dispatch(ctx context.Context, args []string) error {
	if len(args) == 0 {
		args = []string{"help"}
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		if len(args) == 1 || args[1] == "help" {
			a.printOverview()
			return nil
		}
		args = []string{args[1], "--help"}
	}
	if slices.Contains([]string{"version", "-version", "--version"}, args[0]) {
		a.printf("rowcall %s\n", version())
		return nil
	}
	all := commands()
	i := slices.IndexFunc(all, func(c command) bool { return c.name == args[0] })
	if i < 0 {
		return usageError{fmt.Errorf(`no command %q; "rowcall help" lists them`, args[0])}
	}
	c := all[i]

	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := c.define(a, flags)
	defineReadFlags(flags, &a.options)
	err := flags.Parse(args[1:])
	if errors.Is(err, flag.ErrHelp) {
		a.printHelp(c, flags)
		return nil
	}
	if err == nil {
		err = cmp.Or(c.checkOperands(flags), a.options.Validate())
	}
	if err != nil {
		return usageError{fmt.Errorf(`%w; see "rowcall help %s"`, err, c.name)}
	}
	return act(ctx, flags.Args())
}

func (c command) checkOperands(flags *flag.FlagSet) error {
	for _, operand := range flags.Args() {
		name, _, _ := strings.Cut(strings.TrimLeft(operand, "-"), "=")
		if strings.HasPrefix(operand, "-") && flags.Lookup(name) != nil {
			return fmt.Errorf("put %s before the file", operand)
		}
	}
	if flags.NArg() < c.least || flags.NArg() > c.most {
		return fmt.Errorf("%s takes %s, and got %q", c.name, c.operands, flags.Args())
	}
	if flags.Arg(0) == "" {
		return errors.New("the path is empty")
	}
	return nil
}

// report prints errors on standard error. It is safe for concurrent use.
func (a *app) report(errs ...error) {
	a.reporting.Lock()
	defer a.reporting.Unlock()
	for _, err := range errs {
		_, _ = fmt.Fprintln(a.stderr, "rowcall:", escape(err.Error()))
	}
}

func (a *app) defineJSON(flags *flag.FlagSet) {
	flags.BoolVar(&a.json, "json", false, "print JSON, one line for each answer")
}
