// Package numfmt tells what a spreadsheet's number format says of a number's
// meaning: a date, a time, a duration, a percentage, money or a padded code.
package numfmt

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/xuri/nfp"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// maxCode is the length in characters of the longest code that Excel takes.
const maxCode = 255

// Parse classifies a format code, such as "yyyy-mm-dd" or "#,##0.00 [$€-407]",
// by its first section that shows a number. A code that makes no sense is a
// plain number.
func Parse(code string) grid.Format {
	if isGeneral(code) || utf8.RuneCountInString(code) > maxCode {
		return grid.Format{}
	}
	parser := nfp.NumberFormatParser()
	for _, section := range parser.Parse(escapeQuoted(code)) {
		if format, shown := classify(section.Items); shown {
			return format
		}
	}
	return grid.Format{}
}

// escapeQuoted spells "ab" as \a\b, because nfp takes digits and signs within
// quotes for placeholders.
func escapeQuoted(code string) string {
	var out strings.Builder
	var quoted, taken bool // taken: the character is the argument of a \, _ or * before it
	for _, r := range code {
		if r == '"' && !taken {
			quoted = !quoted
			continue
		}
		if quoted {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		taken = !quoted && !taken && (r == '\\' || r == '_' || r == '*')
	}
	return out.String()
}

// isGeneral reports whether code is a name of the General format. The letters
// of those names would otherwise be read as parts of a date.
func isGeneral(code string) bool {
	return strings.EqualFold(code, "General") || strings.EqualFold(code, "Standard") || strings.HasPrefix(code, "G/")
}

func classify(tokens []nfp.Token) (format grid.Format, shown bool) {
	var digits, elapsed bool
	var parts []string // of a date or time
	for _, token := range tokens {
		switch token.TType {
		case nfp.TokenTypeElapsedDateTimes:
			elapsed = elapsed || strings.Trim(token.TValue, "hmsHMS") == ""
		case nfp.TokenTypeDateTimes:
			if token.TValue != "" {
				parts = append(parts, strings.ToLower(token.TValue))
			}
		case nfp.TokenTypeZeroPlaceHolder: // after seconds, zeros show their fraction
			fraction := elapsed || len(parts) > 0 && parts[len(parts)-1][0] == 's'
			digits = digits || !fraction
		case nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeDigitalPlaceHolder, nfp.TokenTypeGeneral:
			digits = true
		}
	}
	switch {
	case digits:
		if unit := unitOf(tokens); unit != "" {
			return grid.Format{Unit: unit}, true
		}
		return codeOf(tokens), true
	case elapsed:
		return grid.Format{Class: grid.Duration}, true
	}
	class := temporalClass(parts)
	return grid.Format{Class: class}, class != grid.Plain
}

// temporalClass classifies the parts of a date or time, such as "yyyy" and "mm".
func temporalClass(parts []string) grid.Class {
	var date, clock bool
	for i, part := range parts {
		switch {
		case part[0] == 'h', part[0] == 's', strings.Contains(part, "/"): // the last is AM/PM
			clock = true
		case part == "m", part == "mm":
			minutes := i > 0 && parts[i-1][0] == 'h' || i+1 < len(parts) && parts[i+1][0] == 's'
			date = date || !minutes
		case strings.IndexByte("ymde", part[0]) >= 0, part == "bb", part == "bbbb", part == "aaa", part == "aaaa":
			date = true
		}
	}
	switch {
	case date && clock:
		return grid.DateTime
	case date:
		return grid.Date
	case clock:
		return grid.Time
	}
	return grid.Plain
}

// codeOf returns the format of a zero-padded code, or else of a plain number.
func codeOf(tokens []nfp.Token) grid.Format {
	var pattern string
	places := 0
	for _, token := range tokens {
		switch token.TType {
		case nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder:
			if places == 0 && token.TType == nfp.TokenTypeHashPlaceHolder { // a # pads only if a zero comes before it
				return grid.Format{}
			}
			pattern += strings.Repeat("0", len(token.TValue))
			places += len(token.TValue)
		case nfp.TokenTypeLiteral:
			pattern += token.TValue
		case nfp.TokenTypeAlignment, nfp.TokenTypeRepeatsChar, nfp.TokenTypeColor, nfp.TokenTypeCondition, nfp.TokenTypeCurrencyLanguage:
		default:
			return grid.Format{}
		}
	}
	// 00" kg" and +00 are quantities, and so is 0"."00, which has no leading zeros.
	pattern = strings.TrimSpace(pattern)
	last, _ := utf8.DecodeLastRuneInString(pattern)
	if places < 2 || !unicode.IsDigit(last) || strings.HasPrefix(pattern, "+0") && places < 7 ||
		strings.HasPrefix(pattern, "-") || strings.HasPrefix(pattern, "0.") || strings.HasPrefix(pattern, "0,") {
		return grid.Format{}
	}
	return grid.Format{Class: grid.Code, Pattern: pattern}
}
