package csv_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/read/csv"
)

// boxStyles are the ways in which programs draw a table. In a rule, %[1]s is a column's stroke.
var boxStyles = []struct {
	left, bar, right, stroke, rule string
}{
	{"| ", " | ", " |", "-", "+-%[1]s-+-%[1]s-+-%[1]s-+"}, // MySQL
	{" ", " | ", "", "-", "-%[1]s-+-%[1]s-+-%[1]s-"},      // psql
	{"| ", " | ", " |", "-", "|:%[1]s-|-%[1]s-|-%[1]s:|"}, // Markdown
	{"|", "|", "|", "-", "|%[1]s-%[1]s-%[1]s|"},           // SAP
	{"│ ", " │ ", " │", "─", "├─%[1]s─┼─%[1]s─┼─%[1]s─┤"}, // DuckDB
}

// drawTable draws rows of three cells, with a rule under the first.
func drawTable(style uint8, rows [][]string) string {
	s, width := boxStyles[int(style)%len(boxStyles)], 3
	for _, cell := range slices.Concat(rows...) {
		width = max(width, utf8.RuneCountInString(cell))
	}
	var text strings.Builder
	for i, row := range rows {
		fmt.Fprintf(&text, "%s%-*s%s%-*s%s%-*s%s\n", s.left, width, row[0], s.bar, width, row[1], s.bar, width, row[2], s.right)
		if i == 0 {
			fmt.Fprintf(&text, s.rule+"\n", strings.Repeat(s.stroke, width))
		}
	}
	return text.String()
}

// FuzzBoxed checks that a drawn table gives back the cells that it was drawn
// from, and that no text under one changes the rows above it or causes a panic.
func FuzzBoxed(f *testing.F) {
	for style := range uint8(len(boxStyles)) {
		f.Add(style, "a|b", "", "12.50", "(2 rows)")
		f.Add(style, "", "Zoë │ Ali", `3"`, "+---+\n| a \\| b | c |\r\n|")
		f.Add(style, "-", "-", "-", "")
	}
	f.Fuzz(func(t *testing.T, style uint8, a, b, c, below string) {
		cells := a + " " + b + " " + c
		if !utf8.ValidString(cells+" "+below) || len(cells) > 300 || strings.ContainsAny(cells, "\r\n") {
			return
		}
		// A backslash may escape a bar, and a row of strokes alone is a ruled line.
		isStroke := func(r rune) bool { return strings.ContainsRune("-=+|: ", r) || r >= '─' && r <= '╿' }
		if strings.Contains(cells, `\`) || strings.TrimFunc(strings.Join(slices.Concat(appendTidy(nil, []string{a, b, c})...), ""), isStroke) == "" {
			return
		}
		rows := [][]string{{"Town", "Vans", "Note"}, {a, b, c}}
		for range 200 { // so that the text below is too little to hide the drawing
			rows = append(rows, []string{"Cray", "12", "old"})
		}
		var want [][]string
		for _, row := range rows {
			want = appendTidy(want, row)
		}
		got, _, err := read(t, drawTable(style, rows)+below, csv.Dialect{})
		if err != nil && len(below) > 1000 {
			return // it may have too many columns
		}
		if err != nil || len(got) < len(want) || !slices.EqualFunc(got[:len(want)], want, slices.Equal) {
			t.Errorf("got %q, want %q; error %v", got[:min(3, len(got))], want[:3], err)
		}
		_, _, _ = read(t, drawTable(style, rows[:1])+below, csv.Dialect{})
	})
}
