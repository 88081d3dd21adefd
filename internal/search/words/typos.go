package words

import "strings"

const (
	alphabet = "abcdefghijklmnopqrstuvwxyz"
	// Shorter words are one typo away from too many others.
	shortestTypo = 5
	// From this length on, any letter may have been typed for any other.
	longWord    = 7
	longestTypo = 24
)

// Corrections returns the words that a typist could have meant by word: those one
// swapped, dropped, added or mistyped letter away. A first letter is taken to
// be right unless it was swapped, or the word is long.
func Corrections(word string) []string {
	r := []rune(word)
	if len(r) < shortestTypo-1 || len(r) > longestTypo {
		return nil
	}
	var meant []string
	for i := range len(r) + 1 {
		before, after := string(r[:i]), r[i:]
		if len(after) > 1 && after[0] != after[1] {
			meant = append(meant, before+string(after[1])+string(after[0])+string(after[2:]))
		}
		if i == 0 && len(r) < longWord {
			continue
		}
		rest := string(after)
		for _, c := range alphabet {
			meant = append(meant, before+string(c)+rest)
		}
		if len(after) == 0 || len(r) < shortestTypo {
			continue
		}
		rest = string(after[1:])
		meant = append(meant, before+rest)
		for _, c := range alphabet {
			if c != after[0] && (len(r) >= longWord || confusable(c, after[0])) {
				meant = append(meant, before+string(c)+rest)
			}
		}
	}
	return meant
}

// confusable reports whether two letters are both vowels, or side by side on a keyboard.
func confusable(a, b rune) bool {
	const vowels, keys = "aeiouy", "qwertyuiop asdfghjkl zxcvbnm"
	if strings.ContainsRune(vowels, a) && strings.ContainsRune(vowels, b) {
		return true
	}
	return strings.Contains(keys, string([]rune{a, b})) || strings.Contains(keys, string([]rune{b, a}))
}
