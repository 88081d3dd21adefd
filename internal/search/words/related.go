package words

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed related.txt
var relatedLines string

// Related returns the stems of the words that often stand for the one with this
// stem. For a phrase of two words, give their stems with a space between them.
func Related(stem string) []string { return related()[stem] }

var related = sync.OnceValue(func() map[string][]string {
	m := map[string][]string{}
	for line := range strings.Lines(relatedLines) {
		line, _, _ = strings.Cut(line, "#")
		from, to, oneWay := strings.Cut(line, ">")
		if !oneWay {
			to = from
		}
		for a := range strings.FieldsSeq(from) {
			first, second, isPhrase := strings.Cut(a, "_")
			if a = Stem(first); isPhrase {
				a += " " + Stem(second)
			}
			for b := range strings.FieldsSeq(to) {
				if b := Stem(b); a != b {
					m[a] = append(m[a], b)
				}
			}
		}
	}
	return m
})
