package columnar

import "strings"

// Unrepeated removes the number that is added to a repeated header, so it returns
// "Cost" for "Cost (2)". It leaves a year, as in "Cost (2026)".
func Unrepeated(name string) string {
	numbered, closed := strings.CutSuffix(name, ")")
	if !closed {
		return name
	}
	rest := strings.TrimRight(numbered, "0123456789")
	header, opened := strings.CutSuffix(rest, " (")
	if digits := len(numbered) - len(rest); !opened || digits == 0 || digits > 3 {
		return name
	}
	return header
}
