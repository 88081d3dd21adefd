package grid

import "fmt"

// Limits bounds one load. Its fields are all positive.
type Limits struct {
	InputBytes      int64
	InflatedBytes   int64
	Columns         int
	Cells           int64
	CellBytes       int
	CopiedTextBytes int64
	Tables          int
	TotalColumns    int
}

// DefaultLimits returns the limits that hold unless the host sets others.
func DefaultLimits() Limits {
	return Limits{
		InputBytes: 1 << 30, InflatedBytes: 4 << 30, Columns: 16_384, Cells: 100_000_000, CellBytes: 1 << 20, CopiedTextBytes: 256 << 20,
		Tables: 10_000, TotalColumns: 100_000,
	}
}

// CheckInput refuses an input of n bytes if that is too many.
func (l Limits) CheckInput(n int64) error {
	return check(n, l.InputBytes, "the file has", "bytes", "InputBytes")
}

// CheckInflated refuses a workbook that inflates to n bytes if that is too many.
func (l Limits) CheckInflated(n int64) error {
	return check(n, l.InflatedBytes, "the workbook inflates to", "bytes", "InflatedBytes")
}

// CheckColumns refuses a row of n columns if that is too many.
func (l Limits) CheckColumns(n int) error {
	return check(int64(n), int64(l.Columns), "a row has", "columns", "Columns")
}

// CheckCells refuses a source of n cells if that is too many.
func (l Limits) CheckCells(n int64) error {
	return check(n, l.Cells, "the source has", "cells", "Cells")
}

// CheckTables refuses a source of n tables if that is too many.
func (l Limits) CheckTables(n int) error {
	return check(int64(n), int64(l.Tables), "the source has", "tables", "Tables")
}

// CheckTotalColumns refuses a source whose tables have n columns together if that is too many.
func (l Limits) CheckTotalColumns(n int64) error {
	return check(n, int64(l.TotalColumns), "the source's tables have", "columns in all", "TotalColumns")
}

// CheckCell refuses a cell of n bytes if that is too many.
func (l Limits) CheckCell(n int) error {
	return check(int64(n), int64(l.CellBytes), "a cell has", "bytes", "CellBytes")
}

// CheckCopiedText refuses tables that hold n bytes of copied text if that is too many.
func (l Limits) CheckCopiedText(n int64) error {
	return check(n, l.CopiedTextBytes, "long texts that recur in several columns take", "bytes", "CopiedTextBytes")
}

func check(n, limit int64, subject, unit, option string) error {
	if n <= limit {
		return nil
	}
	return fmt.Errorf("%w: %s more than %d %s; raise Options.Limits.%s to read it", ErrLimit, subject, limit, unit, option)
}
