package layout

import (
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// traits is what a row's own cells say about whether it is a total.
type traits struct {
	label       totals.Label
	group       string // what a partial label names, in lower case
	subtotal    bool   // the label is Subtotal
	trails      bool   // the label ends in its word for a total, as "Energy subtotal" does
	readsAsName bool   // the label could well be a name, as Total Energies could
	misplaced   bool   // the label stands in a column of numbers or dates

	numbers    int
	sumFormula bool // a formula in it adds up its own column
	entered    bool // it has a number that was entered, and is no formula's result

	others int  // how many names and dates it has, apart from the label
	dated  bool // one of them is a date
	blanks bool // it leaves blank a name or a date that the data has
}

// isNameless reports whether the row has no name or date, though the data does.
func (t traits) isNameless() bool { return t.blanks && t.others == 0 }

func (b *block) traitsOf(r *row) traits { return b.readTraits(r, func(cell) {}) }

// othersOf returns the cells that [traits.others] counts.
func (b *block) othersOf(r *row) (others cells) {
	b.readTraits(r, func(c cell) { others = append(others, c) })
	return others
}

func (b *block) readTraits(r *row, onOther func(cell)) traits {
	t := traits{blanks: b.sample.leavesBlank(r), sumFormula: r.any(isSumFormula)}
	for i, c := range r.cells {
		kind, group := totals.ReadLabel(c.Text)
		typ := b.sample.typeOf(c.column)
		switch {
		case c.isAmount() && typ == scalar.Number && c.column == b.sample.key() && i+1 < len(r.cells) && b.sample.typeOf(r.cells[i+1].column) == scalar.Text:
			onOther(c)
			t.others++ // a number before the name is the row's ID
		case c.isAmount():
			t.numbers++
			t.entered = t.entered || c.Kind&grid.Formula == 0
		case c.missing || c.isWord() && !isName(c):
		case kind != totals.NoLabel && t.label == totals.NoLabel:
			t.label, t.group, t.misplaced = kind, group, typ != scalar.Text
			t.subtotal = kind == totals.SureLabel && strings.HasPrefix(strings.ToLower(c.Text), "sub")
			t.trails = group != "" && strings.HasPrefix(strings.ToLower(c.Text), group)
			t.readsAsName = readsAsName(c.Text)
		case kind != totals.NoLabel:
		case typ == scalar.Number && i > 0 && c.column > b.sample.key():
			// A word among the amounts, such as a statistician's mark, names nothing.
		default:
			onOther(c)
			t.others, t.dated = t.others+1, t.dated || c.typ == scalar.Date
		}
	}
	return t
}

func isSumFormula(c cell) bool { return c.Kind&sumFormulas != 0 }

// isMarkedTotal reports whether the row has numbers, and a total's label or formula.
func (t traits) isMarkedTotal() bool {
	return t.numbers > 0 && (t.label > totals.GroupLabel || t.sumFormula)
}

// isPlainRecord reports whether the row has a name and an entered number, and nothing that marks a total.
func (t traits) isPlainRecord() bool { return !t.isMarkedTotal() && t.entered && t.others > 0 }

func (b *block) looksLikeTotal(r *row) bool { return b.traitsOf(r).isMarkedTotal() }

// traitsWithin returns the traits of the part of a row that lies in some columns.
func (b *block) traitsWithin(r *row, columns grid.Span) traits {
	return b.traitsOf(&row{cells: r.within(columns)})
}
