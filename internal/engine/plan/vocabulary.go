package plan

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Word is what every entry of the four tables has.
type Word struct {
	// Name is the word as JSON spells it.
	Name string
	// Hint, if not empty, tells a model in a few words what the name does not.
	// Every schema pays for it.
	Hint string
	// advanced words are left out of a basic tool.
	advanced bool
}

func (w Word) word() Word { return w }

type entry interface{ word() Word }

// Words is some of the words of one table, in order.
type Words []Word

// Names returns the words' names.
func (words Words) Names() []string {
	names := make([]string, len(words))
	for i, w := range words {
		names[i] = w.Name
	}
	return names
}

// Hints returns the words' hints as sentences, for a schema.
func (words Words) Hints() string {
	var hints []string
	for _, w := range words {
		if w.Hint != "" {
			hints = append(hints, w.Name+": "+w.Hint+".")
		}
	}
	return strings.Join(hints, " ")
}

// Vocabulary is the words that a query may use.
type Vocabulary struct {
	Operators, Aggregates, Buckets Words
	// RowFunctions work in derive and in then, and WindowFunctions only in then.
	RowFunctions, WindowFunctions Words
}

// VocabularyFor returns the words of a basic tool, or of a full one.
func VocabularyFor(basic bool) Vocabulary {
	v := Vocabulary{Operators: wordsOf(operators, basic), Aggregates: wordsOf(aggregates, basic), Buckets: wordsOf(buckets, basic)}
	for i := 0; i < len(functions) && !basic; i++ {
		if f := &functions[i]; f.window == nil {
			v.RowFunctions = append(v.RowFunctions, f.Word)
		} else {
			v.WindowFunctions = append(v.WindowFunctions, f.Word)
		}
	}
	return v
}

func wordsOf[T entry](table []T, basic bool) (words Words) {
	for _, e := range table {
		if w := e.word(); !basic || !w.advanced {
			words = append(words, w)
		}
	}
	return words
}

// named returns the entry of a table that has a name, or nil.
func named[T entry](table []T, name string) *T {
	for i := range table {
		if table[i].word().Name == name {
			return &table[i]
		}
	}
	return nil
}

// lookUp is like named, but returns an error for a word that the tool does not
// have. The word stands under key in the object at path.
func lookUp[T entry](p *Plan, table []T, name, path, key string) (*T, error) {
	if e := named(table, name); e != nil && (!p.options.Basic || !(*e).word().advanced) {
		return e, nil
	}
	known := suggest.List(wordsOf(table, p.options.Basic).Names())
	if name == "" {
		return nil, mistake(tool.InvalidQuery, path+"."+key, "%q is missing. Use one of %s.", key, known)
	}
	return nil, mistake(tool.InvalidQuery, path+"."+key, "No %s %s. Use one of %s.", key, suggest.Quote(name), known)
}

// namesWhere lists the names of the entries of a table that pass a test.
func namesWhere[T entry](p *Plan, table []T, passes func(T) bool) string {
	chosen := slices.DeleteFunc(slices.Clone(table), func(e T) bool { return !passes(e) })
	return strings.Join(wordsOf(chosen, p.options.Basic).Names(), ", ")
}
