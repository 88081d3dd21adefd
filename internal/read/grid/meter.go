package grid

import "sync/atomic"

// Meter counts one load against its limits and reports its progress. It is
// safe for concurrent use.
type Meter struct {
	Limits
	// Progress, if not nil, is told how much of the reading is done, in a unit
	// that the reader chooses. It may be called from several goroutines.
	Progress func(done, total int64)

	cells atomic.Int64
}

// Report passes on a reader's progress.
func (m *Meter) Report(done, total int64) {
	if m.Progress != nil {
		m.Progress(done, total)
	}
}

// AddCells counts n more cells.
func (m *Meter) AddCells(n int) error { return m.CheckCells(m.cells.Add(int64(n))) }
