package scalar

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// TypeOf returns the type that trimmed text has under any convention, with
// [Date] standing for datetimes too and [Time] for durations.
func TypeOf(s string) Type {
	if s == "" || len(s) > maxNumberLen || startsAsText(s) {
		return Text
	}
	if _, ok := ParseBool(s); ok {
		return Boolean
	}
	if isLetter(s[0]) && isLetter(s[len(s)-1]) && !HasDigit(s) {
		return Text
	}
	for _, mark := range [...]Mark{Point, Comma} {
		if _, ok := ParseNumber(s, mark); ok {
			return Number
		}
	}
	for _, order := range [...]Order{DayFirst, MonthFirst} {
		if m, ok := ParseMoment(s, order); ok {
			return m.Type.Family()
		}
	}
	return Text
}

// HasDigit reports whether s has an ASCII digit.
func HasDigit(s string) bool {
	for i := range len(s) {
		if isDigit(s[i]) {
			return true
		}
	}
	return false
}

// startsAsText tells most words from values by their first bytes, which spares
// the parsers nearly every cell of a text column.
func startsAsText(s string) bool {
	if len(s) < 4 || !isWordByte(s[0]) {
		return false
	}
	for _, b := range []byte(s[:4]) {
		if startsSymbol[b] {
			return false
		}
	}
	words := valueWords()
	return !words.has(wordKey(s[0], s[1], s[2])) && !words.has(wordKey(s[0], s[1], 0))
}

// wordKeys has a bit for each result of [wordKey].
type wordKeys [1 << 15 / 64]uint64

func (k *wordKeys) add(key uint16) { k[key/64] |= 1 << (key % 64) }

func (k *wordKeys) has(key uint16) bool { return k[key/64]>>(key%64)&1 != 0 }

// wordKey hashes the start of a word, in either letter case.
func wordKey(a, b, c byte) uint16 {
	return uint16((uint32(a|0x20) | uint32(b|0x20)<<8 | uint32(c|0x20)<<16) * 0x9e3779b1 >> 17)
}

// startsSymbol marks the first bytes of currency signs, dashes and full-width digits.
var startsSymbol = [256]bool{'$': true, 0xc2: true, 0xd6: true, 0xd8: true, 0xdf: true, 0xe0: true, 0xe1: true, 0xe2: true, 0xea: true, 0xef: true, 0xf0: true}

// valueWords marks the key of each word that can start a value.
var valueWords = sync.OnceValue(func() *wordKeys {
	keys := new(wordKeys)
	add := func(words iter.Seq[string]) {
		for word := range words {
			var start [2 * utf8.UTFMax]byte
			copy(start[:], word)
			keys.add(wordKey(start[0], start[1], start[2]))
			if first, size := utf8.DecodeRuneInString(word); size > 1 { // its capital has other bytes
				copy(start[utf8.EncodeRune(start[:], unicode.ToUpper(first)):], word[size:])
				keys.add(wordKey(start[0], start[1], start[2]))
			}
		}
	}
	add(strings.SplitSeq(nameStarts, " "))
	add(maps.Keys(currencyWords))
	add(strings.FieldsSeq("true false yes cr dr 上午 下午 午前 午後 오전 오후"))
	for _, e := range eras {
		add(slices.Values(e.names))
	}
	return keys
})

// SpelledType returns the temporal type whose values are spelled exactly like s, such
// as Date for 2026-01-31, or else Text. A duration under a day is a Time.
func SpelledType(s string) Type {
	m, ok := ParseMoment(s, DayFirst)
	if !ok {
		return Text
	}
	for _, t := range [...]Type{Date, DateTime, Time, Duration} {
		n := m.Micros
		if t == Date {
			n = DayOf(n)
		}
		if t.Family() == m.Type.Family() && (t != Time || m.Type == Time) && string(AppendTemporal(nil, t, n)) == s {
			return t
		}
	}
	return Text
}
