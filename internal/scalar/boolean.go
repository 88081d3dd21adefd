package scalar

import "strings"

// boolWords holds the booleans by their length.
var boolWords = [...]string{2: "no", 3: "yes", 4: "true", 5: "false"}

// ParseBool reads true, false, yes or no, in any letter case.
func ParseBool(s string) (value, ok bool) {
	if s == "" || len(s) >= len(boolWords) || !strings.EqualFold(s, boolWords[len(s)]) {
		return false, false
	}
	return len(s) == len("yes") || len(s) == len("true"), true
}

// OneIf returns 1 for true and 0 for false. It compiles to no branch.
func OneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
