package rank

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// mostSections is how many section labels of a table are indexed as names. The rest are found as cells.
const mostSections = 50

// Document is all that a search needs of one table. Its JSON form is stored.
type Document struct {
	Name        string   `json:"name,omitempty"`
	Aliases     []string `json:"aliases,omitempty"`
	Description string   `json:"description,omitempty"`
	Title       string   `json:"title,omitempty"`
	Notes       []string `json:"notes,omitempty"`
	Sections    []string `json:"sections,omitempty"`
	// Tabs names the similar tabs that the document stands for, if it stands for several.
	Tabs    []string `json:"tabs,omitempty"`
	Columns []Column `json:"columns"`
	Cells   Cells    `json:"cells"`
}

// Column is the texts by which a column is found.
type Column struct {
	Name        string   `json:"name"`
	Aliases     []string `json:"aliases,omitempty"`
	Description string   `json:"description,omitempty"`
}

// Cells is the stored form of [Values].
type Cells struct {
	Keys   Keys     `json:"keys,omitempty"`
	Series []Series `json:"series,omitempty"`
}

// Keys is a list of keys. As text it is base64, of eight little-endian bytes for each.
type Keys []key

// MarshalText returns the keys as base64.
func (keys Keys) MarshalText() ([]byte, error) {
	raw := make([]byte, 0, 8*len(keys))
	for _, k := range keys {
		raw = binary.LittleEndian.AppendUint64(raw, uint64(k))
	}
	return base64.StdEncoding.AppendEncode(nil, raw), nil
}

// UnmarshalText reads what MarshalText wrote.
func (keys *Keys) UnmarshalText(text []byte) error {
	raw, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(raw)%8 != 0 {
		return errors.New("the keys are damaged")
	}
	*keys = make(Keys, len(raw)/8)
	for i := range *keys {
		(*keys)[i] = key(binary.LittleEndian.Uint64(raw[8*i:]))
	}
	return nil
}

// NewDocument returns the document of a table. If the table stacks similar tabs,
// tabs holds them, and the document takes their names and texts too.
// values must not be used afterwards.
func NewDocument(t *columnar.Table, tabs []*columnar.Table, values *Values) *Document {
	d := &Document{Name: t.Name, Description: t.Description, Title: t.Title}
	d.Cells = Cells{slices.DeleteFunc(values.slots, func(k key) bool { return k == 0 }), values.series}
	for _, c := range t.Columns {
		d.Columns = append(d.Columns, Column{c.Name, c.Aliases, c.Description})
	}
	if len(tabs) == 0 {
		d.addTexts(t)
		return d
	}
	d.Name, d.Description = "", "" // those of "All tabs" say nothing of the rows
	for _, tab := range tabs {
		d.Tabs, d.Notes = append(d.Tabs, tab.Name), appendNew(d.Notes, tab.Title, tab.Description)
		d.addTexts(tab)
	}
	return d
}

func (d *Document) addTexts(t *columnar.Table) {
	d.Aliases = appendNew(appendNew(d.Aliases, t.Aliases...), t.ExcelName)
	d.Notes = appendNew(appendNew(d.Notes, t.Details...), t.Notes...)
	for _, c := range t.Columns {
		if c.SectionFrom != nil {
			c.Cells().EachText(func(label string, _ int) bool {
				d.Sections = appendNew(d.Sections, label)
				return len(d.Sections) < mostSections
			})
		}
	}
}

// appendNew appends those of texts that are neither empty nor near the end of the
// list. Looking no further back keeps a sheet with thousands of notes quick.
func appendNew(list []string, texts ...string) []string {
	const lookBack = mostSections // so that no section label is listed twice
	for _, text := range texts {
		if text != "" && !slices.Contains(list[max(0, len(list)-lookBack):], text) {
			list = append(list, text)
		}
	}
	return list
}

// Size estimates the bytes that the document takes in an [Index].
func (d *Document) Size() int {
	const perTable, perColumn, perKey, perSeries, perByteOfText = 400, 80, 9, 32, 6
	text := len(d.Name) + len(d.Description) + len(d.Title)
	for _, s := range slices.Concat(d.Aliases, d.Notes, d.Sections, d.Tabs) {
		text += len(s)
	}
	for _, c := range d.Columns {
		text += len(c.Name) + len(c.Description)
	}
	return perTable + perColumn*len(d.Columns) + perKey*len(d.Cells.Keys) + perSeries*len(d.Cells.Series) + perByteOfText*text
}
