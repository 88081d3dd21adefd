package toolkit

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// This file checks a tool's name, and writes its description.

// The longest name and description of a tool that every provider accepts.
const (
	MaxName        = 64
	maxDescription = 1024
	// maxPurpose leaves room in a description for the tool's own words.
	maxPurpose = 800
)

var snakeCase = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// CheckName refuses a name that is not snake_case, or is longer than limit.
func CheckName(name string, limit int) error {
	if len(name) > limit || !snakeCase.MatchString(name) {
		return fmt.Errorf("the name %q must be snake_case, such as price_list, and at most %d characters", name, limit)
	}
	return nil
}

// CheckPurpose refuses a host's text on when to use a tool if it is empty or
// too long. The field is what the host knows it as.
func CheckPurpose(field, text string) error {
	switch n := length(strings.TrimSpace(text)); {
	case n == 0:
		return fmt.Errorf("%s is empty: a model picks its tool by this text", field)
	case n > maxPurpose:
		return fmt.Errorf("%s has %d characters, and may have %d", field, n, maxPurpose)
	}
	return nil
}

// Description returns purpose, and under it the first of details that fits in a
// tool's description.
func Description(purpose string, details ...string) string {
	purpose = strings.TrimSpace(purpose)
	room := maxDescription - length(purpose) - 1
	for _, detail := range details {
		if length(detail) <= room {
			return purpose + "\n" + detail
		}
	}
	return purpose
}

// length counts characters as the strictest provider would, in UTF-16.
func length(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// Join lists items for a description. It stops once the list is too long for one.
func Join[T any](items []T, separator string, word func(T) string) string {
	var list strings.Builder
	for i := 0; i < len(items) && list.Len() <= 4*maxDescription; i++ {
		if i > 0 {
			list.WriteString(separator)
		}
		list.WriteString(word(items[i]))
	}
	return list.String()
}

// Typed describes a column, as in `"Amount" number in $`.
func Typed(c *columnar.Column) string {
	words := suggest.Quote(c.Name) + " " + c.Type.String()
	switch c.Unit {
	case "":
		return words
	case "%":
		return words + " (0.5 is 50%)"
	}
	return words + " in " + suggest.Name(c.Unit)
}
