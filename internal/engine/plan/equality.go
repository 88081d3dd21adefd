package plan

import (
	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/engine/operand"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/tabular/tool"
)

// equality is the values of a test for equality.
type equality struct {
	operands []operand.Operand
	texts    []string // for texts and invalid cells
	absent   []string // those of texts that match nothing
	empty    bool
	// found, if not nil, holds the rows that equal each value. They come from a scan,
	// so the column's index need not be built.
	found [][]int32
}

func bindEqual(t *test) (condition, error) {
	f, e, words := t.field, new(equality), make([]string, len(t.Values))
	texts := make([]string, len(t.Values))
	for i := range texts {
		texts[i] = t.text(i)
	}
	if f.cells != nil && f.Calendar == 0 {
		e.found, _ = f.shows.Find(texts)
	}
	t.uses = append(t.uses, use{field: f, skipsInvalid: f.Type.Family() == scalar.Date})
	if f.Type == scalar.Text && !t.negates {
		t.uses[len(t.uses)-1].equates = e
	}
	for i := range t.Values {
		var err error
		if words[i], err = e.add(t, i, texts[i]); err != nil {
			return condition{}, err
		}
	}
	t.findsText = t.findsText || (e.texts != nil && !t.negates)
	if f.Type == scalar.Text && f.cells != nil {
		t.noteMisses(f, e.texts, e.absent)
	}
	return condition{words: listWords(words, ", ", listedValues), compile: func(r *run) eval.Filter {
		column := r.column(f)
		if f.bucket != nil && f.bucket.namesDays {
			column = column.Spelled()
		}
		if e.empty {
			return eval.Or(e.filled(column), eval.Not(column.Filled()))
		}
		return e.filled(column)
	}}, nil
}

// filled passes the cells that equal any of the values that are not empty.
func (e *equality) filled(column *eval.Column) eval.Filter {
	if e.found != nil {
		return eval.Listed(e.found)
	}
	ranges := make([]index.Range, len(e.operands))
	for i := range ranges {
		ranges[i] = e.operands[i].Keys(column)
	}
	return column.OneOf(ranges, e.texts)
}

// add reads one of a test's values, and returns it in words. It may match by its
// spelling, by what it means as the column's type, or both.
func (e *equality) add(t *test, i int, text string) (words string, err error) {
	f := t.field
	if text == "" {
		e.empty = true
		return "(empty)", nil
	}
	isText, held := f.keyType() == scalar.Text, (e.found == nil && f.holds(text)) || (e.found != nil && len(e.found[i]) > 0)
	if isText || held {
		if e.texts = append(e.texts, text); i < listedValues {
			words = suggest.Quote(text)
		}
	}
	if isText && f.Calendar == 0 {
		if !held {
			e.absent = append(e.absent, text)
		}
		return words, nil
	}
	switch o, err := t.read(i); {
	case err == nil && f.keyType() == scalar.Date && o.HasTimeOfDay():
		return "", mistake(tool.TypeMismatch, t.valuePath(i), "%s holds dates with no time of day, so none equals %s. Send the date alone.", f.words(), o.Words)
	case err == nil:
		e.operands = append(e.operands, o)
		return o.Words, nil
	case !held && isText:
		e.absent = append(e.absent, text)
	case !held:
		return "", withInvalidCells(err, f, text)
	}
	return words, nil
}

// withInvalidCells adds, to the error about a value, the column's invalid cells
// that it could be a typo for.
func withInvalidCells(err error, f *field, text string) error {
	if f.shows != nil && len(f.shows.Cells.Invalid) > 0 {
		if nearest := f.shows.Nearest(text, nearestValues); len(nearest) > 0 {
			return withAdvice(err, " Some cells hold "+suggest.List(nearest)+".")
		}
	}
	return err
}
