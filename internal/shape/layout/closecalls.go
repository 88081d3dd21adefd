package layout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/tabular"
)

// closeCalls warns of each decision about the whole table that could have gone the other
// way. It takes evidence for the other way, since a needless warning is a cost too.
func (b *block) closeCalls(t *Table) (warnings []tabular.Warning) {
	say := func(code tabular.WarningCode, message string) {
		if message != "" {
			warnings = append(warnings, tabular.Warning{Code: code, Table: t.Name, Message: message})
		}
	}
	say(tabular.WarnSideBySide, b.whyMayBeTwo())
	switch {
	case b.declaration != (declaration{}) || b.body == b.end:
	case len(b.header) == 0:
		say(tabular.WarnUnsureLayout, b.whyMayHaveHeader())
	default:
		say(tabular.WarnUnsureLayout, b.whyHeaderIsUnsure())
	}
	return warnings
}

// whyMayBeTwo returns why the block may be two tables that stand side by side, or "".
func (b *block) whyMayBeTwo() string {
	at := slices.Index(b.columns, b.mayCutAt)
	switch {
	case at < 1:
		return ""
	case b.adjoin(b.columns[at-1], b.mayCutAt):
		return fmt.Sprintf("A second table may start in column %s, with no blank column before it. The two are read as one.", scalar.ColumnLetters(b.mayCutAt))
	}
	return "A blank column separates what may be two tables of the same length. They are read as one."
}

// whyMayHaveHeader returns why a table in which no header was found may have one, or "".
func (b *block) whyMayHaveHeader() string {
	first := b.row(b.body)
	isRising := func(r *row) bool { return r.index != first.index && periodsIn(r, first.cells[1:]).isRising() }
	if risingAfterName(first, b.sample) != nil && !slices.ContainsFunc(b.sample.rows, isRising) {
		return fmt.Sprintf("Row %d was kept as data, though its rising numbers may be the names of the columns.", first.number)
	}
	if !b.isTitled() || len(b.columns) < 2 {
		return ""
	}
	mayBeFirst := first.any(b.sample.standsOut) || b.sample.lacksKey(first) || first.count(isPeriod) > 1 && first.all(mayBeHeading)
	if mayBeFirst || b.hasOtherHeader() {
		return fmt.Sprintf("No header was found, so the data is taken to start in row %d.", first.number)
	}
	return ""
}

// hasOtherHeader reports whether a title could be the header, because it has several
// cells or stands over the values, or the first row could, because it has words over them.
func (b *block) hasOtherHeader() bool {
	for i := b.start; i < b.titlesEnd(); i++ {
		if title := b.row(i); !title.lone && !b.isDetail(i) || title.first().column > b.columns[0] {
			return true
		}
	}
	return b.row(b.body).any(b.sample.isHeading)
}

// whyHeaderIsUnsure returns why the header may be another one, or "".
func (b *block) whyHeaderIsUnsure() string {
	const longestChanceSeries = 3 // more numbers than these hardly rise in equal steps by chance
	last := b.lastHeaderRow()
	if b.bySeries && len(b.header) == 1 && last.values <= longestChanceSeries {
		return fmt.Sprintf("Row %d was taken for the header because its numbers rise in equal steps, though it may be data.", last.number)
	}
	if len(b.header) == 2 && b.isSpareHeaderRow(last) && b.mayStandInForValues(last) {
		return fmt.Sprintf("Row %d was taken for a part of the header, though it may be data with words in place of its values.", last.number)
	}
	if unnamed := b.unnamedColumns(); unnamed > 1 && unnamed*4 > len(b.sample.usual) {
		return fmt.Sprintf("Row %d was taken for the header, though it leaves %d columns unnamed.", last.number, unnamed)
	}
	return ""
}

// isSpareHeaderRow reports whether only its words make a row a part of the header: it
// has a name as the data does, and the row above names every column already.
func (b *block) isSpareHeaderRow(r *row) bool {
	key, top := b.sample.key(), b.header[0]
	likeRecord := r.allWords() && r.fills(key) && b.sample.typeOf(key) == scalar.Text && !r.any(cell.IsBold) && !r.any(isUnit)
	return likeRecord && !top.any(isMergedAcross) && len(top.cells) >= len(r.cells) && !b.isIncomplete(head{header: b.header[:1]}, b.sample)
}

// mayStandInForValues reports whether a row's words over the values read as remarks: one
// gives a reason for having no value, or they start in small letters after a name that
// does not, or the data has such words too.
func (b *block) mayStandInForValues(r *row) bool {
	words := b.sample.headingsIn(r)
	isRemark := func(c cell) bool { return startsLower(c.Text) && !strings.Contains(c.Text, "_") }
	hasRemark := func(record *row) bool { return !record.lone && record.any(b.sample.isHeading) }
	return words.any(isAbsence) || words.all(isRemark) && !startsLower(r.first().Text) || slices.ContainsFunc(b.sample.rows, hasRemark)
}

// unnamedColumns counts the usual columns after the key that have no heading and need
// one. A cell that is merged across heads all its columns, and text to the right of a
// named column of values, such as a currency, belongs to that. Blanks between headings
// count only if another row could fill them.
func (b *block) unnamedColumns() (n int) {
	after := b.sample.key()
	if !b.hasOtherHeader() {
		after = max(after, b.lastHeading())
	}
	for _, column := range b.sample.usual {
		if column <= after || b.covers(column) {
			continue
		}
		qualifies := b.sample.typeOf(column) == scalar.Text && b.hasHeading(column-1) && b.sample.typeOf(column-1) != scalar.Text
		if !qualifies {
			n++
		}
	}
	return n
}
