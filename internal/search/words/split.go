// Package words turns names, cells and questions into the words that
// discovery compares.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// Kind is what a [Word] is made of.
type Kind uint8

// The kinds of word.
const (
	separator Kind = iota
	Letters
	Digits
	// Glyph is one character of a script that is written without spaces.
	Glyph
)

// Word is a word in lower case, with no accents on Latin letters.
type Word struct {
	Text    string
	Kind    Kind
	Capital bool // it began with a capital letter
	Joined  bool // nothing stood between it and the word before
}

// Split returns the words of text. It cuts at anything that is no letter or
// digit, inside orderDate and HTTPStatus, between FY and 2026 (but not in Q1),
// and around each character of a script that has no spaces.
func Split(text string) []Word {
	var (
		list []Word
		s    Scanner
	)
	for s.Reset(text); s.Next(); {
		list = append(list, Word{string(s.Bytes), s.Kind, s.Capital, s.Joined})
	}
	return list
}

// Scanner yields the words that [Split] returns, and allocates nothing for
// ASCII text. Its fields describe the current word.
type Scanner struct {
	Bytes   []byte
	Kind    Kind
	Capital bool
	Joined  bool

	rest    string
	started bool
}

// Reset starts on a new text.
func (s *Scanner) Reset(text string) {
	s.rest, s.started = text, false
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			s.rest = plain(text)
			return
		}
	}
}

// plain folds width and compatibility forms, and drops combining accents.
func plain(text string) string {
	if strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && (r < 0x4E00 || r > 0x9FFF) }) < 0 {
		return text // Han characters have no other form
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36F {
			return -1
		}
		return r
	}, norm.NFKD.String(text)))
}

// Next moves to the next word, and reports whether there is one.
func (s *Scanner) Next() bool {
	s.Bytes, s.Joined, s.started = s.Bytes[:0], s.started, true // it is joined until a separator shows otherwise
	var lastUpper bool
	var last Kind
	for s.rest != "" {
		r, size := utf8.DecodeRuneInString(s.rest)
		kind, upper := classify(r)
		switch {
		case len(s.Bytes) == 0 && kind == separator:
			s.rest, s.Joined = s.rest[size:], false
			continue
		case len(s.Bytes) == 0:
			s.Kind, s.Capital = kind, upper
		case kind == Digits && last == Letters && len(s.Bytes) == 1: // Q1 is one word
		case kind != last, kind == Glyph, upper && (!lastUpper || startsWord(s.rest[size:])):
			return true
		}
		if upper {
			r = unicode.ToLower(r)
		}
		s.Bytes = utf8.AppendRune(s.Bytes, r)
		s.rest, last, lastUpper = s.rest[size:], kind, upper
	}
	return len(s.Bytes) > 0
}

// startsWord reports whether rest begins with two small letters, so that the
// capital before it starts a word (HTTPStatus) and does not end one (SKUs).
func startsWord(rest string) bool {
	first, size := utf8.DecodeRuneInString(rest)
	second, _ := utf8.DecodeRuneInString(rest[size:])
	return unicode.IsLower(first) && unicode.IsLower(second)
}

// classify returns the kind of word that a character belongs to, and whether it is a capital.
func classify(r rune) (kind Kind, upper bool) {
	switch {
	case 'a' <= r && r <= 'z':
		return Letters, false
	case '0' <= r && r <= '9':
		return Digits, false
	case 'A' <= r && r <= 'Z':
		return Letters, true
	case r < utf8.RuneSelf:
		return separator, false
	case r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return Glyph, false
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return Letters, unicode.IsUpper(r)
	case unicode.IsDigit(r):
		return Digits, false
	}
	return separator, false
}

// Stem returns the English stem of a word in lower case. Words of other
// languages mostly pass unchanged.
func Stem(word string) string {
	if singular, ok := irregular[word]; ok {
		word = singular
	}
	if len(word) == 3 && word[2] == 's' && word[1] != 's' && !strings.ContainsAny(word[1:2], "aeiou") {
		return word[:2] // ids, pcs
	}
	if last := len(word) - 1; last < 2 || word[last] < 'a' || word[last] > 'z' {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// Singular returns a word without a regular plural ending. Unlike [Stem], it
// keeps "reviewer" from "review". What it returns need not be a word.
func Singular(word string) string {
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimRight(word, "es")
}

// IsYear reports whether a word could be a year of our time.
func (w Word) IsYear() bool {
	return w.Kind == Digits && len(w.Text) == 4 && "1900" <= w.Text && w.Text < "2100"
}
