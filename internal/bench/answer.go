package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"time"
)

// answer is the rows of a result, as JSON or a SQL driver gives them.
type answer [][]any

// order says what a query fixes of its rows' order. The zero order fixes nothing.
type order struct {
	// column, counted from 1, is what the rows are sorted by.
	column int
	// limit is where the query cuts its rows off. Among rows that tie there,
	// each library may keep others.
	limit int
}

// compare returns the first difference between rowcall's rows and a peer's.
func (o order) compare(ours, theirs answer) error {
	if len(ours) != len(theirs) {
		return fmt.Errorf("rowcall has %d rows, and the peer %d", len(ours), len(theirs))
	}
	if len(ours) == 0 {
		return errors.New("the answer has no rows, so it checks nothing")
	}
	ours, theirs = o.normalize(ours), o.normalize(theirs)
	for i := range ours {
		if slices.CompareFunc(ours[i], theirs[i], compareCells) != 0 {
			return fmt.Errorf("row %d: rowcall has %v, and the peer %v", i+1, ours[i], theirs[i])
		}
	}
	return nil
}

// normalize removes the differences that the query allows. It sorts each run of
// tied rows, and keeps only the sort column of a run that the limit may have cut.
func (o order) normalize(rows answer) answer {
	normal := slices.Clone(rows)
	for rest := normal; len(rest) > 0; {
		tied := 1
		for tied < len(rest) && (o.column == 0 || compareCells(rest[0][o.column-1], rest[tied][o.column-1]) == 0) {
			tied++
		}
		slices.SortFunc(rest[:tied], func(a, b []any) int { return slices.CompareFunc(a, b, compareCells) })
		if tied == len(rest) && len(rows) == o.limit {
			for i, row := range rest {
				rest[i] = row[o.column-1 : o.column]
			}
		}
		rest = rest[tied:]
	}
	return normal
}

// tolerance allows for the peers' sums in floating point. On a billion it is a
// tenth of a cent.
const tolerance = 1e-12

func compareCells(a, b any) int {
	x, xIsNumber := asNumber(a)
	y, yIsNumber := asNumber(b)
	switch {
	case !xIsNumber || !yIsNumber:
		return cmp.Compare(withType(a), withType(b))
	case math.Abs(x-y) <= tolerance*math.Abs(x):
		return 0
	}
	return cmp.Compare(x, y)
}

func asNumber(cell any) (float64, bool) {
	switch cell := cell.(type) {
	case float64:
		return cell, true
	case int64:
		return float64(cell), true
	case *big.Int:
		f, _ := cell.Float64()
		return f, true
	}
	return 0, false
}

// withType writes a cell with its type, so that 1 and "1" differ.
func withType(cell any) string {
	if date, ok := cell.(time.Time); ok {
		cell = date.Format(time.DateOnly)
	}
	return fmt.Sprintf("%T %[1]v", cell)
}
