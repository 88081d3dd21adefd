package describe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
)

// mostNamed is how many columns or cells a distinction names.
const mostNamed = 6

// Option is one of several tables that a user is asked to pick from.
type Option struct {
	SourceDescription string
	Table             *Outline
}

// Distinctions returns a line for each option that tells it from the others.
// rivals is how many of the options, from the first on, the user will be offered.
func Distinctions(options []Option, rivals int) []string {
	lines := make([]string, len(options))
	for i, o := range options {
		lines[i] = o.distinction(options[:min(rivals, len(options))])
	}
	alike := slices.Clone(lines)
	for i, o := range options {
		if o.Table.FirstRow != "" && (slices.Contains(alike[:i], alike[i]) || slices.Contains(alike[i+1:], alike[i])) {
			lines[i] += "; first row " + o.Table.FirstRow
		}
	}
	return lines
}

func (o Option) distinction(rivals []Option) string {
	var facts []string
	for _, text := range []string{o.SourceDescription, o.Table.Description} {
		if text != "" {
			facts = append(facts, suggest.Quote(text))
		}
	}
	if !o.Table.Scoped {
		facts = append(facts, fmt.Sprintf("row count %d", o.Table.Rows))
	}
	if o.Table.Dates != "" {
		facts = append(facts, o.Table.Dates)
	}
	label, columns := "columns ", o.Table.Columns
	if own := o.ownColumns(rivals); len(own) > 0 && len(own) < len(columns) {
		label, columns = "its own columns ", own
	}
	return strings.Join(append(facts, label+listFirst(columns, func(name string) string { return name })), "; ")
}

// ownColumns returns the columns that some rival lacks.
func (o Option) ownColumns(rivals []Option) []string {
	holders := map[string]int{}
	for _, rival := range rivals {
		for _, name := range rival.Table.Columns {
			holders[scalar.Fold(name)]++
		}
	}
	return slices.DeleteFunc(slices.Clone(o.Table.Columns), func(name string) bool { return holders[scalar.Fold(name)] >= len(rivals) })
}

// listFirst quotes the texts of the first few items, and counts the rest.
func listFirst[T any](items []T, text func(T) string) string {
	var texts []string
	for _, item := range items[:min(len(items), mostNamed)] {
		texts = append(texts, suggest.Quote(text(item)))
	}
	if len(items) > mostNamed {
		texts = append(texts, fmt.Sprintf("and %d more", len(items)-mostNamed))
	}
	return strings.Join(texts, ", ")
}
