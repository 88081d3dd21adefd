package csv

import (
	"cmp"
	"strings"
)

// detect finds the dialect that splits the first records best, keeping what is given.
func detect(text string, start int, given Dialect) *sample {
	head := text[start:min(len(text), start+sampleBytes)]
	newline := byte('\n')
	if strings.Count(head, "\r") > 2*strings.Count(head, "\n") {
		newline = '\r'
	}
	try := func(separator byte) *sample {
		best := takeSample(text, start, newDialect(separator, cmp.Or(given.Quote, '"'), given.Escape, newline))
		if given.Quote == 0 && best.quoted == 0 && strings.Contains(head, "'") {
			single := takeSample(text, start, newDialect(separator, '\'', given.Escape, newline))
			if single.quoted >= max(2, len(single.records)/2) && single.consistency >= best.consistency {
				best = single
			}
		}
		if given.Escape == 0 && best.backslashed > best.repairs {
			best = takeSample(text, start, newDialect(separator, best.dialect.Quote, '\\', newline))
		}
		return best
	}
	if given.Separator != 0 {
		return try(given.Separator)
	}
	var candidates []*sample
	for _, separator := range []byte(separators) {
		if strings.IndexByte(head, separator) >= 0 {
			if s := try(separator); s.isTable() {
				candidates = append(candidates, s)
			}
		}
	}
	best := choose(candidates)
	if best == nil || best.start > 0 && best.consistency < 0.9 {
		// Spaces separate only where quotes show it, since any text has spaces.
		if s := try(' '); s.isTable() && s.start == 0 && s.quoted >= len(s.records) && len(s.records) > 1 {
			return s
		}
	}
	if best == nil {
		return try(noSeparator)
	}
	return best
}

// separators lists the candidates, starting with the rarest in ordinary text.
// The earlier one wins a tie.
const separators = "\t|;,"

// choose prefers the separator that gives every record the same number of fields,
// leaves no other separator in their cells, and splits the header too.
func choose(candidates []*sample) (best *sample) {
	if len(candidates) == 1 {
		return candidates[0]
	}
	earliest := sampleRecords
	for _, s := range candidates {
		earliest = min(earliest, s.start)
	}
	bestScore := 0.0
	for _, s := range candidates {
		score := s.consistency + s.cleanShare()/2
		if s.start == earliest {
			score += 0.75
		}
		if score > bestScore {
			best, bestScore = s, score
		}
	}
	return best
}
