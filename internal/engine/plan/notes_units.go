package plan

import (
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/engine/operand"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular"
)

// aboutHeaderUnits notes that fields were taken together although their headers name different units.
func (n *notes) aboutHeaderUnits(fields []*field) {
	if clash, _ := unitClash(fields); clash != "" {
		n.add(clash + ". Nothing was converted.")
	}
}

// aboutLikelyCurrencies notes that a computed amount was taken together with one
// that seems to be in another currency.
func (n *notes) aboutLikelyCurrencies(fields []*field) {
	for _, f := range fields {
		for _, other := range fields {
			if f.likelyCurrency != "" && !operand.MayCompare(f.likelyCurrency, other.currency()) {
				n.add(fmt.Sprintf("Going by the headers, %s is computed from %s and %s is in %s. Unless a step applied an exchange rate, the result mixes currencies.",
					f.words(), suggest.Quote(f.likelyCurrency), other.words(), suggest.Quote(other.currency())))
				return
			}
		}
	}
}

// currencyHeaders are the usual headers of a column that gives each row's currency.
var currencyHeaders = []string{"currency", "currency code", "ccy", "curr", "währung", "devise", "moneda", "moeda", "幣別", "币种", "通貨"}

// noteMixedCurrencies notes that an aggregate of f takes in several currencies,
// where the column next to f gives each row's.
func (r *run) noteMixedCurrencies(f *field, groups *eval.Groups, rows *eval.Rows) {
	if f.cells == nil || f.Type != scalar.Number {
		return
	}
	at := slices.Index(r.columns.fields, f)
	for _, c := range r.table.Columns[max(0, at-1):min(len(r.table.Columns), at+2)] {
		if c.Type != scalar.Text || !slices.Contains(currencyHeaders, scalar.Fold(c.Name)) || f.statedUnit() != "" {
			continue
		}
		currency := tableField(c, false)
		counts := groups.CountDistinct(r.ctx, rows.Where(r.ctx, f.column.Valid()), currency.column)
		if r.stopped() {
			return
		}
		for group := range groups.Used.All() {
			if n, _ := tabular.Value(counts.Value(group)).Int64(); n > 1 {
				r.notes.about(f, "rows with different values of "+currency.words()+" were taken together, and nothing was converted. If it is money, group by "+currency.words()+".")
				return
			}
		}
	}
}
