package plan

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/engine/operand"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/internal/table/unpivot"
	"github.com/rowcall/rowcall/tabular/tool"
)

// The names of the two columns that unpivot makes.
const headerColumn, valueColumn = "Column", "Value"

// Bytes that unpivot takes for each row that it makes, and for each cell that it copies there.
const (
	bytesPerUnpivotedRow = 40
	bytesPerCopiedCell   = 12
)

// unpivot replaces the plan's table with one in which some columns have become
// rows. It runs while the query is bound, because the later parts bind to its cells.
func (p *Plan) unpivot(ctx context.Context) error {
	if len(p.request.Unpivot) == 0 {
		return nil
	}
	listed, err := p.columns.findAll(p.request.Unpivot, "unpivot")
	if err != nil {
		return err
	}
	value, err := unpivotedSpec(listed)
	if err != nil {
		return err
	}
	cells, headers := make([]*columnar.Cells, len(listed)), make([]string, len(listed))
	for i, f := range listed {
		cells[i], headers[i] = f.cells, f.Name
		if len(listed) > 1 && strings.Contains(scalar.Fold(f.Name), "total") && !strings.Contains(scalar.Fold(listed[(i+1)%len(listed)].Name), "total") {
			p.notes.about(f, `it may be the total of the other columns in "unpivot". If so, leave it out, or they are counted twice.`)
		}
		if len(f.cells.Merges) > 0 {
			p.notes.about(f, "a cell merged over several rows makes one row, from the first of them.")
		}
	}
	p.notes.aboutHeaderUnits(listed)
	rows := unpivot.Count(cells)
	if rows > math.MaxInt32 {
		return mistake(tool.LimitExceeded, "unpivot", "These columns have too many cells to become rows. List fewer.")
	}
	if err := p.reserve("unpivot", bytesPerUnpivotedRow*rows); err != nil {
		return err
	}
	long, err := unpivot.Of(ctx, cells, headers, value.Type)
	if err != nil {
		return err
	}
	header := columnar.Spec{Name: headerColumn, Type: scalar.Text, SheetColumn: noSheetColumn, Calendar: scalar.CalendarOf(headers), CaseSensitive: differOnlyInCase(headers)}
	p.table = p.unpivotedTable(long.Rows, listed, columnar.NewColumn(header, long.Headers), columnar.NewColumn(value, long.Values))
	p.columns = tableScope(p)
	p.columns.unpivoted = true
	p.bindUnpivoted(long, listed, headers)
	p.ran.unpivot = fieldWords(listed, ", ") + " turned into rows of " + headerColumn + " and " + valueColumn
	return nil
}

// unpivotedTable returns the given rows of the plan's table, with added in place of the
// listed columns. A column that has the name of an added one gets a number.
func (p *Plan) unpivotedTable(rows []int32, listed []*field, added ...*columnar.Column) *columnar.Table {
	table := p.table.Take(rows)
	isTaken := func(name string) bool { return suggest.Find(name, p.columns.names) >= 0 }
	var kept []*columnar.Column
	for i, c := range table.Columns {
		if f := p.columns.fields[i]; f != nil && slices.Contains(listed, f) {
			continue
		}
		if suggest.SameName(c.Name, headerColumn) || suggest.SameName(c.Name, valueColumn) {
			c.Name = unusedName(c.Name, isTaken)
		}
		c.Repeated, kept = c.Repeated || len(listed) > 1, append(kept, c)
	}
	table.Columns = slices.Concat(kept, added)
	return table
}

// bindUnpivoted makes the fields of the two new columns, which are the last.
func (p *Plan) bindUnpivoted(long *unpivot.Table, listed []*field, headers []string) {
	last := len(p.table.Columns) - 1
	header, value := tableField(p.table.Columns[last-1], false), tableField(p.table.Columns[last], false)
	header.unpivoted = true
	value.sheetColumnOf = func(row int) int { return listed[long.Sources[row]].SheetColumn }
	if !header.Calendar.IsDated() { // keep the listed order, since a fiscal year may start in April
		places := index.New(&columnar.Cells{Type: scalar.Number, Len: p.table.Len, Narrow: long.Sources})
		header.listed, header.Calendar = headers, 0
		header.column.OrderByPlaces(func() *index.Index { return places })
	}
	p.columns.fields[last-1], p.columns.fields[last] = header, value
}

// unpivotedSpec describes the column that holds the cells of all the listed ones.
func unpivotedSpec(listed []*field) (columnar.Spec, error) {
	var model, unit *field
	spec := columnar.Spec{Name: valueColumn, Type: scalar.Text, SheetColumn: noSheetColumn}
	for i, f := range listed {
		path := itemPath("unpivot", i)
		switch {
		case slices.Contains(listed[:i], f):
			return spec, mistake(tool.InvalidQuery, path, "%s is listed twice. List it once.", f.words())
		case f.isBlank():
			continue
		case model == nil:
			model, spec.Type, spec.Convention, spec.Calendar = f, f.Type, f.Convention, f.Calendar
		case f.Type.Family() != model.Type.Family():
			return spec, mistake(tool.TypeMismatch, path, "%s holds %s and %s holds %s, so they cannot share one column. List only columns of one kind.%s",
				model.words(), operand.Plural(model.Type), f.words(), operand.Plural(f.Type), prefixed(" ", f.Unordered+model.Unordered))
		}
		if unit == nil && f.Unit != "" {
			unit, spec.Unit = f, f.Unit
		}
		if unit != nil {
			if err := needSameUnit(unit, f, path, "put in one column"); err != nil {
				return spec, err
			}
		}
		spec.Type = max(spec.Type, f.Type) // a datetime holds a date, and a duration a time
		spec.CaseSensitive, spec.Unordered = spec.CaseSensitive || f.CaseSensitive, cmp.Or(spec.Unordered, f.Unordered)
		if spec.AddAssumption(f.Assumption); f.Calendar != spec.Calendar {
			spec.Calendar = 0
		}
	}
	return spec, nil
}

// differOnlyInCase reports whether any two of headers do.
func differOnlyInCase(headers []string) bool {
	folded := make(map[string]bool, len(headers))
	for _, header := range headers {
		folded[scalar.Fold(header)] = true
	}
	return len(folded) < len(headers)
}
