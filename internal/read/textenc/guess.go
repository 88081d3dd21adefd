package textenc

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gogs/chardet"
)

// This file judges which of a few encodings a file is in. The detector alone is
// not enough: it does not know Mac Roman, and a host may set one Locale for the
// files of all its users.

const (
	western  = "windows-1252"
	macRoman = "macintosh" // which Excel for Mac writes

	// macLetters is how Windows-1252 shows those of Mac Roman's accented letters that it has little use for.
	macLetters = "‡ˆ‰Š‹ŒŽ˜›Ÿ\ufffd"
)

// choose returns the legacy encoding of a file, given its evidence. That is the declared
// one or the locale's, if it reads soundly. Otherwise choose guesses the one that garbles least.
func (d *Decoder) choose(evidence []byte, declared string) string {
	own, local := read(evidence, declared), read(evidence, codePage(d.Locale))
	switch {
	case own.isSound():
		return own.name
	case local.isSound() && (local.name != western || !mayBeMacRoman(local.text)):
		return local.name
	}
	d.Guessed = true
	windows := read(evidence, western)
	readings := []reading{own, local, read(evidence, detect(evidence)), windows}
	if mac := read(evidence, macRoman); mac.isSound() && strings.ContainsAny(windows.text, macLetters) {
		readings = append(readings, mac)
	}
	return slices.MinFunc(readings, func(a, b reading) int { return cmp.Compare(a.garbled, b.garbled) }).name
}

// detect returns the encoding that the detector finds likeliest, or "". Its own choice in a tie
// differs from run to run, so a tie goes to the commonest encoding, and then by name.
func detect(evidence []byte) string {
	const noEvidence = 10 // the confidence of any East Asian encoding that merely allows the bytes
	results, err := chardet.NewTextDetector().DetectAll(evidence)
	if err != nil || results[0].Confidence <= noEvidence {
		return ""
	}
	var likeliest []string
	for _, r := range results {
		if r.Confidence == results[0].Confidence {
			likeliest = append(likeliest, r.Charset)
		}
	}
	if slices.Contains(likeliest, "ISO-8859-1") || slices.Contains(likeliest, western) {
		return western
	}
	return slices.Max(likeliest)
}

// evidence returns the part of a file from which its encoding is judged: its first
// lines that are not all ASCII, or just its start if that may be UTF-16.
func evidence(data []byte) (lines []byte) {
	const enough, longestLine = 32 << 10, 1 << 10
	if head := bytes.TrimRight(data[:min(len(data), enough)], "\x00"); bytes.IndexByte(head, 0) >= 0 {
		return head
	}
	for len(lines) < enough {
		at := 0
		for at < len(data) && data[at] < utf8.RuneSelf {
			at++
		}
		if at == len(data) {
			break
		}
		start, end := max(bytes.LastIndexAny(data[:at], "\r\n")+1, at-longestLine), at
		// A long line ends at a space or a comma, since no such byte is a part of another character.
		for limit := min(len(data), at+enough); end < limit; {
			if end++; data[end-1] == '\n' || data[end-1] == '\r' || end > at+longestLine && data[end-1] < '0' {
				break
			}
		}
		lines, data = append(lines, data[start:end]...), data[end:]
	}
	return bytes.TrimRight(lines, "\x00")
}

// A reading is the evidence as one encoding decodes it.
type reading struct {
	name, text string
	// Of the characters outside ASCII, garbled counts those that no language has where they stand.
	outsideASCII, garbled int
}

// read decodes the evidence. A label that names no legacy encoding garbles everything.
func read(evidence []byte, label string) reading {
	text, name, err := decode(evidence, label)
	if err != nil || strings.HasPrefix(name, "utf-") {
		return reading{garbled: math.MaxInt}
	}
	r, runes := reading{name: name, text: string(text)}, []rune(" "+string(text)+" ")
	const longestRun = 5 // of accented Latin letters, as in the Turkish küçüğü
	run := 0
	for i := 1; i < len(runes)-1; i++ {
		if run++; runes[i] < 'À' || runes[i] > 'ſ' {
			run = 0
		}
		if runes[i] < utf8.RuneSelf {
			continue
		}
		if r.outsideASCII++; run > longestRun || isMisplaced(runes[i-1], runes[i], runes[i+1]) {
			r.garbled++
		}
	}
	return r
}

// isMisplaced reports whether a character outside ASCII cannot stand between two others, as in JosŽ or M‡laga.
func isMisplaced(before, r, after rune) bool {
	const firstEastAsian = '\u3000' // whose punctuation needs no spaces
	switch {
	case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Co):
		return true
	case r >= firstEastAsian:
		return false
	case unicode.IsUpper(r) || r == '‘' || r == 'ˆ':
		return unicode.Is(unicode.Latin, before) && (unicode.IsLower(before) || unicode.IsLower(after)) // кВт is a word
	case unicode.In(r, unicode.Letter, unicode.Mark, unicode.Zs, unicode.Dash, unicode.Cf) || strings.ContainsRune("’´·…°×", r):
		return false
	}
	return unicode.IsLetter(before) && unicode.IsLower(after) || unicode.IsUpper(before) && unicode.IsUpper(after)
}

// isSound reports whether so little of a reading is garbled that typos explain it.
func (r reading) isSound() bool { return r.garbled <= r.outsideASCII/50 }

// mayBeMacRoman reports whether text that reads soundly in Windows-1252 might be Mac Roman
// all the same. Kšln may be Köln and Mu–oz may be Muñoz, unless another word is like Müller.
func mayBeMacRoman(text string) bool {
	return macLetterInWord().MatchString(text) && !westernLetterInWord().MatchString(text)
}

var (
	macLetterInWord     = pattern(`\pL([šœž–—][a-z]|’[^\P{Ll}stlvrdm])`) // but not a contraction, as in it’s
	westernLetterInWord = pattern(`\pL[ß-ÿ]`)
)
