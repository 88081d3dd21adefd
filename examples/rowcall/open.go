package main

import (
	"context"
	"errors"
	"flag"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/oauth2"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/folder"
	"github.com/rowcall/rowcall/source/gsheets"
	"github.com/rowcall/rowcall/source/onedrive"
	"github.com/rowcall/rowcall/tabular"
)

// The environment variables that hold secrets. As flags, they would show in the list of processes.
const (
	googleToken      = "ROWCALL_GOOGLE_TOKEN"
	graphToken       = "ROWCALL_GRAPH_TOKEN"
	workbookPassword = "ROWCALL_PASSWORD"
)

func defineReadFlags(flags *flag.FlagSet, opts *source.Options) {
	opts.Password = func(context.Context) (string, error) {
		if password := os.Getenv(workbookPassword); password != "" {
			return password, nil
		}
		return "", errors.New("set " + workbookPassword + " to the password")
	}
	flags.BoolVar(&opts.AllText, "text", false, "read every cell as text")
	flags.BoolVar(&opts.KeepHiddenColumns, "hidden-columns", false, "read the columns that a sheet hides")
	flags.StringVar(&opts.Locale, "locale", "", "settle 03/04/2026 and 1.234, and a legacy encoding, by a language `TAG`, such as en-GB or de")
	flags.StringVar(&opts.Encoding, "encoding", "", "the `NAME` of a text file's encoding, such as windows-1252")
	flags.Func("separator", "the `CHAR` between a text file's cells, or the word tab", func(s string) error {
		if s == "tab" || s == `\t` {
			s = "\t"
		}
		if utf8.RuneCountInString(s) != 1 {
			return errors.New("want one character, or the word tab")
		}
		opts.Dialect.Separator, _ = utf8.DecodeRuneInString(s)
		return nil
	})
	flags.Func("header-row", "the header is row `N` of each sheet, from 1; none makes every row data", func(s string) (err error) {
		if s == "none" {
			opts.HeaderRow = source.NoHeader
		} else if opts.HeaderRow, err = strconv.Atoi(s); err != nil || opts.HeaderRow < 1 {
			return errors.New("want a row number from 1, or the word none")
		}
		return nil
	})
	flags.IntVar(&opts.HeaderRows, "header-rows", 0, "the header of each sheet has `N` rows")
	flags.Func("range", "read a table from `TABLE!CELLS`, such as Sales!B4:F20, or from TABLE!NAME for an Excel Table; may be repeated", func(s string) error {
		at := strings.LastIndex(s, "!")
		if at < 1 || at == len(s)-1 {
			return errors.New("want the table's name and its cells, such as Sales!B4:F20; the table of a CSV file has the file's name")
		}
		if opts.Tables == nil {
			opts.Tables = map[string]source.TableOptions{}
		}
		opts.Tables[strings.Trim(s[:at], "'")] = source.TableOptions{Range: s[at+1:]}
		return nil
	})
}

// services says how to reach Google and Microsoft. The zero value is the real ones.
type services struct {
	google *gsheets.Options
	graph  *onedrive.Options
}

// connections look for no credentials before they have a spreadsheet to read.
func (s services) connections() []source.Connection {
	google := gsheets.Default(s.google)
	if os.Getenv(googleToken) != "" {
		google = gsheets.New(envToken(googleToken), s.google)
	}
	return []source.Connection{google, onedrive.New(envToken(graphToken), s.graph)}
}

// resolve returns the origin at a link or a path.
func (s services) resolve(place string) (*source.Origin, error) {
	return source.Resolve(place, append(s.connections(), source.LocalFiles())...)
}

// envToken is the access token in the environment variable of this name.
type envToken string

func (name envToken) Token() (*oauth2.Token, error) {
	token := strings.TrimSpace(os.Getenv(string(name)))
	if token == "" {
		return nil, errors.New("set " + string(name) + " to an access token")
	}
	return &oauth2.Token{AccessToken: token}, nil
}

// load reads the spreadsheet or the recipe at a link or a path.
func (a *app) load(ctx context.Context, place string) (*tabular.Dataset, error) {
	if isRecipe(place) {
		return a.loadRecipe(ctx, place)
	}
	from, err := a.services.resolve(place)
	if err != nil {
		return nil, err
	}
	bar := newProgress(a.stderr)
	defer bar.clear()
	opts := a.options
	opts.Progress = bar.show
	return source.Load(ctx, from, &opts)
}

// follow returns a knowledge base, and the folder whose Sync fills it from
// places. progress may be nil.
func (a *app) follow(places []string, progress func(done float64)) (*discovery.KnowledgeBase, *folder.Folder, error) {
	kb := discovery.New(nil)
	files, err := folder.New(kb, places, &folder.Options{
		Source: a.options, Connections: a.services.connections(), Progress: progress,
		Openers: map[string]folder.Opener{recipeSuffix: a.recipeOpener(places)},
	})
	return kb, files, err
}
