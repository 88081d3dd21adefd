package discovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/search/rank"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/tools/describe"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
)

const (
	// summaryFormat is the version of a summary's stored form. It covers the way
	// that cells are split and hashed, since the keys are stored.
	summaryFormat = 1
	// summaryKeys is the most keys that a summary keeps of one table's cells.
	summaryKeys = 1024
)

// Summary is a small index of one version of a source. It can be stored, and
// with [KnowledgeBase.Put] it lets a source be found without being loaded.
//
// It holds every name, title and note. Of each table's cells it holds the first
// row, and hashes of about a thousand values and words: recurring values come
// first, and a column of serial numbers is kept as a range. Guard it as you do
// the source. A summary never changes, and is safe for concurrent use.
type Summary struct{ content summaryJSON }

type summaryJSON struct {
	Format      int                `json:"format"`
	Name        string             `json:"name"`
	Description string             `json:"description,omitempty"`
	ID          string             `json:"id,omitempty"`
	Tables      []describe.Outline `json:"tables"`
	Entries     []entry            `json:"entries"`
}

// An entry is one document of the index. It stands for a table, or for "All
// tabs" together with the similar tabs in it.
type entry struct {
	tableRef
	Document *rank.Document `json:"document"`
}

// A tableRef holds indexes into the tables of a summary.
type tableRef struct {
	Table int   `json:"table"`
	Tabs  []int `json:"tabs,omitempty"`
}

// Summarize returns the summary of a dataset.
//
// If callers will reach the source through a [tabular.View], summarize what the
// view returns for [tabular.WithPreview], so that the summary holds nothing that
// the view hides. It never holds a cell of a table with a row scope.
func Summarize(ctx context.Context, dataset *tabular.Dataset) (_ *Summary, err error) {
	defer parallel.Recover(&err)
	if dataset == nil {
		return nil, errors.New("discovery: the dataset is nil")
	}
	content, err := summarize(ctx, dataset, summaryKeys)
	if err != nil {
		return nil, err
	}
	return &Summary{*content}, nil
}

func summarize(ctx context.Context, dataset *tabular.Dataset, keys int) (*summaryJSON, error) {
	info, tables := dataset.Info(), tablesOf(dataset)
	s := &summaryJSON{Format: summaryFormat, Name: info.Name, Description: info.Description, ID: info.ID}
	s.Tables = make([]describe.Outline, len(tables))
	for _, ref := range searchable(tables) {
		t, tabs := tables[ref.Table], make([]*columnar.Table, len(ref.Tabs))
		for i, at := range ref.Tabs {
			tabs[i], s.Tables[at] = tables[at], describe.NewOutline(tables[at], tables[at])
		}
		// Reading the cells of "All tabs" would copy them, so they are read from its tabs if all are there.
		holders := []*columnar.Table{t}
		if len(tabs) > 0 && len(tabs) == len(t.Parts) && !slices.ContainsFunc(tabs, isScoped) {
			holders = slices.Clone(tabs)
		}
		s.Tables[ref.Table] = describe.NewOutline(t, holders...)
		values, err := rank.ReadValues(ctx, keys, slices.DeleteFunc(holders, isScoped)...)
		if err != nil {
			return nil, err
		}
		s.Entries = append(s.Entries, entry{ref, rank.NewDocument(t, tabs, values)})
	}
	return s, nil
}

// tablesOf returns every table that a query can name.
func tablesOf(dataset *tabular.Dataset) (tables []*columnar.Table) {
	for _, t := range toolkit.Tables(dataset) {
		tables = append(tables, opaque.Open(t))
	}
	return tables
}

// searchable returns what to index of a source's tables. Similar tabs are indexed
// with "All tabs" as one document, so that they do not compete with each other.
func searchable(tables []*columnar.Table) []tableRef {
	refs, places := make([]tableRef, len(tables)), map[string]int{}
	for i, t := range tables {
		refs[i].Table, places[t.Name] = i, i
	}
	stacked := make([]bool, len(tables))
	for i, t := range tables {
		for _, name := range t.Parts {
			if at, found := places[name]; found && !stacked[at] && tables[at].Parts == nil {
				refs[i].Tabs, stacked[at] = append(refs[i].Tabs, at), true
			}
		}
	}
	return slices.DeleteFunc(refs, func(ref tableRef) bool { return stacked[ref.Table] })
}

func isScoped(t *columnar.Table) bool { return t.Scoped }

// MarshalBinary returns the summary's stored form, which has a format version.
func (s *Summary) MarshalBinary() ([]byte, error) {
	return json.Marshal(&s.content, jsontext.AllowInvalidUTF8(true))
}

// UnmarshalBinary reads what [Summary.MarshalBinary] wrote. If it fails,
// summarize the source again.
func (s *Summary) UnmarshalBinary(data []byte) error {
	var content summaryJSON
	err := json.Unmarshal(data, &content)
	if err = cmp.Or(err, content.check()); err != nil {
		return fmt.Errorf("discovery: reading a summary: %w", err)
	}
	s.content = content
	return nil
}

func (s *summaryJSON) check() error {
	if s.Format != summaryFormat {
		return fmt.Errorf("it has format %d, and this version reads format %d", s.Format, summaryFormat)
	}
	outOfRange := func(table int) bool { return table < 0 || table >= len(s.Tables) }
	for _, e := range s.Entries {
		if e.Document == nil || len(e.Document.Tabs) != len(e.Tabs) || outOfRange(e.Table) || slices.ContainsFunc(e.Tabs, outOfRange) {
			return errors.New("it is damaged")
		}
	}
	return nil
}

// Size estimates the bytes of memory that a knowledge base uses for the
// summary. The knowledge base does not keep the summary itself.
func (s *Summary) Size() int {
	const perSource = 400
	size := perSource + len(s.content.Name) + len(s.content.Description)
	for _, t := range s.content.Tables {
		size += t.Size()
	}
	for _, e := range s.content.Entries {
		size += e.Document.Size()
	}
	return size
}
