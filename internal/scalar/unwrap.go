package scalar

import "strings"

// UnwrapText reads ="00123", which is how exports keep Excel from taking a
// code for a number. It returns any other trimmed text as it is.
func UnwrapText(s string) string {
	if len(s) > len(`=""`) && s[0] == '=' && s[1] == '"' && strings.IndexByte(s[2:], '"') == len(s)-3 {
		return Trim(s[2 : len(s)-1])
	}
	return s
}
