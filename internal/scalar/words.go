package scalar

import "strings"

// IsMissing reports whether s is a mark such as N/A, which stands for an empty
// cell except in a text column.
func IsMissing(s string) bool {
	if len(s) > len("(null)") || s == "" || isDigit(s[len(s)-1]) || isLetter(s[0]) && s[0]|0x20 != 'n' {
		return false
	}
	switch strings.ToLower(s) {
	case "n/a", "n / a", "na", "n.a.", "n. a.", "null", "(null)", "none", "nan", "nat", "<na>", `\n`, "#n/a", "#nv", "#n/d", "-", "'-", "--", "---", "–", "—", "−", "－":
		return true
	}
	return false
}

// IsErrorValue reports whether s is how a spreadsheet program writes a
// formula's error to a text file, apart from #N/A.
func IsErrorValue(s string) bool {
	switch s {
	case "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!",
		"#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOMBRE!", "#¡DIV/0!", "#¡VALOR!", "#¡REF!":
		return true
	}
	return false
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
