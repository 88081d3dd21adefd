package gsheets

import (
	"regexp"
	"strings"

	"google.golang.org/api/sheets/v4"
)

var (
	externalCall = regexp.MustCompile(`(?i)\b(IMPORT[A-Z]+|GOOGLE[A-Z]+)\s*\(`)
	ellipsis     = regexp.MustCompile(`(\.\.\.|…)\s*$`)
	// loadingWord matches "loading" in the languages of Google Sheets.
	loadingWord = regexp.MustCompile(`(?i)(^|\s)(loading|cargando|carregando|carregar|carregant|chargement|caricamento|` +
		`geladen|laden|lädt|indlæser|laster|läser in|läses in|ladataan|hleður|wczytuj|wczytyw|ładuj|ładowanie|načít|betöltés|` +
		`încarcă|učitav|nalaganje|įkeliama|ielāde|laadimine|yükleniyor|memuat|đang tải|naglo-load|inapakia|φόρτωση|` +
		`загрузка|завантаж|зарежда|учитав|טוען|بارگیری|लोड)|טעינה|تحميل|กำลังโหลด|読み込|加载|載入|로드 중|로드하는 중`)
)

// isLoading reports whether a cell waits for outside data. Google shows that
// as an error or as a text, in the language of the spreadsheet.
func isLoading(v *sheets.ExtendedValue, formula string) bool {
	if e := v.ErrorValue; e != nil {
		// In every language, only the message for loading ends in an ellipsis.
		return e.Type == "LOADING" || ellipsis.MatchString(e.Message) || strings.HasPrefix(e.Message, "Loading")
	}
	// An imported text may end in an ellipsis for good, so here the words count too.
	const mostWords = 4
	if v.StringValue == nil || formula == "" || !externalCall.MatchString(formula) {
		return false
	}
	text := *v.StringValue
	return text == "Loading" || ellipsis.MatchString(text) && len(strings.Fields(text)) <= mostWords && loadingWord.MatchString(text)
}
