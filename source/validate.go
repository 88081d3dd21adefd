package source

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/net/html/charset"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/read/csv"
	"github.com/rowcall/rowcall/internal/shape/infer"
	"github.com/rowcall/rowcall/tabular"
)

// Validate returns an error for options that no file could be read with, such as
// an unknown Locale. Loading or opening a source checks this too.
func (o *Options) Validate() error {
	if o == nil {
		return nil
	}
	var errs []error
	if encoding, _ := charset.Lookup(o.Encoding); o.Encoding != "" && encoding == nil {
		errs = append(errs, fmt.Errorf("unknown Encoding %q", o.Encoding))
	}
	d := o.Dialect
	quote := cmp.Or(d.Quote, '"')
	if d.Separator != 0 && !csv.IsSeparator(d.Separator) || !csv.IsSeparator(quote) || d.Separator == quote || d.Escape != 0 && d.Escape != '\\' && d.Escape != quote {
		errs = append(errs, errors.New("a Dialect needs two different ASCII characters as Separator and Quote, and the quote or a backslash as Escape"))
	}
	locales := []string{o.Locale}
	columns := slices.Collect(maps.Values(o.Columns))
	for _, t := range o.Tables {
		locales, columns = append(locales, t.Locale), slices.AppendSeq(columns, maps.Values(t.Columns))
	}
	for _, c := range columns {
		if locales = append(locales, c.Locale); c.Type != nil && *c.Type > tabular.Duration {
			errs = append(errs, fmt.Errorf("unknown column Type %d", *c.Type))
		}
	}
	for _, locale := range locales {
		_, err := infer.ParseLocale(locale)
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("source: %w", err)
	}
	return nil
}

var errNoOrigin = errors.New("source: no origin")

func (o *Options) check(from *origin.Origin) error {
	if from == nil {
		return errNoOrigin
	}
	return o.Validate()
}
