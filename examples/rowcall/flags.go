package main

import (
	"context"
	"errors"
	"flag"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowcall/rowcall/source"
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
