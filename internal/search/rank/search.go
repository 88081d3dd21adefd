package rank

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rowcall/rowcall/internal/search/words"
)

const (
	// Best is the most tables that a search returns.
	Best = 5
	// shortlist is how many tables have their names compared as whole phrases.
	shortlist = 100
)

// Scope is what one search may see. No other table has any effect on it.
type Scope struct {
	// Order has an entry for each ID: 0 for a table out of scope, and otherwise
	// a number that breaks ties, lowest first.
	Order []int32
	// Own holds the caller's cells of scoped tables, whose cells are not in the index.
	Own []Own
	// Closeness is nil, or says for each ID how near in meaning the table is
	// to the question, from 0 to 1.
	Closeness []float32
}

// Own holds the cells that the caller may see of one scoped table.
type Own struct {
	ID     ID
	Values *Values
}

// Hit is a table that a search found.
type Hit struct {
	ID    ID
	Score float32
	// Tab is the index in [Document.Tabs] of the one tab that the question
	// names, or -1 if it is about them all.
	Tab int

	// coverage is the share of the question that the table accounts for.
	coverage float32
	// named is set where the question has the main word of the table's name, such as "orders".
	named bool
	// namesColumns is set where the question plainly names columns of the table.
	namesColumns bool
}

// Result is the best tables, best first, or none for an unrelated question.
type Result struct {
	Hits []Hit
	// Clear is set where the first table stands out, and covers enough of the question.
	Clear bool
	// Close is how many tables, the first included, are plausible enough to
	// offer to a user. It may be more than there are hits.
	Close int
}

// Search ranks the tables in scope.
func (x *Index) Search(question string, scope Scope) Result {
	s := search{Index: x, Scope: scope, tokens: parse(question), said: map[string]float32{}}
	for _, order := range scope.Order {
		if order > 0 {
			s.visible++
		}
	}
	if s.visible == 0 || len(s.tokens) == 0 {
		return Result{}
	}
	n := len(s.tokens)
	s.rarity, s.evidence = slices.Repeat([]float32{1}, n), make([][]float32, n)
	s.known, s.spelled, s.substitute = make([]bool, n), make([]bool, n), make([]float32, n)
	s.gather()
	sums := s.sumEvidence()
	hits := s.shortlist(sums)
	for i := range hits {
		s.rescore(&hits[i])
	}
	slices.SortFunc(hits, s.compare)
	if !slices.ContainsFunc(hits[:min(len(hits), Best)], s.isRelated) {
		return Result{}
	}
	best := hits[0]
	result := Result{Hits: hits[:min(len(hits), Best)], Clear: s.answers(best), Close: 1}
	for i := range result.Hits {
		result.Hits[i].Tab = s.namedTab(s.tables[hits[i].ID].tabs)
	}
	for i, rival := range hits[1:] {
		contests := s.contests(best, rival)
		if contests || isClose(rival.Score, best.Score) {
			result.Clear, result.Close = result.Clear && !contests, i+2
		}
	}
	if result.Close == shortlist {
		result.Close = max(shortlist, countClose(sums, scope.Order))
	}
	return result
}

// isClose reports whether a score is near enough to the best to be offered beside it.
func isClose(score, best float32) bool { return 3*score >= 2*best }

// countClose counts the tables whose summed evidence is close to the best.
func countClose(sums []float32, order []int32) (n int) {
	best := slices.Max(sums)
	for id, sum := range sums {
		if order[id] > 0 && isClose(sum, best) {
			n++
		}
	}
	return n
}

func (s *search) compare(a, b Hit) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	return cmp.Compare(s.Order[a.ID], s.Order[b.ID])
}

func (s *search) closeness(id ID) float32 {
	if s.Closeness == nil {
		return 0
	}
	return s.Closeness[id]
}

// sumEvidence returns the sum of each table's evidence, by ID.
func (s *search) sumEvidence() []float32 {
	sums := make([]float32, s.Len())
	for id, closeness := range s.Closeness {
		sums[id] = meaningWeight * closeness
	}
	for i, tok := range s.tokens {
		weight := tok.weight()
		for id, evidence := range s.evidence[i] {
			sums[id] += weight * evidence
		}
	}
	return sums
}

// shortlist returns the tables with the largest sums, in order.
func (s *search) shortlist(sums []float32) []Hit {
	best := make([]Hit, 0, shortlist+1)
	for id, sum := range sums {
		if sum == 0 || s.Order[id] == 0 {
			continue
		}
		hit := Hit{ID: ID(id), Score: sum}
		if len(best) < shortlist || s.compare(hit, best[shortlist-1]) < 0 {
			at, _ := slices.BinarySearchFunc(best, hit, s.compare)
			best = slices.Insert(best, at, hit)
			best = best[:min(len(best), shortlist)]
		}
	}
	return best
}

// rescore adds bonuses for the names that the question says in full, and works out the table's coverage.
func (s *search) rescore(hit *Hit) {
	t := s.tables[hit.ID]
	var name, head float32
	for _, subject := range t.subjects {
		name, head = max(name, s.share(subject.terms)), max(head, s.said[subject.head])
	}
	hit.Score += subjectBonus*name + headBonus*head
	whole := map[string]float32{}
	for _, p := range t.columns {
		if share := s.share(p); share > 0 {
			for _, term := range p {
				whole[term] = max(whole[term], share*share*s.said[term])
			}
		}
	}
	for _, term := range slices.Sorted(maps.Keys(whole)) {
		hit.Score += columnBonus * whole[term]
	}

	hit.named, hit.namesColumns = head == 1, s.namesColumns(t)
	hit.coverage = s.coverage(hit.ID) + namedCoverage*head + s.closeness(hit.ID)
}

// namesColumns reports whether the question says the names of two of a table's
// columns. One is enough if the question is wordy, or marks the name as a header.
func (s *search) namesColumns(t *Table) bool {
	const wordy = 10
	n := 0
	for _, p := range t.columns {
		if s.share(p) < 1 {
			continue
		}
		n++
		if slices.ContainsFunc(s.tokens, func(tok token) bool {
			return (tok.header || tok.role == words.Content && len(s.tokens) >= wordy) && slices.Contains(p, tok.stem)
		}) {
			return true
		}
	}
	return n >= 2
}

// coverage is the share of the question's subject matter that a table accounts
// for, each word counting by its rarity. A word that no table has counts most.
func (s *search) coverage(id ID) float32 {
	counted := words.Operator // for a question with nothing else, such as "total by month"
	if slices.ContainsFunc(s.tokens, func(tok token) bool { return tok.role == words.Content }) {
		counted = words.Content
	}
	var asked, answered float32
	for i, tok := range s.tokens {
		if tok.role != counted {
			continue
		}
		weight, evidence := tok.weight(), s.evidenceOf(id, i)
		if evidence == 0 && tok.isIncidental() {
			weight *= incidentalWeight
		}
		if s.known[i] && !s.spelled[i] {
			evidence /= commonWord // no name has the word, so no table can do better than a cell or a related word
		}
		asked += weight * s.rarity[i]
		answered += weight * min(evidence/inWholeCell, s.rarity[i])
	}
	if asked == 0 {
		return 0
	}
	return answered / asked
}

// share returns the part of a name's terms that the question says, from 0 to 1.
func (s *search) share(p phrase) float32 {
	var sum float32
	for _, term := range p {
		sum += s.said[term]
	}
	return sum / float32(len(p))
}
