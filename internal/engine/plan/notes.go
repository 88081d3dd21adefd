package plan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/engine/operand"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
)

// maxNotes bounds the notes on a query's columns.
const maxNotes = 12

// notes collects what bears on an answer.
type notes struct {
	list []string
	// showsScaled is set if the answer shows, or its filter tests, numbers to
	// which the scale of the table applies.
	showsScaled bool
}

// add adds a note, unless it is there already.
func (n *notes) add(note string) {
	if !n.full() && !slices.Contains(n.list, note) {
		n.list = append(n.list, note)
	}
}

// about adds a sentence about a column.
func (n *notes) about(f *field, sentence string) { n.add(f.words() + ": " + sentence) }

// aboutZone notes that the times of a column are not those that the sheet shows.
func (n *notes) aboutZone(f *field) {
	if f.Convention.InUTC {
		n.about(f, "the sheet gives these times in several zones, so they are held in UTC. Days, hours and values with no zone are in UTC too.")
	}
}

// full reports whether there are more notes than will be shown.
func (n *notes) full() bool { return len(n.list) > maxNotes }

func (n *notes) all() []string {
	if n.full() {
		n.list[maxNotes] = "There is more to note. Ask about fewer columns to see it."
	}
	return n.list
}

func valueWords(v scalar.Value) string {
	switch {
	case v.String() == "":
		return "empty"
	case v.Type() == scalar.Text:
		return suggest.Quote(v.String())
	}
	return v.String()
}

// invalidIn passes the invalid cells of a column.
func invalidIn(c *eval.Column) eval.Filter { return eval.And(c.Filled(), eval.Not(c.Valid())) }

// noteInvalid says what was done with the invalid cells among rows of a table's column.
func (r *run) noteInvalid(f *field, rows *eval.Rows, outcome string) {
	if f.cells == nil || !f.column.HasInvalid() {
		return
	}
	one, several := operand.Singular(f.Type), operand.Plural(f.Type)
	if f.Calendar != 0 {
		one, several = "a period like "+f.Calendar.Example(), "periods like "+f.Calendar.Example()
	}
	r.noteCells(f, rows.Where(r.ctx, invalidIn(f.column)), "cell that is not "+one, "cells that are not "+several, outcome)
}

// noteGaps notes the cells of f among rows that are empty although the sheet
// has something there: error cells, and the rows for which a step has no value.
func (r *run) noteGaps(f *field, rows *eval.Rows) {
	if !f.mayHaveGaps() || rows.Len == 0 || r.notes.full() {
		return
	}
	if f.step != nil {
		r.noteStep(f, rows)
		return
	}
	var errors, unsaved []int32
	for _, cell := range f.cells.Errors {
		if cell.Unsaved {
			unsaved = append(unsaved, cell.Row)
		} else {
			errors = append(errors, cell.Row)
		}
	}
	const outcome = "taken as empty"
	r.noteCells(f, rows.Among(errors), "cell with an error value", "cells with error values", outcome)
	r.noteCells(f, rows.Among(unsaved), "formula with no saved value", "formulas with no saved value", outcome)
}

// noteCells adds a note like "2 cells that are not numbers (E17, E90) were left out."
func (r *run) noteCells(f *field, rows *eval.Rows, one, several, outcome string) {
	if where := r.places(f, rows); rows.Len > 0 {
		r.notes.about(f, counted(rows.Len, one+where+" was ", several+where+" were ")+outcome+".")
	}
}

// placesShown is how many cells or rows a note names.
const placesShown = 5

// places says, in brackets after a space, where the first few of rows stand in
// the sheet: as cells of f, or as whole rows if f is nil. It returns "" for a
// scoped table, whose caller may not know that.
func (r *run) places(f *field, rows *eval.Rows) string {
	if !r.table.ShowsRowNumbers() || rows.Len == 0 {
		return ""
	}
	places := make([]string, 0, placesShown+1)
	for row := range rows.All() {
		if len(places) == placesShown {
			places = append(places, "…")
			break
		}
		places = append(places, r.place(f, row))
	}
	return " (" + strings.Join(places, ", ") + ")"
}

func (r *run) place(f *field, row int) string {
	number, column := r.table.RowNumbers.At(row), noSheetColumn
	if f != nil && f.sheetColumnOf != nil {
		column = f.sheetColumnOf(row)
	} else if f != nil && f.SectionFrom == nil {
		column = f.SheetColumn
	}
	if _, tab := r.table.TabOf(row); len(r.table.RowTabs) > 0 { // each tab may have its columns in another order
		return "row " + strconv.Itoa(number) + " of " + suggest.Name(tab)
	}
	if column < 0 {
		return "row " + strconv.Itoa(number)
	}
	return scalar.CellRef(column, number)
}

// noteRepeats notes that one cell of the sheet shows in several of rows, and
// how it was counted. It reports whether a merged cell does.
func (r *run) noteRepeats(f *field, rows *eval.Rows) bool {
	if f.Repeated && rows.Len > 1 {
		cause := "one cell of its sheet may stand in several rows of this table"
		if len(r.request.Unpivot) > 1 {
			cause = `"unpivot" repeats its cells on every row that it makes`
		}
		r.notes.about(f, cause+", and each repeat was counted.")
	}
	if f.countsMerges {
		r.notes.about(f, "a merged cell that spans several groups is in each of them, so their total counts it more than once.")
	}
	r.noteFilledDown(f, rows)
	merged := r.column(f).RepeatsAmong(rows)
	if merged {
		r.notes.about(f, "a cell merged over several rows counts once in each group that has any of them.")
	}
	return merged
}

// noteAssumptions notes the conventions that were assumed in reading the columns that the query uses.
func (r *run) noteAssumptions() {
	for _, f := range r.columns.fields {
		if f != nil && f.Assumption != "" {
			r.notes.about(f, "it "+f.Assumption+".")
		}
	}
}

// noteSpellings notes that rows spell one of a column's texts in several ways.
func (r *run) noteSpellings(f *field, rows *eval.Rows) {
	if f.Type == scalar.Text && f.cells != nil {
		r.noteTwoSpellings(f, f.column.TwoSpellings(rows))
	}
}

func (r *run) noteTwoSpellings(f *field, spellings []string) {
	if spellings != nil {
		r.notes.about(f, "spellings such as "+quotedWords(spellings, " and ")+" were taken as one value.")
	}
}

// noteBlankLabels notes what became of the cells among rows that the sheet leaves
// blank, and that may stand for the label above them.
func (r *run) noteBlankLabels(f *field, rows *eval.Rows) {
	if f.LabelsOnce {
		r.notes.about(f, "it seems to give each label only on the first row of its group. The blank cells below a label were taken as empty, so rows that belong to it may be missed.")
	}
	r.noteFilledDown(f, rows)
}

func (r *run) noteFilledDown(f *field, rows *eval.Rows) {
	if f.cells != nil && f.cells.FilledDown != nil {
		r.noteCells(f, rows.Where(r.ctx, f.column.FilledDown()), "blank cell", "blank cells", "taken to repeat the cell above")
	}
}
