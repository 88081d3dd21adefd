package numfmt_test

import (
	"testing"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
)

var codes = map[grid.Format][]string{
	{}: {
		"", "General", "GENERAL", "Standard", "G/標準", "@", "0", "0.00", "#,##0", "0,000", "00.0", "0.00E+00", "##0.0E+0", "# ?/?", ";;;",
		`#,##0.00;[Red]\-#,##0.00`, `0.0" days"`, `0\ \m`, "0.0 m", `0.0"%"`, `0\%`, `00" kg"`, "+00;-00", "[$-409]0.0", "[Color 10]0.0",
		`General" days"`, `"Yes";"Yes";"No"`, `_(* #,##0_);_(* \(#,##0\);_(* "-"_);_(@_)`, `0.0,,"M"`, `[DBNum1][$-804]General`,
		`0_);[Red]\(0\)`, `0 "hrs; min"`, `"Day "0`, `"days_left "0`,
	},
	{Class: grid.Date}: {
		"yyyy-mm-dd", "m/d/yy", "DD.MM.YYYY", "mmm", "mm", `mmmm" "yyyy`, `[$-F800]dddd\,\ mmmm\ dd\,\ yyyy`, "[$-409]d-mmm-yy;@",
		`yyyy"年"m"月"d"日"`, `[$-411]ggge"年"m"月"d"日"`, "[$-x-sysdate]dddd, mmmm dd, yyyy", "[Red]dd/mm/yyyy", "yyyymmdd", `yyyy\-mm\-dd;;`,
		`"Q1 "yyyy`, `"FY20"yy`, `[$-1070000]d/m/yyyy;@`, `dd/mm/yyyy_)`, `yyyy/mm/dd\(aaa\)`, `[=0]"-";dd/mm/yyyy`, "yyyy.mm.dd", "d. mmmm yyyy",
		`dd/mm/yyyy" 00:00"`, `"#1 "d/m/yy`,
	},
	{Class: grid.DateTime}: {"m/d/yy h:mm", "yyyy-mm-dd hh:mm:ss.000", `yyyy-mm-dd"T"hh:mm:ss"Z"`, "d/m/yyyy h:mm AM/PM", `yyyy\-mm\-dd\ hh:mm:ss\ "+00:00"`},
	{Class: grid.Time}:     {"h:mm", "hh:mm:ss", "h:mm AM/PM", "mm:ss", "mm:ss.0", "mm:ss,00", `h"時"mm"分"`, `[$-F400]h:mm:ss\ AM/PM`, `上午/下午h"時"mm"分"`, "hh.mm", `h:mm\ "Uhr"`},
	{Class: grid.Duration}: {"[h]:mm", "[hh]:mm:ss", "[mm]:ss.00", "[s]", "[H]:MM:SS;@", `[h]"h "mm"m"`, "[s].000"},
	{Unit: "%"}:            {"0%", "0.00%", "00%", `0.0\ %`, "+0.0%;-0.0%"},
	{Unit: "$"}:            {`"$"#,##0.00`, "$#,##0", `\$0`, "[$$-409]#,##0.00", `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`, "$00"},
	{Unit: "€"}:            {`#,##0.00\ "€"`, "#,##0.00 [$€-407]", `[$€-2]\ #,##0`, `#,##0.00\ €`},
	{Unit: "USD"}:          {"#,##0 USD", `[$USD]\ 0.00`, `0" USD"`},
	{Unit: "NT$"}:          {`"NT$"#,##0`},
	{Unit: "zł"}:           {`#,##0.00\ "zł"`},

	{Class: grid.Code, Pattern: "00000"}:          {"00000", "00000;@"},
	{Class: grid.Code, Pattern: "00000-0000"}:     {"00000-0000", `00000\-0000`},
	{Class: grid.Code, Pattern: "INV-0000"}:       {`"INV-"0000`},
	{Class: grid.Code, Pattern: "00 00 00 00 00"}: {`0#" "##" "##" "##" "##`},
	{Class: grid.Code, Pattern: "000.000.000-00"}: {`000\.000\.000\-00`, `000"."000"."000"-"00`},
}

func TestParse(t *testing.T) {
	for want, list := range codes {
		for _, code := range list {
			if got := numfmt.Parse(code); got != want {
				t.Errorf("Parse(%s) = %+v, want %+v", code, got, want)
			}
		}
	}
}

func TestTable(t *testing.T) {
	table := numfmt.NewTable()
	table.Define(164, "0.0%")
	table.Define(15, "0.00")
	table.SetStyles([]int{0, 14, 164, 15, 46, 56, 31, 999})
	for _, tc := range []struct {
		style  int
		number float64
		want   grid.Format
	}{
		{0, 5, grid.Format{}},
		{1, 5, grid.Format{Class: grid.Date}},
		{2, 5, grid.Format{Unit: "%"}},
		{3, 5, grid.Format{}},
		{4, 5, grid.Format{Class: grid.Duration}},
		{5, 46000, grid.Format{Class: grid.Date}},
		{5, 0.5, grid.Format{Class: grid.Time}},
		{6, 5, grid.Format{Class: grid.Date}},
		{7, 5, grid.Format{}},
		{8, 5, grid.Format{}},
	} {
		if got := table.Formats()[table.Index(tc.style, tc.number)]; got != tc.want {
			t.Errorf("style %d shows %v as %+v, want %+v", tc.style, tc.number, got, tc.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, list := range codes {
		f.Add(list[len(list)-1])
	}
	f.Fuzz(func(t *testing.T, code string) {
		if got := numfmt.Parse(code); (got.Class == grid.Code) != (got.Pattern != "") || got.Unit != "" && got.Class != grid.Plain {
			t.Errorf("Parse(%q) = %+v", code, got)
		}
	})
}
