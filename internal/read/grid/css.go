package grid

import (
	"math"
	"strconv"
	"strings"
)

// pointsPer gives the size of each unit of length, with a font of 10 points.
var pointsPer = map[string]float64{"pt": 1, "px": 0.75, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "em": 10, "rem": 10}

// StyleFromCSS returns the style of a font weight and a left margin, as HTML
// and OpenDocument write them: "bold" or "700", and "0.353cm". Either may be empty.
func StyleFromCSS(weight, margin string) (style Style) {
	const semibold, pointsPerLevel = 600, 10
	if number, _ := strconv.Atoi(weight); number >= semibold || strings.HasPrefix(weight, "bold") {
		style = Bold
	}
	number := strings.TrimRight(margin, "ceimnprtx")
	if length, err := strconv.ParseFloat(number, 64); err == nil && length > 0 && length < 1e4 {
		levels := math.Round(length * pointsPer[margin[len(number):]] / pointsPerLevel)
		style = style.Indented(int(levels) * SpacesPerLevel)
	}
	return style
}
