package textenc

import (
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// SampleWord returns a word of a workbook that has a character outside ASCII,
// from which a reader can judge a guessed encoding. It returns "" if there is
// none, and never quotes a hidden column. Each sheet must list those in order.
func SampleWord(book *grid.Workbook) string {
	for _, sheet := range book.Sheets {
		for _, batch := range sheet.Batches {
			for i := range batch.Rows {
				for at := range batch.Columns {
					column := &batch.Columns[at]
					word := foreignWord(sheet.Cell(batch, column, i).Text)
					if word != "" && !grid.InSpans(sheet.HiddenColumns, column.Index) {
						return word
					}
				}
			}
		}
	}
	return ""
}

// foreignWord returns the word around the first character of text that is not ASCII, or "".
func foreignWord(text string) string {
	const before, longest = 12, 24 // characters
	at := strings.IndexFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
	if at < 0 {
		return ""
	}
	start := max(strings.LastIndexAny(text[:at], " \t\n")+1, at-before)
	word := []rune(strings.FieldsFunc(text[start:], func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' })[0])
	return string(word[:min(len(word), longest)])
}
