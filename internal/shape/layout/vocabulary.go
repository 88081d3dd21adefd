package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file holds the lists of words, apart from those for totals and scales.

// isOneOf reports whether text is one of some words, in any letter case.
func isOneOf(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return len(word) == len(text) && strings.EqualFold(word, text) })
}

// startsWith reports whether text starts with one of some words, in any letter case.
func startsWith(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return len(word) <= len(text) && strings.EqualFold(word, text[:len(word)]) })
}

func isLetter(b byte) bool { return (b|0x20)-'a' <= 'z'-'a' }

// hasWord reports whether text has one of some words, in any letter case.
func hasWord(text string, words ...string) bool {
	for word := range strings.FieldsSeq(text) {
		if isOneOf(strings.Trim(word, totals.LabelPadding+"()/"), words...) {
			return true
		}
	}
	return false
}

// isPlaceholder reports whether a cell is a word that people type for a value
// which they do not have.
func isPlaceholder(c cell) bool { return isPlaceholderText(c.Text) }

func isPlaceholderText(text string) bool {
	return isOneOf(text, "tbd", "tba", "tbc", "?", "??", "???", "x", "unknown", "pending", "ask", "call", "free", "poa", "on request", "missing", "soon", "asap", "later",
		"on order", "sold out", "out of stock", "discontinued")
}

// isDetailKey reports whether text starts with the name of a detail that stands above an export.
func isDetailKey(text string) bool {
	word := text
	if end := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }); end >= 0 {
		word = text[:end]
	}
	return startsWith(text, "konto", "opening balance", "closing balance", "beginning balance", "ending balance") ||
		isOneOf(word, "account", "branch", "client", "company", "currency", "department", "filter", "filters", "from", "holder", "iban", "invoice", "owner", "period",
			"report", "statement", "to", "created", "exported", "generated", "printed", "kunde", "währung", "zeitraum")
}

// namesStatistic reports whether text is like "Average price" or "Class average".
func namesStatistic(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	return isStatistic(first) && startsLower(rest) || startsLower(rest) && isStatistic(rest)
}

// namesDifference reports whether text is a name for what remains, such as "Net pay".
func namesDifference(text string) bool {
	return strings.Contains(text, "利益") || strings.Contains(text, "利润") ||
		hasWord(text, "net", "profit", "loss", "margin", "ebit", "ebitda", "balance", "variance", "difference", "change", "surplus", "deficit", "savings", "remaining", "left",
			"netto", "gewinn", "saldo", "differenz", "solde", "résultat", "bénéfice", "beneficio", "neto", "прибыль")
}

// namesCharge reports whether text names a line under an invoice's items, such as "VAT 20%".
func namesCharge(text string) bool {
	return hasWord(text, "subtotal", "sub-total", "net", "vat", "gst", "discount", "shipping", "delivery", "freight", "postage", "handling", "due", "paid",
		"mwst", "ust", "rabatt", "versand", "tva", "remise", "iva", "btw") || strings.HasSuffix(strings.TrimRight(text, ")"), "%") || isOneOf(text, "tax", "sales tax")
}

// namesQuantity and namesPrice match the headings of an invoice, which belong together.
func namesQuantity(heading string) bool {
	return hasWord(heading, "qty", "quantity", "units", "hours", "hrs", "menge", "anzahl", "qté", "quantité", "cantidad", "aantal", "数量")
}

func namesPrice(heading string) bool {
	return hasWord(heading, "price", "amount", "total", "cost", "rate", "preis", "betrag", "prix", "montant", "precio", "importe", "prijs", "単価", "金額", "金额")
}

// nameOpposites reports whether two headings name the two sides of a budget or a balance sheet.
func nameOpposites(one, other string) bool {
	comesIn := func(text string) bool {
		return hasWord(text, "income", "revenue", "receipts", "assets", "einnahmen", "aktiva", "recettes", "ingresos", "inkomsten", "収入", "收入")
	}
	goesOut := func(text string) bool {
		return hasWord(text, "expense", "expenses", "expenditure", "outgoings", "payments", "liabilities", "ausgaben", "passiva", "dépenses", "gastos", "uitgaven", "支出")
	}
	return comesIn(one) && goesOut(other) || goesOut(one) && comesIn(other)
}

// namesStatus reports whether a heading is that of a column which only some rows fill.
func namesStatus(heading string) bool {
	return isStatusWord(heading) || hasWord(heading, "status", "flag", "flags", "priority", "note", "notes", "remark", "remarks", "comment", "comments", "alert", "mark",
		"statut", "estado", "stato", "priorität", "notiz", "bemerkung", "статус", "状态", "状態", "備考")
}

// isStatusWord reports whether text is a word with which people mark a row of a list.
func isStatusWord(text string) bool {
	return isPlaceholderText(text) || isOneOf(strings.TrimRight(text, "!?"), "done", "open", "closed", "new", "urgent", "late", "overdue", "blocked", "waiting", "on hold", "in progress",
		"started", "complete", "completed", "cancelled", "canceled", "paid", "unpaid", "ok", "check", "checked", "to do", "todo", "important", "✓", "✔", "*", "erledigt", "offen", "fait", "hecho")
}

// isAbsence reports whether a cell gives a reason why a row has no value.
func isAbsence(c cell) bool {
	return hasWord(c.Text, "absent", "sick", "ill", "away", "off", "leave", "holiday", "closed", "cancelled", "canceled", "withdrawn", "exempt", "excused", "retired",
		"injured", "vacant", "no", "not", "none", "nil", "see", "awaiting", "broken", "failed")
}

// isDefaultName reports whether a cell is like Column1, which Excel calls a Table's column that has no name.
func isDefaultName(c cell) bool {
	return scalar.HasDigit(c.Text) && isOneOf(strings.TrimRight(c.Text, "0123456789"), "Column", "Spalte", "Colonne", "Columna", "Coluna", "Colonna", "Kolom", "Столбец", "列")
}

func isStatistic(text string) bool {
	return isAverage(text) || isOneOf(trimPadding(text), "median", "min", "max", "minimum", "maximum", "highest", "lowest", "count", "std dev", "stdev", "standard deviation")
}

func isAverage(text string) bool {
	return isOneOf(trimPadding(text), "average", "averages", "avg", "mean", "durchschnitt", "mittelwert", "moyenne", "promedio", "平均")
}
