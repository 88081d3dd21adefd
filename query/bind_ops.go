package query

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/engine/operand"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// opRule is what an op means, and how a result words it.
type opRule struct {
	words string
	// negates is set for an op that passes the rows that its pair does not.
	negates bool
	// values is how many it takes, or anyValues.
	values   int
	relation eval.Relation // for an op that can compare two columns
}

const anyValues = -1

var opRules = map[Op]opRule{
	OpEq:          {words: "=", values: 1, relation: eval.Relation{Equal: true}},
	OpNe:          {words: "≠", values: 1, relation: eval.Relation{Equal: true}, negates: true},
	OpGt:          {words: ">", values: 1, relation: eval.Relation{Above: true}},
	OpGte:         {words: ">=", values: 1, relation: eval.Relation{Equal: true, Above: true}},
	OpLt:          {words: "<", values: 1, relation: eval.Relation{Below: true}},
	OpLte:         {words: "<=", values: 1, relation: eval.Relation{Below: true, Equal: true}},
	OpContains:    {words: "contains", values: 1},
	OpNotContains: {words: "does not contain", values: 1, negates: true},
	OpStartsWith:  {words: "starts with", values: 1},
	OpEndsWith:    {words: "ends with", values: 1},
	OpIn:          {words: "is one of", values: anyValues},
	OpNotIn:       {words: "is none of", values: anyValues, negates: true},
	OpBetween:     {words: "is between", values: 2},
	OpIsEmpty:     {words: "is empty", negates: true},
	OpNotEmpty:    {words: "is not empty"},
}

// test is a condition on one column, at its place in the query.
type test struct {
	*Condition
	opRule
	field *field
	path  string
}

func (t *test) valuePath(i int) string {
	if t.values == 1 {
		return t.path + ".value"
	}
	return itemPath(t.path+".values", i)
}

func (cl *clause) bindTest(c *Condition, path string) (bound, error) {
	f, err := cl.scope.find(c.Column, path+".column")
	if err != nil {
		return bound{}, err
	}
	rule, known := opRules[c.Op]
	if !known {
		return bound{}, unknownWord(path+".op", "op", c.Op, allOps)
	}
	if cl.scope.isFiller(c.OtherColumn) {
		c = &Condition{Column: c.Column, Op: c.Op, Values: c.Values}
	}
	t := &test{c, rule, f, path}
	if err := t.checkValues(); err != nil {
		return bound{}, err
	}
	var b bound
	switch op := c.Op; {
	case c.OtherColumn != "":
		b, err = cl.bindColumns(t)
	case op == OpIsEmpty || op == OpNotEmpty:
		cl.used(use{field: f})
		b.Filter = f.column.Filled()
	case op == OpEq || op == OpNe || op == OpIn || op == OpNotIn:
		b, err = cl.bindEqual(t)
	case op == OpContains || op == OpNotContains:
		b = cl.bindPart(t, eval.Anywhere)
	case op == OpStartsWith:
		b = cl.bindPart(t, eval.AtStart)
	case op == OpEndsWith:
		b = cl.bindPart(t, eval.AtEnd)
	default:
		b, err = cl.bindOrder(t)
	}
	if rule.negates {
		b.Filter = eval.Not(b.Filter)
	}
	b.words = f.words() + " " + rule.words + prefixed(" ", b.words)
	return b, err
}

// checkValues refuses values that the op cannot use.
func (t *test) checkValues() error {
	refuse := func(key, format string) error { return mistake(tool.InvalidQuery, t.path+"."+key, format, t.Op) }
	switch n := len(t.Values); {
	case t.OtherColumn != "" && t.relation == eval.Relation{}:
		return refuse("other_column", "%q cannot compare two columns. Only eq, ne, gt, gte, lt and lte can.")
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
	if t.Op != OpEq && t.Op != OpNe && t.values != anyValues {
		for i, v := range t.Values {
			if scalar.Trim(v.String()) == "" {
				return mistake(tool.InvalidQuery, t.valuePath(i), "%q needs a value that is not empty. To find empty cells, use is_empty.", t.Op)
			}
		}
	}
	return nil
}

// read returns one of a test's values as its column's type.
func (cl *clause) read(t *test, i int) (operand.Operand, error) {
	o, problem := operand.Read(scalar.Value(t.Values[i]), &t.field.Spec, t.field.column)
	if problem != "" {
		return o, mistake(tool.TypeMismatch, t.valuePath(i), "%s", problem)
	}
	if o.Caveat != "" {
		cl.note(t.field, o.Caveat)
	}
	return o, nil
}

func (cl *clause) bindEqual(t *test) (bound, error) {
	f, column := t.field, t.field.column
	if f.by == Weekday {
		column = column.Spelled()
	}
	cl.used(use{field: f, skipsStrays: f.Type.Family() == scalar.Date, equates: f.Type == scalar.Text && !t.negates})
	var (
		ranges       []index.Range
		texts, words []string
		empty        bool
	)
	for i, v := range t.Values {
		text := asText(v, column)
		if text == "" {
			empty, words = true, append(words, "(empty)")
			continue
		}
		if x := column.Index(); column.Type == scalar.Text || (len(x.Cells.Invalid) > 0 && x.Classes().OfText(x.Fold(text)) != 0) {
			texts, words = append(texts, text), append(words, "")
			if len(words) <= listedValues {
				words[i] = suggest.Quote(text)
			}
			if column.Type == scalar.Text {
				continue
			}
		}
		o, err := cl.read(t, i)
		switch {
		case err == nil && column.Type == scalar.Date && o.Keys.Low > o.Keys.High:
			return bound{}, mistake(tool.TypeMismatch, t.valuePath(i), "%s holds dates with no time of day, so none equals %s. Send the date alone.", f.words(), o.Words)
		case err == nil:
			ranges, words = append(ranges, o.Keys), append(words[:i], o.Words)
		case len(words) == i: // nor is it a stray
			return bound{}, withStrays(err, column.Index(), text)
		}
	}
	if f.Type == scalar.Text && f.cells != nil {
		cl.noteAbsent(f, texts)
	}
	filter := column.OneOf(ranges, texts)
	if empty {
		filter = eval.Or(filter, eval.Not(column.Filled()))
	}
	return bound{Filter: filter, words: listWords(words, ", ", listedValues)}, nil
}

// asText spells a value for comparing with a column's texts. Some SDKs send the
// ID 1042 as the number 1042.0, whose fraction counts only if a cell has it too.
func asText(v tabular.Value, column *eval.Column) string {
	text := scalar.Trim(v.String())
	if whole, cut := strings.CutSuffix(text, ".0"); cut && v.Type() == tabular.Number && column.Type == scalar.Text {
		if x := column.Index(); x.Classes().OfText(x.Fold(text)) == 0 {
			return whole
		}
	}
	return text
}

func (cl *clause) bindPart(t *test, place eval.Place) bound {
	cl.used(use{field: t.field})
	part := asText(t.Values[0], t.field.column)
	return bound{Filter: t.field.column.Holding(cl.ctx, part, place), words: suggest.Quote(part)}
}

func (cl *clause) bindOrder(t *test) (bound, error) {
	if err := t.needOrder(t.field, ".column"); err != nil {
		return bound{}, err
	}
	if err := awaitOrder(cl.ctx, t.field.column); err != nil {
		return bound{}, err
	}
	cl.used(use{field: t.field, skipsStrays: true})
	o, err := cl.read(t, 0)
	if err != nil {
		return bound{}, err
	}
	keys := index.Range{Low: math.MinInt64, High: math.MaxInt64}
	switch t.Op {
	case OpGt:
		keys.Low = o.Keys.High + 1
	case OpGte:
		keys.Low = o.Keys.Low
	case OpLt:
		keys.High = o.Keys.Low - 1
	case OpLte:
		keys.High = o.Keys.High
	default:
		high, err := cl.read(t, 1)
		if err != nil {
			return bound{}, err
		}
		keys, o.Words = index.Range{Low: o.Keys.Low, High: high.Keys.High}, o.Words+" and "+high.Words
		if high.Keys.Low <= o.Keys.High && keys.Low > keys.High {
			cl.note(t.field, "nothing is between "+o.Words+". The lower value must come first.")
		}
	}
	return bound{Filter: t.field.column.Within(keys), words: o.Words}, nil
}

func (t *test) needOrder(f *field, key string) error {
	if f.by == Weekday {
		return mistake(tool.TypeMismatch, t.path+key, "%s holds the names of weekdays. List the days with in.", f.words())
	}
	return f.needOrder(t.path + key)
}

func (cl *clause) bindColumns(t *test) (bound, error) {
	f, path := t.field, t.path+".other_column"
	other, err := cl.scope.find(t.OtherColumn, path)
	if err != nil {
		return bound{}, err
	}
	alike := f.Type.Family() == other.Type.Family()
	if !alike || t.relation.Below != t.relation.Above {
		if err := cmp.Or(t.needOrder(f, ".column"), t.needOrder(other, ".other_column")); err != nil {
			return bound{}, err
		}
	}
	if !alike {
		return bound{}, mistake(tool.TypeMismatch, path, "%s holds %s and %s holds %s, so they cannot be compared.",
			f.words(), operand.Plural(f.Type), other.words(), operand.Plural(other.Type))
	}
	if !operand.MayCompare(f.Unit, other.Unit) {
		return bound{}, mistake(tool.TypeMismatch, path, "%s is in %s and %s is in %s, so they cannot be compared.",
			f.words(), suggest.Quote(f.Unit), other.words(), suggest.Quote(other.Unit))
	}
	columns := [2]*eval.Column{}
	for i, side := range [...]*field{f, other} {
		cl.used(use{field: side, skipsStrays: true})
		if columns[i] = side.column; side.Type != side.column.Type {
			columns[i] = side.column.Spelled()
		}
	}
	return bound{Filter: eval.Compare(columns[0], t.relation, columns[1]), words: other.words()}, nil
}

// withStrays adds to the error about a value the strays that it could be a slip for.
func withStrays(err error, x *index.Index, text string) error {
	var coded *tool.Error
	if len(x.Cells.Invalid) > 0 && errors.As(err, &coded) {
		if nearest := x.Nearest(text, nearestValues); len(nearest) > 0 {
			coded.Message += " Some cells hold " + suggest.List(nearest) + "."
		}
	}
	return err
}

// listedValues is how many values of a list a result spells out.
const listedValues = 8

// listWords joins the first n of words, and counts the rest.
func listWords(words []string, separator string, n int) string {
	if len(words) > n {
		words = append(slices.Clone(words[:n]), strconv.Itoa(len(words)-n)+" more")
	}
	return strings.Join(words, separator)
}
