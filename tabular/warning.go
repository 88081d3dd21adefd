package tabular

// Warning tells a person of something in a source that was left out, or that
// may not read as its owner meant.
type Warning struct {
	Code   WarningCode `json:"code"`
	Table  string      `json:"table,omitempty"`
	Column string      `json:"column,omitempty"`
	// Count is the number of cells or rows concerned.
	Count int `json:"count,omitempty"`
	// Cells holds the first few references, such as "E17".
	Cells   []string `json:"cells,omitempty"`
	Message string   `json:"message"`
}

// HostOnly reports whether the warning is about something hidden or unread,
// whose name a model must never learn.
func (w Warning) HostOnly() bool {
	return w.Code == WarnHiddenSheet || w.Code == WarnHiddenColumn || w.Code == WarnSkippedSheet || w.Code == WarnUnusedOption
}

// WarningCode is the stable name of a kind of [Warning].
type WarningCode string

// The warning codes. docs/warnings.md says what to do about each.
const (
	WarnGuessedEncoding   WarningCode = "guessed_encoding"
	WarnStrayQuote        WarningCode = "stray_quote"
	WarnHiddenSheet       WarningCode = "hidden_sheet"
	WarnHiddenColumn      WarningCode = "hidden_column"
	WarnSkippedSheet      WarningCode = "skipped_sheet"
	WarnSecondTable       WarningCode = "second_table"
	WarnSideBySide        WarningCode = "side_by_side"
	WarnTitleRows         WarningCode = "title_rows"
	WarnTotalsRow         WarningCode = "totals_row"
	WarnPossibleTotal     WarningCode = "possible_total"
	WarnUnsureLayout      WarningCode = "unsure_layout"
	WarnSectionRows       WarningCode = "section_rows"
	WarnFilledDown        WarningCode = "filled_down"
	WarnFootnote          WarningCode = "footnote"
	WarnSpareRows         WarningCode = "spare_rows"
	WarnLongRow           WarningCode = "long_row"
	WarnErrorCells        WarningCode = "error_cells"
	WarnUnsavedFormulas   WarningCode = "unsaved_formulas"
	WarnStrays            WarningCode = "strays"
	WarnMixedTypes        WarningCode = "mixed_types"
	WarnMixedCurrencies   WarningCode = "mixed_currencies"
	WarnRoundedNumbers    WarningCode = "rounded_numbers"
	WarnAmbiguousDates    WarningCode = "ambiguous_dates"
	WarnAmbiguousNumbers  WarningCode = "ambiguous_numbers"
	WarnAssumedConvention WarningCode = "assumed_convention"
	WarnUnusedOption      WarningCode = "unused_option"
)
