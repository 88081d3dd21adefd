package rank

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/search/words"
)

const (
	// mostTypos is how many unknown words of one question are tried as typos.
	mostTypos = 4
	// unseenTables is added to the number of tables when a word's rarity is
	// judged, so that scores mean the same among two tables as among thousands.
	unseenTables = 50
)

// search holds the work on one question. Each token of the question gives a
// table evidence: the token's rarity, times a weight for where the table has it.
// A search reads the index only through named and held, which skip the tables
// outside its scope.
type search struct {
	*Index
	Scope
	visible int
	tokens  []token

	said       map[string]float32 // the terms that the question says, each with a confidence from 0 to 1
	rarity     []float32          // for each token, the rarity of the commonest term that it spells, or 1
	known      []bool             // for each token, whether any table has it, or a related word
	substitute []float32          // for each token, the rarity of the rarest cell, related word or corrected typo found for it
	spelled    []bool             // for each token, whether a name has the word itself

	evidence [][]float32 // for each token, each table's best evidence, by ID; nil if no table has any
	hits     []posting   // the buffer that named and held return
}

func (s *search) evidenceOf(id ID, token int) float32 {
	if s.evidence[token] == nil {
		return 0
	}
	return s.evidence[token][id]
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

// credit gives each table that was hit evidence for the tokens from first to last.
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

// gather looks for every token in names and in cells, and then tries the unknown ones as typos.
func (s *search) gather() {
	for i, tok := range s.tokens {
		if !tok.bound {
			s.tryNames(i)
		}
	}
	for i := range s.tokens {
		s.tryCells(i)
	}
	tried := 0
	for i, tok := range s.tokens {
		if !s.known[i] && tok.role == words.Content && tok.Kind == words.Letters && tried < mostTypos {
			s.tryAsTypo(i)
			tried++
		}
	}
	for i, rarity := range s.substitute {
		if !s.spelled[i] && rarity > 0 {
			s.rarity[i] = rarity // otherwise "clients" would count as rare among a thousand tables of customers
		}
	}
}

// tryName looks for a term that the tokens from first to last stand for. It
// credits the tables that have the term, and reports whether there are any.
func (s *search) tryName(term string, first, last int, confidence float32) bool {
	hits := s.named(term)
	if len(hits) == 0 {
		return false
	}
	rarity := s.rarityOf(len(hits))
	if s.tokens[first].IsYear() {
		rarity = 1 // a year tells two similar workbooks apart, however many others name it
	}
	for i := first; i <= last; i++ {
		if confidence == 1 {
			s.rarity[i], s.known[i], s.spelled[i] = min(s.rarity[i], rarity), true, true
		} else if confidence > shortened {
			s.substitute[i] = max(s.substitute[i], rarity)
		}
	}
	s.said[term] = max(s.said[term], confidence)
	// A related word is worth no more than the word itself would be.
	s.credit(hits, first, last, confidence*min(rarity, s.rarity[first]))
	return true
}

// tryNames looks in names and descriptions for a token, and for the words that it may stand for.
func (s *search) tryNames(i int) {
	tok := s.tokens[i]
	if tok.Kind == words.Glyph {
		s.tryGlyphs(i)
		return
	}
	stem := tok.stem
	if tok.role != words.Filler {
		if s.tryName(stem, i, i, 1) {
			s.credit(s.named(sameWord(tok.Text)), i, i, s.rarity[i])
		}
		for _, other := range words.Related(stem) {
			s.known[i] = s.tryName(other, i, i, relatedWord) || s.known[i]
		}
	}
	if tok.Kind != words.Letters || tok.role == words.Filler {
		return
	}
	s.tryPhrases(i, stem)
	if i+1 < len(s.tokens) && s.tokens[i+1].Kind == words.Letters {
		s.tryName(words.Stem(tok.Text+s.tokens[i+1].Text), i, i+1, 1) // "zip code" for zipcode
	}
	if tok.role == words.Content {
		for n := 3; n < len(stem); n++ {
			s.tryName(tok.Text[:min(n, len(tok.Text))], i, i, shortened) // "temperature" for temp
		}
	}
}

// tryPhrases looks for what the words from a token on may stand for together:
// "time off" for leave, and "net book value" for NBV.
func (s *search) tryPhrases(first int, stem string) {
	initials := s.tokens[first].Text[:1]
	for last := first + 1; last < min(first+4, len(s.tokens)) && s.tokens[last].Kind == words.Letters; last++ {
		var others []string
		if initials += s.tokens[last].Text[:1]; last == first+1 {
			others = words.Related(stem + " " + s.tokens[last].stem)
		} else if !slices.ContainsFunc(s.tokens[first:last+1], func(tok token) bool { return tok.role == words.Filler }) {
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
	term := s.tokens[i].Text
	if s.tokens[i].role != words.Filler {
		s.tryName(term, i, i, 1)
	}
	for last := i + 1; last < min(i+3, len(s.tokens)) && s.tokens[last].Kind == words.Glyph && s.tokens[last].Joined; last++ {
		term += s.tokens[last].Text
		s.tryName(term, i, last, 1)
		for _, other := range words.Related(term) {
			for _, pair := range terms(words.Split(other)) {
				s.tryName(pair, i, last, relatedWord)
			}
		}
	}
}

// tryCells looks for the cells that begin at a token, and for the token inside longer cells.
func (s *search) tryCells(first int) {
	h, distinctive := emptyHash, false
	for last := first; last < min(first+longestCell, len(s.tokens)); last++ {
		tok := s.tokens[last]
		if tok.bound {
			return
		}
		distinctive = distinctive || tok.role == words.Content || tok.proper || tok.IsYear()
		if distinctive && (last > first || len(tok.Text) > 1 && tok.Kind != words.Glyph) {
			s.tryCell(s.held(h, tok.Text), first, last, 1)
		}
		h = extend(h, tok.Text)
	}
	if tok := s.tokens[first]; tok.role == words.Content && tok.Kind == words.Letters {
		other, plural := strings.CutSuffix(tok.Text, "s")
		if !plural {
			other += "s"
		}
		s.tryCell(s.held(emptyHash, other), first, first, 1)
	}
}

// tryCell credits the tables that hold the tokens from first to last in a cell.
func (s *search) tryCell(hits []posting, first, last int, confidence float32) {
	if first == last && s.tokens[first].IsYear() && s.said[s.tokens[first].Text] > 0 {
		// Some table is named for this year, so a few dates in a table that is named for another year do not count.
		hits = slices.DeleteFunc(hits, func(p posting) bool { return s.tables[p.id].dated })
	}
	if len(hits) == 0 {
		return
	}
	// A plain word may be in a cell by chance. A name, a code or several words are not.
	if tok := s.tokens[first]; first == last && !tok.proper && tok.Kind == words.Letters && !scalar.HasDigit(tok.Text) {
		confidence *= commonWord
	}
	rarity := s.rarityOf(len(hits))
	if first == last {
		rarity = min(rarity, s.rarity[first])
	}
	s.credit(hits, first, last, confidence*rarity)
	for i := first; i <= last; i++ {
		s.known[i], s.substitute[i] = true, max(s.substitute[i], rarity)
	}
}

// tryAsTypo tries a word that no table has as a typo, and as two words run together.
func (s *search) tryAsTypo(i int) {
	tok := s.tokens[i]
	corrections := words.Corrections(tok.Text)
	if slices.ContainsFunc(corrections, func(meant string) bool { return len(meant) > 5 && words.RoleOf(meant) == words.Operator }) {
		s.tokens[i].role = words.Operator
	}
	for _, meant := range corrections {
		if len(s.named(sameWord(meant))) > 0 && words.RoleOf(meant) != words.Filler {
			s.tryName(words.Stem(meant), i, i, mistyped)
		}
		if tok.proper {
			s.tryCell(s.held(emptyHash, meant), i, i, mistyped)
		}
	}
	for cut := 3; cut <= min(len(tok.Text)-2, 16); cut++ {
		left, right := words.Stem(tok.Text[:cut]), words.Stem(tok.Text[cut:])
		if len(s.named(left)) > 0 && len(s.named(right)) > 0 {
			s.tryName(left, i, i, mistyped)
			s.tryName(right, i, i, mistyped)
		}
	}
}
