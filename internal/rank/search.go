package rank

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rowcall/rowcall/internal/words"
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
	// Own holds the caller's rows of tables that were indexed without any.
	Own []Own
	// Closeness is nil, or says for each ID how near in meaning the table is
	// to the question, from 0 to 1.
	Closeness []float32
}

// Own is the values that the caller may see of one table.
type Own struct {
	ID     ID
	Values *Values
}

// Hit is a table that a search found.
type Hit struct {
	ID    ID
	Score float32

	// cover is the share of the question that the table accounts for.
	cover float32
	// named is set where the question says what a row of the table is.
	named bool
}

// Result is the best tables, best first, or none for an unrelated question.
type Result struct {
	Hits []Hit
	// Clear is set where the first table stands out, and answers for enough of the question.
	Clear bool
	// Close is how many tables, the first included, are plausible enough to
	// offer to a user. It may be more than there are hits.
	Close int
}

// Search ranks the tables in scope.
func (x *Index) Search(question string, scope Scope) Result {
	s := search{Index: x, Scope: scope, units: parse(question), said: map[string]float32{}, rowOf: make([]int32, x.Len())}
	for _, order := range scope.Order {
		if order > 0 {
			s.visible++
		}
	}
	if s.visible == 0 || len(s.units) == 0 {
		return Result{}
	}
	s.rarity, s.known = slices.Repeat([]float32{1}, len(s.units)), make([]bool, len(s.units))
	s.gather()
	hits := s.shortlist()
	for i := range hits {
		s.judge(&hits[i])
	}
	slices.SortFunc(hits, s.compare)
	if !slices.ContainsFunc(hits[:min(len(hits), Best)], func(h Hit) bool { return h.cover >= noneCover }) {
		return Result{}
	}
	near := slices.IndexFunc(hits, func(h Hit) bool { return h.Score < min(hits[0].Score*2/3, hits[0].Score-matchMargin) })
	if near < 0 {
		near = len(hits)
	}
	return Result{hits[:min(len(hits), Best)], s.isClear(hits), near}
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

// shortlist sums each table's evidence, and returns the best in order.
func (s *search) shortlist() []Hit {
	for id, closeness := range s.Closeness {
		if closeness > 0 && s.Order[id] > 0 {
			s.rowFor(ID(id))
		}
	}
	weights := make([]float32, len(s.units))
	for i, u := range s.units {
		weights[i] = u.weight()
	}
	best := make([]Hit, 0, shortlist+1)
	for i, id := range s.found {
		hit := Hit{ID: id, Score: meaningWeight * s.closeness(id)}
		for u, evidence := range s.row(i) {
			hit.Score += weights[u] * evidence
		}
		if len(best) < shortlist || s.compare(hit, best[shortlist-1]) < 0 {
			at, _ := slices.BinarySearchFunc(best, hit, s.compare)
			best = slices.Insert(best, at, hit)
			best = best[:min(len(best), shortlist)]
		}
	}
	return best
}

// judge adds what whole names say of a table, and finds its cover.
func (s *search) judge(hit *Hit) {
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

	var asked, answered float32
	for i, evidence := range s.rowFor(hit.ID) {
		if u := s.units[i]; u.role == words.Content {
			weight := u.weight()
			if evidence == 0 && u.isAside() {
				weight *= asideWeight
			}
			asked += weight * s.rarity[i]
			answered += weight * min(evidence, s.rarity[i])
		}
	}
	if asked > 0 {
		hit.cover = answered / asked
	}
	hit.named = head == 1
	hit.cover += namedCover*head + s.closeness(hit.ID)
}

// share is how much of a name the question says.
func (s *search) share(p phrase) float32 {
	var sum float32
	for _, term := range p {
		sum += s.said[term]
	}
	return sum / float32(len(p))
}

func (s *search) isClear(hits []Hit) bool {
	best := hits[0]
	if best.cover < matchCover {
		return false
	}
	for _, rival := range hits[1:] {
		if best.Score-rival.Score < matchMargin {
			return false
		}
		alike := best.named && rival.named || s.tables[best.ID].resembles(s.tables[rival.ID])
		if alike && !s.settles(best.ID, rival.ID) {
			return false
		}
	}
	return true
}

// settles reports whether the question holds something that speaks for one
// table and not for the other. Of two that are alike, having the shorter name
// is no reason to pick one.
func (s *search) settles(best, rival ID) bool {
	lead, theirs := meaningWeight*(s.closeness(best)-s.closeness(rival)), s.rowFor(rival)
	for i, ours := range s.rowFor(best) {
		lead += s.units[i].weight() * (ours - theirs[i])
	}
	return lead >= twinMargin
}
