package infer

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/rowcall/rowcall/internal/scalar"
)

// monthFirstRegions write the month before the day, with the year before or after.
var monthFirstRegions = strings.Fields("US PH PR GU AS MP VI UM FM MH PW CN TW JP KR KP MN HU LT IR")

// Locale is what a language tag says about how values are written.
type Locale struct {
	scalar.Convention
	Language string // such as "en"
}

// ParseLocale reads a language tag such as "en-GB". The empty tag leaves everything
// open. English with no region, or with Canada's, leaves the order of dates open.
func ParseLocale(locale string) (Locale, error) {
	if locale == "" {
		return Locale{}, nil
	}
	tag, err := language.Parse(locale)
	if err != nil {
		return Locale{}, fmt.Errorf("the Locale %q is not a language tag like en-US: %w", locale, err)
	}
	c := scalar.Convention{Mark: scalar.Point, Order: scalar.DayFirst}
	if strings.Contains(message.NewPrinter(tag).Sprint(1.5), ",") {
		c.Mark = scalar.Comma
	}
	base, _ := tag.Base()
	switch region, confidence := tag.Region(); {
	case base.String() == "en" && (confidence != language.Exact || region.String() == "CA"):
		c.Order = 0
	case slices.Contains(monthFirstRegions, region.String()):
		c.Order = scalar.MonthFirst
	}
	return Locale{c, base.String()}, nil
}
