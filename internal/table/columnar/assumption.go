package columnar

import "strings"

// These are the Assumptions that have an opposite.
const (
	CreditsAreNegative = "marks only its credits, so CR is read as negative and an unmarked amount as positive"
	DebitsAreNegative  = "is read with DR (debit) as negative, and with CR (credit) or no mark as positive"
	YearsAreLate       = "has years of two digits, of which 30 to 69 are read as 2030 to 2069"
	YearsAreEarly      = "has years of two digits, of which 30 to 69 are read as 1930 to 1969"
)

// AddAssumption records the assumption of a column whose cells this one takes in.
func (s *Spec) AddAssumption(assumption string) {
	if s.Assumption == "" {
		s.Assumption = assumption
	} else if !strings.Contains(s.Assumption, assumption) {
		s.Assumption += ". In other rows it " + assumption
	}
}

// Contradiction returns two of the column's assumptions that are opposites, if it has such.
func (s *Spec) Contradiction() (one, other string, found bool) {
	for _, pair := range [][2]string{{CreditsAreNegative, DebitsAreNegative}, {YearsAreLate, YearsAreEarly}} {
		if strings.Contains(s.Assumption, pair[0]) && strings.Contains(s.Assumption, pair[1]) {
			return pair[0], pair[1], true
		}
	}
	return "", "", false
}
