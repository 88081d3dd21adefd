package describe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// mostNamed is how many columns or cells a distinction names.
const mostNamed = 6

// Option is one of several tables that a user is asked to pick from.
type Option struct {
	Source *tabular.Dataset
	Table  *columnar.Table
}

// Distinctions says of each option, in a line, what tells it from the first
// rivals of them. Of a scoped table it gives no value and no count.
func Distinctions(options []Option, rivals int) []string {
	lines := make([]string, len(options))
	for i, o := range options {
		lines[i] = o.distinction(options[:min(rivals, len(options))])
	}
	alike := slices.Clone(lines)
	for i, o := range options {
		if o.Table.Len > 0 && !o.Table.Scoped && (slices.Contains(alike[:i], alike[i]) || slices.Contains(alike[i+1:], alike[i])) {
			lines[i] += "; first row " + listFirst(o.Table.Columns, func(c *columnar.Column) string { return c.Cells().Value(0).String() })
		}
	}
	return lines
}

func (o Option) distinction(rivals []Option) string {
	var facts []string
	for _, text := range []string{o.Source.Info().Description, o.Table.Description} {
		if text != "" {
			facts = append(facts, suggest.Quote(text))
		}
	}
	if !o.Table.Scoped {
		facts = append(facts, fmt.Sprintf("row count %d", o.Table.Len))
		if i := slices.IndexFunc(o.Table.Columns, hasDates); i >= 0 {
			if low, high := bounds(o.Table.Columns[i].Cells()); !low.IsEmpty() {
				facts = append(facts, fmt.Sprintf("%s from %.10s to %.10s", suggest.Quote(o.Table.Columns[i].Name), low, high))
			}
		}
	}
	name := func(c *columnar.Column) string { return c.Name }
	if own := o.ownColumns(rivals); len(own) > 0 && len(own) < len(o.Table.Columns) {
		return strings.Join(append(facts, "its own columns "+listFirst(own, name)), "; ")
	}
	return strings.Join(append(facts, "columns "+listFirst(o.Table.Columns, name)), "; ")
}

func hasDates(c *columnar.Column) bool { return c.Type == scalar.Date || c.Type == scalar.DateTime }

// ownColumns returns the columns that some rival lacks.
func (o Option) ownColumns(rivals []Option) []*columnar.Column {
	holders := map[string]int{}
	for _, rival := range rivals {
		for _, c := range rival.Table.Columns {
			holders[scalar.Fold(c.Name)]++
		}
	}
	return slices.DeleteFunc(slices.Clone(o.Table.Columns), func(c *columnar.Column) bool { return holders[scalar.Fold(c.Name)] >= len(rivals) })
}

func listFirst(columns []*columnar.Column, text func(*columnar.Column) string) string {
	var texts []string
	for _, c := range columns[:min(len(columns), mostNamed)] {
		texts = append(texts, suggest.Quote(text(c)))
	}
	if len(columns) > mostNamed {
		texts = append(texts, fmt.Sprintf("and %d more", len(columns)-mostNamed))
	}
	return strings.Join(texts, ", ")
}
