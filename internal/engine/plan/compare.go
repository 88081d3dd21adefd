package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/engine/operand"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// test is a condition on one column, while it is being bound.
type test struct {
	*filterBinder
	*Condition
	*operator
	field *field
	path  string
}

func (b *filterBinder) bindTest(c *Condition, path string) (condition, error) {
	f, err := b.scope.find(c.Column, path+".column")
	if err != nil {
		return condition{}, err
	}
	op, err := lookUp(b.Plan, operators, c.Op, path, "op")
	if err != nil {
		return condition{}, err
	}
	if b.scope.isFiller(c.OtherColumn) {
		c = &Condition{Column: c.Column, Op: c.Op, Values: c.Values}
	}
	t, bind := &test{b, c, op, f, path}, op.bind
	if err := t.checkValues(); err != nil {
		return condition{}, err
	}
	if c.OtherColumn != "" {
		bind = bindColumns
	}
	bound, err := bind(t)
	if op.negates {
		bound.compile = bound.negated()
	}
	bound.words = f.words() + " " + op.words + prefixed(" ", bound.words)
	return bound, err
}

// checkValues refuses values that the operator cannot use.
func (t *test) checkValues() error {
	refuse := func(key, format string) error { return mistake(tool.InvalidQuery, t.path+"."+key, format, t.Op) }
	switch n := len(t.Values); {
	case t.OtherColumn != "" && t.relation == eval.Relation{}:
		return mistake(tool.InvalidQuery, t.path+".other_column", "%q cannot compare two columns. These can: %s.",
			t.Op, namesWhere(t.Plan, operators, func(op operator) bool { return op.relation != eval.Relation{} }))
	case t.OtherColumn != "" && n > 0:
		return refuse("other_column", "%q takes a value or other_column, not both.")
	case t.OtherColumn != "":
		return nil
	case t.values == 0 && n > 0:
		return refuse("value", "%q takes no value.")
	case t.values == 1 && n == 0:
		return refuse("value", "%q needs a value. To find empty cells, use is_empty.")
	case t.values == 1 && n > 1:
		return refuse("values", `%q takes one value. For several, use in or not_in, or put one condition for each under "any".`)
	case t.values == 2 && n != 2:
		return refuse("values", "%q takes two values: the lowest and the highest.")
	case t.values == anyValues && n == 0:
		return refuse("values", "%q needs at least one value.")
	}
	return nil
}

// refuseEmpty refuses an empty value, which only a test for equality can use.
func (t *test) refuseEmpty() error {
	for i, v := range t.Values {
		if scalar.Trim(v.String()) == "" {
			return mistake(tool.InvalidQuery, t.valuePath(i), "%q needs a value that is not empty. To find empty cells, use is_empty.", t.Op)
		}
	}
	return nil
}

func (t *test) valuePath(i int) string {
	if t.values == 1 {
		return t.path + ".value"
	}
	return itemPath(t.path+".values", i)
}

// read returns one of the values as the column's type.
func (t *test) read(i int) (operand.Operand, error) {
	f, v := t.field, t.Values[i]
	if f.listed != nil {
		if place := suggest.Find(v.String(), f.listed); place >= 0 {
			return operand.Place(place, f.listed[place]), nil
		}
		return operand.Operand{}, mistake(tool.TypeMismatch, t.valuePath(i), `%s goes in the order of "unpivot", in which %s has no place. Use one of %s.`,
			f.words(), suggest.Quote(v.String()), suggest.List(f.listed))
	}
	o, err := operand.Reader{Spec: &f.Spec, Now: t.options.Now}.Read(scalar.Value(v), f.keyType())
	if err != nil {
		return o, mistake(tool.TypeMismatch, t.valuePath(i), "%v", err)
	}
	if o.Caveat != "" {
		t.notes.about(f, o.Caveat)
	}
	t.notes.aboutZone(f)
	t.notes.showsScaled = t.notes.showsScaled || f.scaled
	return o, nil
}

// text spells one of the values for comparing with the column's texts. Some SDKs
// send the ID 1042 as the number 1042.0, whose fraction counts only if a cell has it too.
func (t *test) text(i int) string {
	v := t.Values[i]
	text := scalar.Trim(v.String())
	if whole, cut := strings.CutSuffix(text, ".0"); cut && v.Type() == tabular.Number && t.field.Type == scalar.Text && !t.field.holds(text) {
		return whole
	}
	return text
}

func bindFilled(t *test) (condition, error) {
	t.uses = append(t.uses, use{field: t.field})
	return condition{compile: func(r *run) eval.Filter { return r.column(t.field).Filled() }}, nil
}

// bindPart returns the binder of a test for a text at some place in a cell.
func bindPart(place index.Place) func(*test) (condition, error) {
	return func(t *test) (condition, error) {
		f, part := t.field, t.text(0)
		if place == index.AsItem && strings.ContainsAny(part, index.ListSeparators) {
			return condition{}, mistake(tool.InvalidQuery, t.valuePath(0), "%q takes one item of a list. Give each item a condition of its own.", t.Op)
		}
		if f.Type == scalar.Number && strings.ContainsFunc(part, unicode.IsLetter) {
			t.notes.about(f, "it holds numbers, which are searched without the unit or mark that the sheet writes beside them.")
		}
		u := use{field: f}
		if f.Type == scalar.Text && f.cells != nil && !t.noteAccents(f, part, f.shows.MatchingButForAccents(part, place, nearestValues)) {
			u.ifNonePass = func() { t.noteAccents(f, part, f.shows.AnyMatchingButForAccents(part, place)) }
		}
		t.uses, t.findsText = append(t.uses, u), t.findsText || !t.negates
		return condition{words: suggest.Quote(part), compile: func(r *run) eval.Filter { return r.column(f).Holding(r.ctx, part, place) }}, t.refuseEmpty()
	}
}

// bindRange binds a test of a column's order against one value or two.
func bindRange(t *test) (condition, error) {
	f := t.field
	if err := cmp.Or(t.refuseEmpty(), t.needOrder(f, ".column")); err != nil {
		return condition{}, err
	}
	t.uses = append(t.uses, use{field: f, skipsInvalid: true})
	first, err := t.read(0)
	if err != nil {
		return condition{}, err
	}
	if _, isNumber := scalar.ParseNumber(t.text(0), scalar.Point); isNumber && f.keyType() == scalar.Text && !f.hasCustomOrder() {
		t.notes.about(f, "it holds text, so it was compared letter by letter, which puts 10 before 9."+compareAdvice)
	}
	last, words := first, first.Words
	if t.values == 2 {
		if last, err = t.read(1); err != nil {
			return condition{}, err
		}
		words += " and " + last.Words
	}
	return condition{words: words, compile: func(r *run) eval.Filter {
		column := r.column(f)
		if r.fails(column.AwaitOrder(r.ctx)) {
			return eval.Filter{}
		}
		low := first.Keys(column)
		if t.values == 1 {
			return column.Within(keysThatRelate(t.relation, low))
		}
		high := last.Keys(column)
		if high.Low <= low.High && low.Low > high.High {
			if f.isCyclic() { // as from November to February
				return eval.Or(column.Within(index.Range{Low: low.Low, High: math.MaxInt64}), column.Within(index.Range{Low: math.MinInt64, High: high.High}))
			}
			r.notes.about(f, "nothing is between "+words+". The lower value must come first.")
		}
		return column.Within(index.Range{Low: low.Low, High: high.High})
	}}, nil
}

// keysThatRelate returns the keys that are above or below a value, as the relation
// says. The range equal holds the keys that equal the value.
func keysThatRelate(relation eval.Relation, equal index.Range) index.Range {
	switch {
	case relation.Above && relation.Equal:
		return index.Range{Low: equal.Low, High: math.MaxInt64}
	case relation.Above:
		return index.Range{Low: equal.High + 1, High: math.MaxInt64}
	case relation.Equal:
		return index.Range{Low: math.MinInt64, High: equal.High}
	}
	return index.Range{Low: math.MinInt64, High: equal.Low - 1}
}

func (t *test) needOrder(f *field, key string) error {
	if f.bucket != nil && f.bucket.namesDays {
		return mistake(tool.TypeMismatch, t.path+key, "%s holds the names of weekdays. List the days with in.", f.words())
	}
	if t.values == 2 { // between wraps around by itself
		return f.needOrder(t.path + key)
	}
	return t.useOrder(f, t.path+key)
}

// bindColumns binds a comparison of two columns.
func bindColumns(t *test) (condition, error) {
	f, path := t.field, t.path+".other_column"
	other, err := t.scope.find(t.OtherColumn, path)
	if err != nil {
		return condition{}, err
	}
	alike, ordered := f.Type.Family() == other.Type.Family(), t.relation.Below != t.relation.Above
	if !alike || ordered {
		if err := cmp.Or(t.needOrder(f, ".column"), t.needOrder(other, ".other_column")); err != nil {
			return condition{}, err
		}
	}
	if !alike {
		return condition{}, mistake(tool.TypeMismatch, path, "%s holds %s and %s holds %s, so they cannot be compared.",
			f.words(), operand.Plural(f.Type), other.words(), operand.Plural(other.Type))
	}
	sameOrder := f.Calendar == other.Calendar && slices.Equal(f.listed, other.listed)
	if !sameOrder && ordered {
		return condition{}, mistake(tool.TypeMismatch, path, "%s and %s do not hold the same kind of period, so neither comes before the other.", f.words(), other.words())
	}
	if err := needSameUnit(f, other, path, "compared"); err != nil {
		return condition{}, err
	}
	t.notes.aboutHeaderUnits([]*field{f, other})
	t.uses = append(t.uses, use{field: f, skipsInvalid: true}, use{field: other, skipsInvalid: true})
	return condition{words: other.words(), compile: func(r *run) eval.Filter {
		side := func(f *field) *eval.Column {
			if column := r.column(f); f.Type == column.Type && (sameOrder || !f.hasCustomOrder()) {
				return column
			}
			return f.column.Spelled()
		}
		return eval.Compare(side(f), t.relation, side(other))
	}}, nil
}
