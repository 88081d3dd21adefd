package plan

import (
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/engine/operand"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular/tool"
)

// step is one step of derive or then. A step that works row by row has no stage,
// because it is computed when its column is first needed: see [run.column].
type step struct {
	*function
	operands []*field
	out      *field
	path     string
	phrase   string // for "ran"
	// hasMerges is set if any column that it is computed from has merged cells.
	hasMerges bool
}

// bindStep binds a step, adds its column to a scope, and returns that column.
func (p *Plan) bindStep(in *scope, asked *Step, path string, inThen bool) (*field, error) {
	fn, err := p.lookUpFunction(asked, path, inThen)
	if err != nil {
		return nil, err
	}
	name := scalar.Trim(asked.As)
	if name == "" {
		return nil, mistake(tool.InvalidQuery, path+".as", `A step needs "as": the name of its new column.`)
	}
	if slices.ContainsFunc(in.names, func(taken string) bool { return suggest.SameName(taken, name) }) {
		return nil, mistake(tool.InvalidQuery, path+".as", "There is a column %s already. Give the step a new name.", suggest.Quote(name))
	}
	s := &step{function: fn, path: path}
	if err := s.bindOperands(p, in, asked.Of); err != nil {
		return nil, err
	}
	s.hasMerges = slices.ContainsFunc(s.operands, func(f *field) bool {
		return (f.cells != nil && len(f.cells.Merges) > 0) || (f.step != nil && f.step.hasMerges)
	})
	s.out = fn.result(s.operands)
	s.out.Name, s.out.step = name, s
	s.phrase = s.out.words() + " = " + s.operandWords()
	if fn.window != nil {
		if err := p.bindWindow(in, s, asked); err != nil {
			return nil, err
		}
	}
	in.add(s.out)
	return s.out, nil
}

// lookUpFunction returns a step's function, if the step has the parts that it takes.
func (p *Plan) lookUpFunction(asked *Step, path string, inThen bool) (*function, error) {
	fn, err := lookUp(p, functions, asked.Fn, path, "fn")
	switch n := len(asked.Of); {
	case err != nil && named(aggregates, asked.Fn) != nil:
		return nil, mistake(tool.InvalidQuery, path+".fn", `%s goes in "aggregates". For a sum or a mean on every row, use total or average in "then".`, asked.Fn)
	case err != nil:
		return nil, err
	case fn.window != nil && !inThen:
		return nil, mistake(tool.InvalidQuery, path+".fn", `%s reads other rows, so it goes in "then", not in "derive". To filter by it, use "having".`, fn.Name)
	case fn.window == nil && len(asked.Within) > 0:
		return nil, mistake(tool.InvalidQuery, path+".within", `%s works on one row, so it takes no "within".`, fn.Name)
	case fn.along == noAlong && asked.Along.Column != "":
		return nil, mistake(tool.InvalidQuery, path+".along", `%s takes no "along". These do: %s.`,
			fn.Name, namesWhere(p, functions, func(f function) bool { return f.along != noAlong }))
	case fn.most == 0 && n > 0:
		return nil, mistake(tool.InvalidQuery, path+".of", `%s takes no "of". Name its column in "along", with "desc" for the highest first.`, fn.Name)
	case n > maxOperands:
		return nil, tooMany(path+".of", maxOperands)
	case n < fn.least && fn.least < fn.most:
		return nil, mistake(tool.InvalidQuery, path+".of", `%s needs %d or more operands in "of".`, fn.Name, fn.least)
	case n < fn.least || n > fn.most:
		return nil, mistake(tool.InvalidQuery, path+".of", `%s needs %s in "of".`, fn.Name, counted(fn.least, "operand", "operands"))
	}
	return fn, nil
}

// bindOperands binds the columns first, because they decide how the constants are read.
func (s *step) bindOperands(p *Plan, in *scope, of []Operand) (err error) {
	s.operands = make([]*field, len(of))
	var model *field // the first column that has a type of its own
	for i, o := range of {
		path := itemPath(s.path+".of", i)
		switch isColumn := o.Column != "" && (o.Value.IsEmpty() || !in.isFiller(o.Column)); {
		case isColumn && !o.Value.IsEmpty():
			return mistake(tool.InvalidQuery, path, `An operand is a "column" or a "value", not both. Make each an item of its own.`)
		case isColumn:
			if s.operands[i], err = in.find(o.Column, path+".column"); err != nil {
				return err
			}
			if model == nil && !s.operands[i].isBlank() {
				model = s.operands[i]
			}
		case o.Value.IsEmpty() || s.window != nil || s.takes.has(scalar.Text):
			return mistake(tool.InvalidQuery, path, `%s needs a "column" here.`, s.Name)
		}
	}
	takes := s.takes
	if s.alike != "" && model != nil && takes.has(model.Type) {
		takes.types = slices.DeleteFunc(slices.Clone(takes.types), func(t scalar.Type) bool { return t.Family() != model.Type.Family() })
	}
	for i, f := range s.operands {
		path := itemPath(s.path+".of", i)
		switch {
		case f == nil:
			s.operands[i], err = s.bindConstant(p, scalar.Value(of[i].Value), model, takes, path+".value")
			if text := of[i].Value.String(); in.place(text) >= 0 {
				p.notes.add(suggest.Quote(text) + ` was read as a constant. For the column of that name, send {"column": ` + suggest.Quote(text) + "}.")
			}
		case f.isBlank():
			s.operands[i], err = f.as(path+".column", s.Name, takes)
		default:
			s.operands[i], err = f.as(path+".column", s.Name, s.takes)
			if f.Type.Family() == scalar.Date {
				err = withAdvice(err, s.advice)
			}
		}
		if err != nil {
			return err
		}
	}
	return s.checkAlike(p)
}

// bindConstant reads a constant as the first of some types that it is one of.
// Model, which may be nil, is a column among the same operands.
func (s *step) bindConstant(p *Plan, v scalar.Value, model *field, takes typeSet, path string) (*field, error) {
	reader := operand.Reader{Spec: new(columnar.Spec), Now: p.options.Now}
	if model != nil && s.alike != "" && s.takes.has(model.Type) {
		reader.Spec = &model.Spec
	} else if model != nil {
		reader.Spec.Convention = model.Convention
	}
	o, err := reader.Read(v, takes.types[0])
	for i := 1; err != nil && i < len(takes.types); i++ {
		if other, otherErr := reader.Read(v, takes.types[i]); otherErr == nil && takes.has(other.Type) {
			o, err = other, nil
		}
	}
	f := computedField(o.Type, o.Unit)
	if f.constant = o.Words; err == nil {
		f.column, err = o.Constant()
	}
	if err != nil {
		return nil, mistake(tool.TypeMismatch, path, `%v For a column, use "column".`, err)
	}
	if !takes.has(o.Type) {
		return f.as(path, s.Name, takes)
	}
	if o.Caveat != "" && model != nil {
		p.notes.about(model, o.Caveat)
	}
	return f, nil
}

// checkAlike refuses operands of different kinds or units, where that matters.
func (s *step) checkAlike(p *Plan) error {
	if s.alike == "" {
		return nil
	}
	for i := 1; i < len(s.operands); i++ {
		first, f, path := s.operands[0], s.operands[i], itemPath(s.path+".of", i)
		if first.Type.Family() != f.Type.Family() {
			err := mistake(tool.TypeMismatch, path, "%s holds %s and %s holds %s, so they cannot be %s.",
				first.words(), operand.Plural(first.Type), f.words(), operand.Plural(f.Type), s.alike)
			if first.Type == scalar.Number || f.Type == scalar.Number {
				return withAdvice(err, " Multiply a duration by 1 to get its hours.")
			}
			return err
		}
		for _, earlier := range s.operands[:i] {
			if err := needSameUnit(earlier, f, path, s.alike); err != nil {
				return err
			}
		}
	}
	if clash, currencies := unitClash(s.operands); currencies {
		return mistake(tool.TypeMismatch, s.path+".of", "%s, so they cannot be %s. If you know the rate, convert one with multiply first.", clash, s.alike)
	}
	p.notes.aboutHeaderUnits(s.operands)
	p.notes.aboutLikelyCurrencies(s.operands)
	return nil
}

// columns returns the operands that are not constants.
func (s *step) columns() []*field {
	return slices.DeleteFunc(slices.Clone(s.operands), func(f *field) bool { return f.constant != "" })
}

func (s *step) operandWords() string {
	if s.joiner != "" {
		return fieldWords(s.operands, s.joiner)
	}
	words := make([]any, len(s.operands)) // for fmt
	for i, f := range s.operands {
		words[i] = f.words()
	}
	return fmt.Sprintf(s.words, words...)
}

// maxDigits bounds the numbers of a step. Each product can double their length.
const maxDigits = 2000

// compute returns the column of a step that works row by row, filled in for rows.
func (s *step) compute(r *run, rows *eval.Rows, of []*eval.Column) *eval.Column {
	if !r.stopped() && !r.fails(s.reserve(r, rows, of)) {
		return s.kernel(r.ctx, rows, of)
	}
	return eval.Blank(s.out.Type, rows.Extent())
}

// reserve counts the memory that a step takes, or refuses it.
func (s *step) reserve(r *run, rows *eval.Rows, of []*eval.Column) error {
	const bytesPerCell, bytesPerLongCell = 16, 40 // a filled long cell takes twice that, plus its digits
	digits := 0
	for _, c := range of {
		if c.Type == scalar.Text {
			continue
		}
		if s.scales {
			digits += c.Digits()
		} else {
			digits = max(digits, c.Digits())
		}
	}
	bytes := bytesPerCell * rows.Extent()
	if digits > scalar.MaxScale {
		bytes = bytesPerLongCell*rows.Extent() + (bytesPerLongCell+digits/2)*rows.Len
	}
	if digits > maxDigits {
		return mistake(tool.LimitExceeded, s.path, "The numbers of %s would pass the limit of %d digits.", s.out.words(), maxDigits)
	}
	return r.reserve(s.path, bytes)
}
