package scalar_test

import (
	"testing"

	"github.com/rowcall/rowcall/internal/scalar"
)

func TestParseQuantity(t *testing.T) {
	for text, want := range map[string]string{
		"9 kg": "9|kg", "-3.5°C": "-3.5|°C", "1,200 sq ft": "1200|sq ft", "85 m2": "85|m2", "90 km/h": "90|km/h", "0.025ETH": "0.025|ETH",
		"3 boxes": "3|boxes", "$5": "5|$", "12": "12|",
		"4th": "", "2XL": "", "3 May": "", "8 pm": "", "007 kg": "", "$5 each": "", "12 Main St": "", "5 ft 10 in": "", "850 approx.": "", "kg": "",
	} {
		got := ""
		if n, ok := scalar.ParseQuantity(text, scalar.Point); ok {
			got = string(n.Append(nil)) + "|" + n.Unit
		}
		if got != want {
			t.Errorf("%q = %q, want %q", text, got, want)
		}
	}
}

func TestSameUnit(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"kg", "KG"}: true, {"day", "days"}: true, {"box", "boxes"}: true, {"crate", "crates"}: true, {"lbs.", "lb"}: true, {"€", "EUR"}: true,
		{"kg", "g"}: false, {"m", "M"}: false, {"m", "ms"}: false, {"mW", "MW"}: false, {"Mb", "MB"}: false, {"USD", "USDT"}: false,
	} {
		if got := scalar.SameUnit(pair[0], pair[1]); got != want {
			t.Errorf("SameUnit%q = %v", pair, got)
		}
	}
}

func TestFirstNumber(t *testing.T) {
	for text, want := range map[string]string{
		"about 1,200 (est.)": "1200|(est.)", "850 approx.": "850|approx.", "2,5 kg": "2.5|kg", "15% off": "0.15|off", "3-5": "3|-5", "A-17": "17|",
		"down to -4.5.": "-4.5|.", "about -$20": "-20|", "No.5": "5|", "a .5 share": "0.5|share", "1, 2, 3": "1|, 2, 3", "(45.00)": "-45|", "none": "",
	} {
		got := ""
		if n, after, ok := scalar.FirstNumber(text, 0); ok {
			got = string(n.Append(nil)) + "|" + after
		}
		if got != want {
			t.Errorf("%q = %q, want %q", text, got, want)
		}
	}
}
