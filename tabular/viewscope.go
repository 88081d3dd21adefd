package tabular

import (
	"fmt"
	"sync"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// keptRows is the size from which a caller's table costs more to copy and index
// than to query.
const keptRows = 1024

// scope cuts one version of a table to each caller's rows. It keeps the large
// cuts, up to as many rows in all as the table has.
type scope struct {
	table  *columnar.Table
	column *columnar.Column

	mu   sync.RWMutex
	kept map[string]*Table // by identity
	rows int               // in kept
}

func (s *scope) rowsOf(identity []string) *Table {
	key := fmt.Sprintf("%q", identity)
	s.mu.RLock()
	table := s.kept[key]
	s.mu.RUnlock()
	if table == nil {
		table = opaque.Seal[Table](s.table.Scope(index.RowsSpelled(s.column.Cells(), identity)))
		if table.Len() >= keptRows {
			s.keep(key, table)
		}
	}
	return table
}

func (s *scope) keep(key string, table *Table) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.kept[key] != nil {
		return
	}
	if s.kept == nil || s.rows+table.Len() > s.table.Len {
		s.kept, s.rows = map[string]*Table{}, 0
	}
	s.kept[key], s.rows = table, s.rows+table.Len()
}
