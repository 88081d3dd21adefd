package rank

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/search/words"
)

// This file decides, from the scores, between a match, choices and no table.

// isUnknown reports whether no table has a word that may be the question's subject.
func (s *search) isUnknown(i int) bool {
	return s.tokens[i].role == words.Content && !s.known[i] && !s.tokens[i].isIncidental()
}

// isUnknownNoun reports whether a word names a thing that no table has. Among
// glyphs, two unknown ones in a row are taken for a noun.
func (s *search) isUnknownNoun(i int) bool {
	if s.tokens[i].Kind != words.Glyph {
		return s.tokens[i].noun && s.isUnknown(i)
	}
	return i > 0 && s.tokens[i].Joined && s.tokens[i-1].Kind == words.Glyph && s.isUnknown(i-1) && s.isUnknown(i)
}

// wordsMet returns how many of the question's content words a table has.
func (s *search) wordsMet(id ID) (n float32) {
	for i, tok := range s.tokens {
		if tok.role == words.Content && s.evidenceOf(id, i) > 0 {
			n += tok.weight()
		}
	}
	return n
}

// answers reports whether a table covers enough of the question to be a match.
// It must cover more if the question has a noun that no table has: a list of
// customers does not know the capital of France, though some of them live there.
func (s *search) answers(hit Hit) bool {
	for i := range s.tokens {
		if !hit.named && s.isUnknownNoun(i) {
			return hit.coverage >= unknownMatchCoverage
		}
	}
	return hit.coverage >= matchCoverage
}

// isRelated reports whether a table is worth offering at all. That is so if the
// question names the table or its columns, or has a name or an ID from its cells.
// Otherwise the table must cover enough of the question. If an unknown noun may be
// the real subject, one shared word is not enough: "the age of the universe" is
// not about employees.
func (s *search) isRelated(hit Hit) bool {
	needed, foreign := float32(relatedCoverage), false
	for i, tok := range s.tokens {
		switch {
		case tok.role == words.Content && (tok.proper || scalar.HasDigit(tok.Text)) && s.evidenceOf(hit.ID, i) >= decisive:
			return true
		case s.isUnknown(i):
			needed, foreign = unknownCoverage, foreign || (s.isUnknownNoun(i) && !tok.item)
		}
	}
	byChance := foreign && s.wordsMet(hit.ID) <= 1 && s.closeness(hit.ID) < needed
	return hit.named || hit.namesColumns || (hit.coverage >= needed && !byChance)
}

// contests reports whether a rival keeps the best table from being a match.
func (s *search) contests(best, rival Hit) bool {
	lead := s.lead(best.ID, rival.ID)
	if !s.tables[best.ID].resembles(s.tables[rival.ID]) {
		return best.Score-rival.Score < matchMargin || best.named && rival.named && lead < namedMargin || s.holdsTheRest(best, rival)
	}
	// A question may point both ways, with one workbook's year and a customer of the other.
	for i := range s.tokens {
		if s.evidenceOf(rival.ID, i)-s.evidenceOf(best.ID, i) >= decisive {
			return true
		}
	}
	return lead < decisive
}

// holdsTheRest reports whether the best table has only one word of the question,
// and a rival has another: "Who has Dune on loan?" may be about a library.
func (s *search) holdsTheRest(best, rival Hit) bool {
	for i, tok := range s.tokens {
		if tok.role == words.Content && s.evidenceOf(best.ID, i) == 0 && s.evidenceOf(rival.ID, i) >= decisive {
			return s.wordsMet(best.ID) <= 1
		}
	}
	return false
}

// lead returns how much more evidence one table has than another. It leaves out
// the bonuses, which would favour whichever of two similar tables has the shorter name.
func (s *search) lead(best, rival ID) float32 {
	lead := meaningWeight * (s.closeness(best) - s.closeness(rival))
	for i, tok := range s.tokens {
		lead += tok.weight() * (s.evidenceOf(best, i) - s.evidenceOf(rival, i))
	}
	return lead
}
