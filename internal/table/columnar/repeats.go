package columnar

import "strings"

// Unrepeated returns a name less the number that a repeated header is given, so
// "Cost" for "Cost (2)". A year in brackets is no such number.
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
