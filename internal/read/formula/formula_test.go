package formula_test

import (
	"math/bits"
	"testing"

	"github.com/rowcall/rowcall/internal/read/formula"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// The formulas stand in C10.
var totals = map[bool][]string{
	true: {
		"SUM(C2:C9)", "=sum( $C$2 : C9 )", "=+SUM(C9:C2)", "SUBTOTAL(9,C2:C9)", "SUBTOTAL(109;C2:C9)", "SUM(C2:C4,C6:C8)", "SUM(C5,C9)",
		"SUM(C5+C9)", "SUM(C2:C4)+SUM(C6:C8)", "SUM(C2:C4)+C8", "SUM(B2:D9)", "ROUND(SUM(C2:C9),2)", "SUBTOTAL(9,C9:C9)", "(SUM(C2:C9))",
		"_xlfn.AGGREGATE(9,5,C2:C9)", "AGGREGATE(9;6;C2:C4;C6:C9)",
	},
	false: {
		"", "C5+C9", "SUM(A10:B10)", "SUM(B2:B9)", "SUM(B$2:B10)", "SUM(C9,B10)", "SUM(C9:D9)", "SUM(C2,B3:B9)", "SUM(C9+1)", "SUM(C9,1)",
		"SUM(C2:C9)*2", "SUM(C2:C9)/8", "SUM(Other!C2:C9)", "SUM('C2'!C2:C9)", "SUM(Q1!C2:C9)", "SUM(C11:C20)", "SUM(C:C)", "SUM(C2:C)",
		"SUMIF(C2:C9,1)", "SUM(C2:C9", "SUM()", "SUM(Costs)", "SUM(Orders[Qty])", "AVERAGE(C2:C9)", "AGGREGATE(14,6,C2:C9,2)",
	},
}

func TestFlags(t *testing.T) {
	for want, list := range totals {
		for _, text := range list {
			if got := formula.Flags(text, 10, 2); got&grid.Formula == 0 || (got&grid.Sum != 0) != want {
				t.Errorf("Flags(%s) = %b, want a sum: %v", text, got, want)
			}
		}
	}
}

func TestOtherTotals(t *testing.T) {
	for want, list := range map[grid.Kind][]string{
		grid.Plus:     {"C5+C9", "=+c2 + $C$3+C4", "ROUND(C2+C3,2)"},
		grid.SumBelow: {"SUM(C11:C20)", "C11+C15", "SUM(C2:C9)+C12", "SUBTOTAL(9,C11:C12)"},
		0:             {"C9", "C9+1", "C9+B10", "C8+C9+B9", "C8-C9", "B8+B9", "SUM(C11)", "C11+B10", "SUM(C2:C20)", "SUM(B11:C20)"},
	} {
		for _, text := range list {
			if got := formula.Flags(text, 10, 2); got != grid.Formula|want {
				t.Errorf("Flags(%s) = %b, want %b", text, got, grid.Formula|want)
			}
		}
	}
}

func TestSharedFormulaMoves(t *testing.T) {
	if formula.Parse("SUM(C2:C9)", 10, 2, nil).Flags(10, 5)&grid.Sum == 0 {
		t.Error("a relative column does not move")
	}
	if formula.Parse("SUM($C2:$C9)", 10, 2, nil).Flags(10, 5)&grid.Sum != 0 {
		t.Error("an absolute column moves")
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range totals[true] {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		anywhere := func(string, string) (grid.Range, bool) { return grid.Range{}, true }
		flags := formula.Parse(text, 10, 2, anywhere).Flags(10, 2)
		if flags&grid.Formula == 0 || bits.OnesCount8(uint8(flags)) > 2 {
			t.Errorf("%q has the flags %b", text, flags)
		}
	})
}
