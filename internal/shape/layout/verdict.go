package layout

// A total shows by its formula, by arithmetic (search.go, match.go), or by its label,
// its place and its size (place.go, size.go). Each kind of evidence can mislead, so
// where one is weak, another has to be strong. A function named weigh... returns the
// verdict of one kind.

// verdict is what the evidence makes of a row.
type verdict uint8

const (
	isData verdict = iota
	isPossible
	isTotal
)

// verdictOf returns the strongest verdict whose condition holds.
func verdictOf(total, possible bool) verdict {
	switch {
	case total:
		return isTotal
	case possible:
		return isPossible
	}
	return isData
}

func totalIf(total bool) verdict       { return verdictOf(total, false) }
func possibleIf(possible bool) verdict { return verdictOf(false, possible) }

// record gives an entry the role that a verdict calls for.
func (f *totalFinder) record(i int, v verdict, reason string) {
	switch e := &f.entries[i]; {
	case v == isTotal:
		e.set(roleTotal, reason)
		f.found, f.inner = f.found+1, nil
	case v == isPossible && e.ambiguity != mayBeTotal:
		e.ambiguity, e.reason = mayBeTotal, "may be a total: it "+reason
	}
}
