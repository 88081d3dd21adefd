package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// maxCellWidth is where a table cuts a text. JSON is never cut.
const maxCellWidth = 60

func (a *app) printf(format string, args ...any) { _, _ = fmt.Fprintf(a.out, format, args...) }

// printLine prints text that comes from a file.
func (a *app) printLine(text string) { a.printf("%s\n", escape(text)) }

// printLabelled prints each text that is not empty on a line, after the label.
func (a *app) printLabelled(label string, texts ...string) {
	for _, text := range texts {
		if text != "" {
			a.printLine(label + ": " + text)
		}
	}
}

// controlsTerminal reports whether r could make a terminal do something other than show it.
func controlsTerminal(r rune) bool {
	return unicode.IsControl(r) || r >= 0x600 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// spellOut replaces each character of s that could control a terminal, and each byte
// that is not UTF-8.
func spellOut(s string, spell func(rune) string) string {
	if !strings.ContainsFunc(s, controlsTerminal) && utf8.ValidString(s) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if controlsTerminal(r) {
			b.WriteString(spell(r))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// escape makes s one line that is safe to show, with Go's escapes: \n, \x1b.
func escape(s string) string {
	return spellOut(s, func(r rune) string { return strings.Trim(strconv.QuoteRune(r), "'") })
}

// printJSON prints compact JSON as one line. JSON lets some control characters
// stand in a string, and these get escapes, which keep the meaning.
func (a *app) printJSON(text string) {
	a.printf("%s\n", spellOut(text, func(r rune) string { return fmt.Sprintf(`\u%04x`, r) }))
}

// printAsJSON prints the JSON of a value.
func (a *app) printAsJSON(value any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	a.printJSON(strings.TrimSuffix(text.String(), "\n"))
	return nil
}

// column is one column of a table for people to read.
type column struct {
	heading []string // as many lines in each column
	cells   []string
	numeric bool
}

func (a *app) printTable(columns []column) {
	if len(columns) == 0 {
		return
	}
	lines := make([][]string, len(columns[0].heading)+1+len(columns[0].cells))
	for _, c := range columns {
		for i, text := range c.lines() {
			lines[i] = append(lines[i], text)
		}
	}
	for _, line := range lines {
		a.printf("%s\n", strings.TrimRight(strings.Join(line, "  "), " "))
	}
}

// lines returns the heading, a rule and the cells, all of one width.
func (c column) lines() []string {
	var lines []string
	width := 1
	for _, part := range [][]string{c.heading, {""}, c.cells} {
		for _, text := range part {
			if text = escape(text); !c.numeric {
				text = runewidth.Truncate(text, maxCellWidth, "...")
			}
			lines, width = append(lines, text), max(width, runewidth.StringWidth(text))
		}
	}
	lines[len(c.heading)] = strings.Repeat("-", width)
	fill := runewidth.FillRight
	if c.numeric {
		fill = runewidth.FillLeft
	}
	for i, text := range lines {
		lines[i] = fill(text, width)
	}
	return lines
}

// rowNumbers is the column that says where rows are in the sheet.
func rowNumbers(numbers []int, heading ...string) column {
	c := column{heading: heading, numeric: true}
	for _, n := range numbers {
		c.cells = append(c.cells, strconv.Itoa(n))
	}
	return c
}

// withRemark adds a remark such as a unit to text, in brackets, unless it is empty.
func withRemark(text, remark string) string {
	if remark == "" {
		return text
	}
	return text + " (" + remark + ")"
}

// count is "1 row" or "2 rows".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
