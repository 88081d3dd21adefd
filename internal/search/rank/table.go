package rank

import (
	"path"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/search/words"
)

// A phrase is the terms of one name, without its fillers.
type phrase []string

// A subject is a name of a table, which says what its rows are.
type subject struct {
	terms phrase
	head  string // the last term: "order items" are items
}

// Table is a [Document] in the form that the index searches.
type Table struct {
	subjects []subject
	columns  []phrase
	tabs     []tabName
	headers  []hash // of the columns' names, sorted
	dated    bool   // whether its name or its source's holds a year
	size     int    // how many entries it added to the index

	// These move into the index when the table is added.
	terms map[string]float32 // each term's weight, by where it stands
	cells Cells
}

// Source is what a table's source says of itself.
type Source struct {
	Name, Description string
	Tables            int
}

// NewTable splits and stems the texts of a document.
func NewTable(source Source, d *Document) *Table {
	t := &Table{terms: map[string]float32{}, cells: d.Cells, tabs: tabNames(d.Tabs)}
	for _, name := range slices.Concat([]string{d.Name}, d.Aliases, d.Tabs) {
		t.addSubject(name)
	}
	file := withoutExtension(source.Name)
	if file != d.Name && (source.Tables == 1 || len(t.subjects) == 0) {
		t.addSubject(file)
	}
	t.add(file, inSourceName)
	t.dated = slices.ContainsFunc(words.Split(file+" "+d.Name+" "+d.Title), words.Word.IsYear)
	if title := t.add(d.Title, inTitle); len(title) > 0 {
		t.subjects = append(t.subjects, subject{terms: title}) // no one word of a title says what a row is
	}
	for _, text := range slices.Concat([]string{source.Description, d.Description}, d.Sections) {
		t.add(text, inDescription)
	}
	for _, note := range d.Notes {
		t.add(note, inNote)
	}
	for _, c := range d.Columns {
		for _, name := range append([]string{c.Name}, c.Aliases...) {
			if p := t.add(name, inColumnName); len(p) > 0 {
				t.columns = append(t.columns, p)
			}
			t.addAcronyms(name)
		}
		t.add(c.Description, inDescription)
		t.headers = append(t.headers, extend(emptyHash, strings.Join(terms(words.Split(c.Name)), "")))
	}
	slices.Sort(t.headers)
	return t
}

func withoutExtension(name string) string {
	switch ext := path.Ext(name); strings.ToLower(ext) {
	case ".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".html", ".htm", ".xml", ".json":
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// addSubject adds a name of the table itself. Numbers, months and words such as
// "data" and "sheet" are left out of the subject, since they do not say what a row is.
func (t *Table) addSubject(name string) {
	t.add(name, inTableName)
	list := slices.DeleteFunc(words.Split(name), func(w words.Word) bool {
		return w.Kind != words.Glyph && (scalar.HasDigit(w.Text) || words.IsPadding(w.Text) || words.IsCalendarName(w.Text))
	})
	p := terms(list)
	if len(p) == 0 {
		return
	}
	head := p[len(p)-1]
	if len(p) > 1 && strings.HasSuffix(list[len(list)-1].Text, "ed") { // "Invoices received" are invoices
		head = p[len(p)-2]
	}
	slices.Sort(p)
	t.subjects = append(t.subjects, subject{slices.Compact(p), head})
}

func (t *Table) add(text string, weight float32) phrase {
	list := words.Split(text)
	p := terms(list)
	for _, term := range p {
		t.terms[term] = max(t.terms[term], weight)
	}
	for _, w := range list {
		switch w.Kind {
		case words.Glyph:
			t.terms[w.Text] = max(t.terms[w.Text], weight*loneGlyph)
		case words.Letters:
			t.terms[sameWord(w.Text)] = max(t.terms[sameWord(w.Text)], weight*unstemmed)
		}
	}
	return p
}

// addAcronyms adds the words of a header that are three or four capitals, such as MRR.
func (t *Table) addAcronyms(header string) {
	for word := range strings.FieldsSeq(header) {
		if (len(word) == 3 || len(word) == 4) && strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" {
			t.terms[acronym(strings.ToLower(word))] = inColumnName
		}
	}
}

// acronym returns the term for a word in capitals, which the initials of a phrase may spell.
func acronym(initials string) string { return "^" + initials }

// sameWord returns a term that matches only a word and its plural, where a stem matches more.
func sameWord(word string) string { return "=" + words.Singular(word) }

// terms returns the stems of words, and the overlapping pairs of a run of glyphs.
func terms(list []words.Word) phrase {
	var p phrase
	for i, w := range list {
		switch {
		case startsGlyphPair(list, i):
			p = append(p, w.Text+list[i+1].Text)
		case startsGlyphPair(list, i-1), words.RoleOf(w.Text) == words.Filler:
		default:
			p = append(p, words.Stem(w.Text))
		}
	}
	return p
}

// startsGlyphPair reports whether word i and the next are glyphs of one run.
func startsGlyphPair(list []words.Word, i int) bool {
	return i >= 0 && i+1 < len(list) && list[i].Kind == words.Glyph && list[i+1].Kind == words.Glyph && list[i+1].Joined
}

// resembles reports whether two tables have nearly the same columns, as this
// year's and last year's do.
func (t *Table) resembles(other *Table) bool {
	shared := 0
	for _, header := range t.headers {
		if _, found := slices.BinarySearch(other.headers, header); found {
			shared++
		}
	}
	return 4*shared >= 3*max(len(t.headers), len(other.headers))
}
