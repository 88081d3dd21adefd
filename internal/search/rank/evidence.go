package rank

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/search/words"
)

const (
	// mostMended is how many unknown words of one question are tried as typos.
	mostMended = 4
	// unseenTables is added to the number of tables when a word's rarity is
	// judged, so that scores mean the same among two tables as among thousands.
	unseenTables = 50
)

// search gathers the evidence for one question. It sees the index only through
// named and held, which skip the tables outside its scope.
type search struct {
	*Index
	Scope
	visible int
	units   []unit

	said    map[string]float32 // the terms that the question says, and how surely
	rarity  []float32          // for each unit, of the commonest term that it spells; 1 if none
	known   []bool             // for each unit, whether any table has it, or a related word
	standIn []float32          // for each unit, the rarity of the rarest cell, related word or mended typo found for it
	spelled []bool             // for each unit, whether a name has the word itself

	evidence [][]float32 // for each unit, nil or by ID the best that the table has
	hits     []posting   // scratch
}

func (s *search) evidenceOf(id ID, unit int) float32 {
	if s.evidence[unit] == nil {
		return 0
	}
	return s.evidence[unit][id]
}

// named returns the tables that have a term in a name or description. The next call reuses the slice.
func (s *search) named(term string) []posting {
	s.hits = s.hits[:0]
	for _, p := range s.names[term] {
		if s.Order[p.id] > 0 {
			s.hits = append(s.hits, p)
		}
	}
	return s.hits
}

// held returns the tables that have a text in a cell. The text is given as its
// last word and the hash of the words before that. The next call reuses the slice.
func (s *search) held(before hash, word string) []posting {
	k, weights := extend(before, word).key(), [2]float32{inPartOfCell, inWholeCell}
	s.hits = s.hits[:0]
	s.eachHolder(k, func(id ID, whole uint32) {
		if s.Order[id] > 0 {
			s.hits = append(s.hits, posting{id, weights[whole]})
		}
	})
	if c, ok := splitCode(before, word); ok {
		for _, series := range s.series[c.prefix] {
			if series.first <= c.number && c.number <= series.last && s.Order[series.id] > 0 {
				s.hits = append(s.hits, posting{series.id, inWholeCell})
			}
		}
	}
	for _, own := range s.Own {
		for whole, weight := range weights {
			if own.Values.has(k | key(whole)) {
				s.hits = append(s.hits, posting{own.ID, weight})
			}
		}
	}
	return s.hits
}

// rarityOf is the inverse document frequency of a term that n tables have, scaled to at most 1.
func (s *search) rarityOf(n int) float32 {
	all := float64(s.visible + unseenTables)
	return float32(math.Log(all/float64(min(n, s.visible))) / math.Log(all))
}

// credit gives each table that was hit evidence for the units from first to last.
func (s *search) credit(hits []posting, first, last int, strength float32) {
	for i := first; i <= last; i++ {
		if s.evidence[i] == nil {
			s.evidence[i] = make([]float32, s.Len())
		}
		best := s.evidence[i]
		for _, hit := range hits {
			if e := hit.weight * strength; e > best[hit.id] {
				best[hit.id] = e
			}
		}
	}
}

func (s *search) gather() {
	for i, u := range s.units {
		if !u.bound {
			s.tryNames(i)
		}
	}
	for i := range s.units {
		s.tryCells(i)
	}
	mended := 0
	for i, u := range s.units {
		if !s.known[i] && u.role == words.Content && u.Kind == words.Letters && mended < mostMended {
			s.mend(i)
			mended++
		}
	}
	for i, rarity := range s.standIn {
		if !s.spelled[i] && rarity > 0 {
			s.rarity[i] = rarity // or "clients" would count as unheard of among a thousand tables of customers
		}
	}
}

// tryName looks for a term that the units from first to last spell, and reports whether any table has it.
func (s *search) tryName(term string, first, last int, sureness float32) bool {
	hits := s.named(term)
	if len(hits) == 0 {
		return false
	}
	rarity := s.rarityOf(len(hits))
	if s.units[first].IsYear() {
		rarity = 1 // a year tells one workbook from its twin, however many others name it
	}
	for i := first; i <= last; i++ {
		if sureness == 1 {
			s.rarity[i], s.known[i], s.spelled[i] = min(s.rarity[i], rarity), true, true
		} else if sureness > shortened {
			s.standIn[i] = max(s.standIn[i], rarity)
		}
	}
	s.said[term] = max(s.said[term], sureness)
	// A stand-in is worth no more than the word itself would be.
	s.credit(hits, first, last, sureness*min(rarity, s.rarity[first]))
	return true
}

func (s *search) tryNames(i int) {
	u := s.units[i]
	if u.Kind == words.Glyph {
		s.tryGlyphs(i)
		return
	}
	stem := words.Stem(u.Text)
	if u.role != words.Filler {
		if s.tryName(stem, i, i, 1) {
			s.credit(s.named(sameWord(u.Text)), i, i, s.rarity[i])
		}
		for _, other := range words.Related(stem) {
			s.known[i] = s.tryName(other, i, i, relatedWord) || s.known[i]
		}
	}
	if u.Kind != words.Letters || u.role == words.Filler {
		return
	}
	s.tryPhrases(i, stem)
	if i+1 < len(s.units) && s.units[i+1].Kind == words.Letters {
		s.tryName(words.Stem(u.Text+s.units[i+1].Text), i, i+1, 1) // "zip code" for zipcode
	}
	if u.role == words.Content {
		for n := 3; n < len(stem); n++ {
			s.tryName(u.Text[:min(n, len(u.Text))], i, i, shortened) // "temperature" for temp
		}
	}
}

// tryPhrases looks for what the words from a unit on may stand for together:
// "time off" for leave, and "net book value" for NBV.
func (s *search) tryPhrases(first int, stem string) {
	initials := s.units[first].Text[:1]
	for last := first + 1; last < min(first+4, len(s.units)) && s.units[last].Kind == words.Letters; last++ {
		var others []string
		if initials += s.units[last].Text[:1]; last == first+1 {
			others = words.Related(stem + " " + words.Stem(s.units[last].Text))
		} else if !slices.ContainsFunc(s.units[first:last+1], func(u unit) bool { return u.role == words.Filler }) {
			others = []string{acronym(initials)}
		}
		for _, other := range others {
			if s.tryName(other, first, last, relatedWord) {
				for i := first; i <= last; i++ {
					s.known[i] = true
				}
			}
		}
	}
}

func (s *search) tryGlyphs(i int) {
	term := s.units[i].Text
	if s.units[i].role != words.Filler {
		s.tryName(term, i, i, 1)
	}
	for last := i + 1; last < min(i+3, len(s.units)) && s.units[last].Kind == words.Glyph && s.units[last].Joined; last++ {
		term += s.units[last].Text
		s.tryName(term, i, last, 1)
		for _, other := range words.Related(term) {
			for _, pair := range terms(words.Split(other)) {
				s.tryName(pair, i, last, relatedWord)
			}
		}
	}
}

// tryCells looks for the cells that begin at a unit, and for the unit inside longer cells.
func (s *search) tryCells(first int) {
	h, telling := emptyHash, false
	for last := first; last < min(first+longestCell, len(s.units)); last++ {
		u := s.units[last]
		if u.bound {
			return
		}
		telling = telling || u.role == words.Content || u.proper || u.IsYear()
		if telling && (last > first || len(u.Text) > 1 && u.Kind != words.Glyph) {
			s.tryCell(s.held(h, u.Text), first, last, 1)
		}
		h = extend(h, u.Text)
	}
	if u := s.units[first]; u.role == words.Content && u.Kind == words.Letters {
		other, plural := strings.CutSuffix(u.Text, "s")
		if !plural {
			other += "s"
		}
		s.tryCell(s.held(emptyHash, other), first, first, 1)
	}
}

func (s *search) tryCell(hits []posting, first, last int, sureness float32) {
	if first == last && s.units[first].IsYear() && s.said[s.units[first].Text] > 0 {
		// Some table is named for this year. A few late dates in one named for another do not compete.
		hits = slices.DeleteFunc(hits, func(p posting) bool { return s.tables[p.id].dated })
	}
	if len(hits) == 0 {
		return
	}
	// A plain word may be in a cell by chance. A name, a code or several words are not.
	if u := s.units[first]; first == last && !u.proper && u.Kind == words.Letters && !scalar.HasDigit(u.Text) {
		sureness *= commonWord
	}
	rarity := s.rarityOf(len(hits))
	if first == last {
		rarity = min(rarity, s.rarity[first])
	}
	s.credit(hits, first, last, sureness*rarity)
	for i := first; i <= last; i++ {
		s.known[i], s.standIn[i] = true, max(s.standIn[i], rarity)
	}
}

// mend tries a word that no table has as a typo, and as two words run together.
func (s *search) mend(i int) {
	u := s.units[i]
	slips := words.Slips(u.Text)
	if slices.ContainsFunc(slips, func(meant string) bool { return len(meant) > 5 && words.RoleOf(meant) == words.Operator }) {
		s.units[i].role = words.Operator
	}
	for _, meant := range slips {
		if len(s.named(sameWord(meant))) > 0 && words.RoleOf(meant) != words.Filler {
			s.tryName(words.Stem(meant), i, i, mistyped)
		}
		if u.proper {
			s.tryCell(s.held(emptyHash, meant), i, i, mistyped)
		}
	}
	for cut := 3; cut <= min(len(u.Text)-2, 16); cut++ {
		left, right := words.Stem(u.Text[:cut]), words.Stem(u.Text[cut:])
		if len(s.named(left)) > 0 && len(s.named(right)) > 0 {
			s.tryName(left, i, i, mistyped)
			s.tryName(right, i, i, mistyped)
		}
	}
}
