package tabular

import (
	"fmt"
	"slices"
	"sync"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// minCachedRows is the size from which a caller's table costs more to copy and
// index than to query.
const minCachedRows = 1024

// These tell a caller that an answer may be wrong. They name no column, since the
// scope column may be hidden.
const (
	unownedCaveat       = "Some rows that may be this user's were left out, because the sheet does not say in each row whose it is. Counts and sums may be too low, so tell the user."
	apartCaveat         = "This user has more rows under another header in the sheet, which are not in this table. Counts and sums may be too low, so tell the user."
	takenForTotalCaveat = "A row of this user's was left out as a total of other rows, although it is not labelled as one. Counts and sums may be too low, so tell the user."
	shiftedCaveat       = "Some of these rows have more or fewer cells than the header, so their values may be in the wrong columns."
)

// scope cuts one version of a table to each caller's rows. It caches the large
// results, up to as many rows in all as the table has.
type scope struct {
	visible *columnar.Table
	column  *columnar.Column

	typedOnce func() bool // caches looksTypedOnce

	// withheld lists the ragged rows, if no caller may get them.
	withheld []int32
	// elsewhere holds the other places in which a caller's ID may stand.
	elsewhere []idPlace

	mu         sync.RWMutex
	cached     map[string]*Table // by identity
	cachedRows int
}

// idPlace is a column outside the rows that a view hands out. A caller whose ID
// is in it may be missing some rows, and gets the caveat.
type idPlace struct {
	column *columnar.Column
	caveat string
}

func newScope(dataset *Dataset, whole, visible *columnar.Table, columns ruledColumns) (*scope, error) {
	s := &scope{visible: visible, column: columns.scope}
	s.typedOnce = sync.OnceValue(s.looksTypedOnce)
	if s.column.Cells().Typed.Lost {
		return nil, s.notText("its numbers are formatted as amounts, or its rows were rearranged")
	}
	// A missing or extra cell shifts those after it, so only the first stays put.
	shiftable := s.column != whole.Columns[0] || whole.IsPrepared()
	if len(whole.Ragged) > 0 && (shiftable || len(columns.hidden) > 0) {
		s.withheld = whole.Ragged
		for i, c := range whole.Take(s.withheld).Columns {
			if shiftable || i == 0 {
				s.elsewhere = append(s.elsewhere, idPlace{c, raggedCaveat})
			}
		}
	}
	for _, c := range whole.Columns {
		if isSection(c) {
			s.elsewhere = append(s.elsewhere, idPlace{c, unownedCaveat})
		}
	}
	if sums := whole.Totals; sums != nil && len(sums.PossibleTotals) > 0 {
		s.elsewhere = append(s.elsewhere, idPlace{sums.Take(sums.PossibleTotals).Columns[slices.Index(whole.Columns, s.column)], takenForTotalCaveat})
	}
	inScopeColumn := func(c *columnar.Column) bool { return c.SheetColumn == s.column.SheetColumn }
	for _, table := range dataset.tables {
		t := opaque.Open(table)
		if t == whole || !whole.IsOnTab(t.Tab) || slices.Contains(whole.Parts, t.Name) || !slices.ContainsFunc(t.Columns, inScopeColumn) {
			continue
		}
		for _, c := range t.Columns {
			if inScopeColumn(c) || suggest.SameName(c.Name, s.column.Name) {
				s.elsewhere = append(s.elsewhere, idPlace{c, apartCaveat})
			}
		}
	}
	return s, nil
}

// notText is the error for a scope column whose cells cannot be matched as typed.
func (s *scope) notText(why string) error {
	return fmt.Errorf("the scope column %q of table %q cannot be matched as it was typed, because %s; give it the Type tabular.Text in source.ColumnOptions",
		s.column.Name, s.visible.Name, why)
}

// tableOf returns the table that a caller sees.
func (s *scope) tableOf(identity []string) (*Table, error) {
	key := fmt.Sprintf("%q", identity)
	s.mu.RLock()
	table := s.cached[key]
	s.mu.RUnlock()
	if table != nil {
		return table, nil
	}
	if slices.ContainsFunc(identity, s.isRespelled) {
		return nil, s.notText("it was read as a " + s.column.Type.String())
	}
	rows := without(index.RowsTyped(s.column, identity), s.withheld)
	own := s.visible.Scope(rows)
	own.PossibleTotals = totals.Possible(s.visible, rows)
	own.Caveats = append(own.Caveats, s.caveats(identity, rows, own)...)
	if table = opaque.Seal[Table](own); own.Len >= minCachedRows {
		s.cache(key, table)
	}
	return table, nil
}

// isRespelled reports whether the scope column holds dates, times or booleans,
// and would spell id in another way. Such a column keeps only its values.
func (s *scope) isRespelled(id string) bool {
	switch t := s.column.Type; {
	case t == scalar.Text, t == scalar.Number, scalar.TypeOf(id).Family() != t.Family():
		return false
	case t == scalar.Boolean:
		return id != "true" && id != "false"
	default:
		return scalar.SpelledType(id) == scalar.Text
	}
}

// caveats says why a caller's table, made of the given rows, may give wrong sums.
func (s *scope) caveats(identity []string, rows []int32, own *columnar.Table) (caveats []string) {
	if len(own.Ragged) > 0 {
		caveats = append(caveats, shiftedCaveat)
	}
	hasGaps := s.column.Cells().Valid != nil || s.column.Cells().FilledDown != nil
	if hasGaps && slices.ContainsFunc(rows, s.headsUnownedRows) || s.isFilledDown(identity) {
		caveats = append(caveats, unownedCaveat)
	}
	for _, place := range s.elsewhere {
		if !slices.Contains(caveats, place.caveat) && len(index.RowsTyped(place.column, identity)) > 0 {
			caveats = append(caveats, place.caveat)
		}
	}
	return caveats
}

// isFilledDown reports whether one of the IDs was filled down into a row. A
// recipe may have dropped the row in which it was typed.
func (s *scope) isFilledDown(identity []string) bool {
	cells := s.column.Cells()
	return cells.FilledDown != nil && slices.ContainsFunc(index.RowsSpelled(cells, identity), func(row int32) bool { return cells.FilledDown.Has(int(row)) })
}

// headsUnownedRows reports whether a row's ID seems to apply to the next row too,
// where it was not typed.
func (s *scope) headsUnownedRows(row int32) bool {
	cells, next := s.column.Cells(), int(row)+1
	return next < cells.Len && (cells.FilledDown.Marks(next) || s.isBlank(next) && s.typedOnce())
}

func (s *scope) isBlank(row int) bool {
	return !s.column.Cells().IsValid(row) && s.column.AsTyped(row) == ""
}

// looksTypedOnce reports whether the scope column may hold an ID only on the first
// row of each group. No two consecutive rows then have the same ID.
func (s *scope) looksTypedOnce() bool {
	above := ""
	for row := 0; row < s.visible.Len && !s.column.LabelsOnce; row++ {
		id := s.column.AsTyped(row)
		if id != "" && id == above {
			return false
		}
		above = id
	}
	return true
}

func (s *scope) cache(key string, table *Table) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cached[key] != nil {
		return
	}
	if s.cached == nil || s.cachedRows+table.Len() > s.visible.Len {
		s.cached, s.cachedRows = map[string]*Table{}, 0
	}
	s.cached[key], s.cachedRows = table, s.cachedRows+table.Len()
}
