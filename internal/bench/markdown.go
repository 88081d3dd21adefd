package main

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// unknown stands for a figure that was not measured.
const unknown = "–"

// page is a Markdown document that counts its verdicts.
type page struct {
	strings.Builder
	met, targets int
}

func (p *page) line(format string, args ...any) { _, _ = fmt.Fprintf(p, format+"\n", args...) }

// begin starts a section with a table, unless that would have no rows.
func (p *page) begin(rows int, title, note string, header ...string) {
	if rows > 0 {
		p.line("\n## %s\n\n%s\n", title, note)
		p.row(header...)
		p.row(slices.Repeat([]string{"---"}, len(header))...)
	}
}

func (p *page) row(cells ...string) { p.line("| %s |", strings.Join(cells, " | ")) }

func (p *page) verdict(met bool) string {
	p.targets++
	if !met {
		return "**no**"
	}
	p.met++
	return "yes"
}

func formatCount(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func formatRatio(ratio float64) string { return formatFigure(ratio) + "x" }

func formatTime(nanoseconds int64) string {
	if nanoseconds < 1e6 {
		return formatFigure(float64(nanoseconds)/1e3) + " µs"
	}
	return formatFigure(float64(nanoseconds)/1e6) + " ms"
}

func formatBytes(size int64) string {
	switch {
	case size <= 0:
		return unknown
	case size < 1e6:
		return formatFigure(float64(size)/1e3) + " kB"
	case size < 1e9:
		return formatFigure(float64(size)/1e6) + " MB"
	}
	return formatFigure(float64(size)/1e9) + " GB"
}

// formatFigure gives three digits, or all of a larger whole number.
func formatFigure(f float64) string {
	switch {
	case f < 10:
		return fmt.Sprintf("%.2f", f)
	case f < 100:
		return fmt.Sprintf("%.1f", f)
	}
	return formatCount(int(f + 0.5))
}
