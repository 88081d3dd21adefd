package plan

import (
	"slices"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/tabular/tool"
)

// aggregation is one of a query's aggregates.
type aggregation struct {
	*aggregate
	of     []*field
	p      scalar.Decimal
	where  *filter
	out    *field
	phrase string // for "ran"
}

func (p *Plan) bindAggregation(asked *Aggregate, path string) (*aggregation, error) {
	fn, err := lookUp(p, aggregates, asked.Fn, path, "fn")
	if err != nil {
		return nil, err
	}
	if asked.OtherColumn != "" && fn.second == "" && !p.columns.isFiller(asked.OtherColumn) {
		return nil, mistake(tool.InvalidQuery, path+".other_column", "%s takes no other_column. These do: %s.",
			fn.Name, namesWhere(p, aggregates, func(a aggregate) bool { return a.second != "" }))
	}
	a := &aggregation{aggregate: fn}
	if a.where, err = p.bindFilter(p.columns, asked.Where, path+".where"); err != nil {
		return nil, err
	}
	if a.where.findsText {
		p.textFilters = append(p.textFilters, slices.Concat(p.request.Where, asked.Where))
	}
	if err := a.bindColumns(p, asked, path); err != nil {
		return nil, err
	}
	a.out, a.phrase = fn.result(a.of), fn.words+" "+fieldWords(a.of, fn.second)
	if len(a.of) == 0 {
		a.out.Name, a.phrase = fn.Name, fn.Name+" of rows"
	} else {
		a.out.Name = fn.Name + "_" + a.of[0].Name
	}
	if err := a.bindP(p, asked.P, path+".p"); err != nil {
		return nil, err
	}
	if a.where.words != "" {
		a.phrase += " (if " + a.where.words + ")"
	}
	return a, nil
}

func (a *aggregation) bindColumns(p *Plan, asked *Aggregate, path string) error {
	if a.countsRows && (asked.Column == "" || p.columns.meansAll(asked.Column)) {
		return nil
	}
	names, keys := [...]string{asked.Column, asked.OtherColumn}, [...]string{".column", ".other_column"}
	for i := range 1 + scalar.OneIf(a.second != "") {
		f, err := p.columns.find(names[i], path+keys[i])
		if err == nil && a.orders {
			err = p.useOrder(f, path+keys[i])
		}
		if err == nil {
			f, err = f.as(path+keys[i], a.Name, a.takes)
		}
		if err != nil {
			return err
		}
		a.of = append(a.of, f)
	}
	return nil
}

func (a *aggregation) bindP(plan *Plan, p *float64, path string) error {
	switch {
	case !a.takesP && p == nil:
		return nil
	case !a.takesP:
		return mistake(tool.InvalidQuery, path, "%s takes no p. For a percentile, use the fn percentile.", a.Name)
	case p == nil || !(*p >= 0 && *p <= 100):
		return mistake(tool.InvalidQuery, path, "%s needs p, a number from 0 to 100, such as 90.", a.Name)
	}
	a.p = scalar.Round15(*p)
	words := string(a.p.Append(nil))
	a.phrase = a.Name + " " + words + " of " + a.of[0].words()
	if *p > 0 && *p < 1 {
		plan.notes.about(a.of[0], "p goes from 0 to 100, so "+words+" is near the lowest value. Send "+
			string(scalar.Decimal{Coef: a.p.Coef, Scale: a.p.Scale - 2}.Append(nil))+" if that was meant.")
	}
	return nil
}

func (a *aggregation) run(r *run, groups *eval.Groups) {
	rows := r.rows
	if a.where != nil {
		rows = a.where.apply(r, rows)
	}
	in := input{r.ctx, groups, rows, r.columnsOf(a.of), a.p}
	for i, f := range a.of {
		r.noteGaps(f, rows)
		if a.noun != "" {
			r.noteInvalid(f, rows, "left out of the "+a.noun)
			r.noteMixedCurrencies(f, groups, rows)
		}
		if a.equates {
			r.noteSpellings(f, rows)
		}
		if a.weighs {
			a.out.countsMerges = r.noteRepeats(f, rows) && groups.Used.Len > 1
		}
		if a.adds {
			in.of[i] = r.countingMergesOnce(f, groups, rows)
		}
		if a.orders {
			r.fails(in.of[i].AwaitOrder(r.ctx))
		}
	}
	if !r.stopped() {
		a.out.column = a.kernel(in)
	}
}
