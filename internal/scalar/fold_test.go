package scalar

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func TestFold(t *testing.T) {
	for _, c := range []struct{ text, normalized, folded string }{
		{" North\u00a0\x00", "North", "north"},
		{"A LONGER TEXT @[`{ AZ az", "A LONGER TEXT @[`{ AZ az", "a longer text @[`{ az az"},
		{"Ｃ－１０４４", "C-1044", "c-1044"},
		{"Cafe\u0301", "Café", "café"},
		{"Straße", "Straße", "strasse"},
		{"ﾊﾟﾝ", "パン", "パン"},
		{"Zoë’s\u00a0“Garden”", `Zoë's "Garden"`, `zoë's "garden"`},
	} {
		if normalized, folded := Normalize(c.text), Fold(c.text); normalized != c.normalized || folded != c.folded {
			t.Errorf("%q: got %q and %q, want %q and %q", c.text, normalized, folded, c.normalized, c.folded)
		}
	}
}

// The tables of single characters must give what folding the whole text does.
func TestFoldTablesAgreeWithTheWhole(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	scripts := [][2]rune{{1, 0x80}, {1, 0x80}, {' ', '!'}, {0x300, 0x350}, {0xa0, 0x530}, {0x900, 0x1200}, {0x1e00, 0x2280}, {0x3000, 0x3100}, {0xac00, 0xac40}, {0xfb00, 0x10500}, {0x11000, 0x11400}, {0x1d150, 0x1d1d0}, {0x1ffe0, 0x20020}, {0x2f800, 0x2f810}}
	previous := ""
	for range 50_000 {
		runes := make([]rune, 1+r.IntN(10))
		among := scripts[:1+r.IntN(len(scripts))]
		for i := range runes {
			script := among[r.IntN(len(among))]
			runes[i] = script[0] + r.Int32N(script[1]-script[0])
		}
		for _, m := range []*Mapping{normalizing, folding} {
			if got, want := m.Apply(string(runes)), m.whole(Trim(string(runes))); got != want {
				t.Fatalf("%+q: got %+q, want %+q", string(runes), got, want)
			}
			key := SortKey(m.Apply(string(runes)))
			for _, other := range []string{previous, key, key[:len(key)/2] + "m"} {
				if got := m.CompareStart(Trim(string(runes)), other); got != 0 && got != strings.Compare(key, other) {
					t.Fatalf("%+q against %+q: got %d", string(runes), other, got)
				}
			}
			previous = key
		}
	}
}

// Sources must know every character that maps to another, or combines into one.
func TestSourcesCoverAllOfUnicode(t *testing.T) {
	for _, m := range []*Mapping{normalizing, folding} {
		m.eachCharacter(0, 0x32400, func(r rune, mapped string, _ bool) {
			if !utf8.ValidRune(r) {
				return
			}
			for _, result := range mapped {
				if result != r && m.StandsAlone(result) && !slices.Contains(m.Sources(result), r) {
					t.Errorf("%U is not among the sources of %U", r, result)
				}
			}
			if parts := []rune(norm.NFD.String(string(r))); mapped == string(r) && m.StandsAlone(r) && len(parts) > 1 {
				if last := parts[len(parts)-1]; !slices.Contains(m.Sources(r), last) {
					t.Errorf("the accent %U is not among the sources of %U", last, r)
				}
			}
		})
	}
}

func TestUnaccentingByCharacterAgreesWithTheWhole(t *testing.T) {
	r, alphabet := rand.New(rand.NewPCG(1, 1)), []rune("ae éệǖάᾳйё請\u0301\u0323\u034f\u0345\u094d😀")
	for range 20_000 {
		runes := make([]rune, 1+r.IntN(10))
		for i := range runes {
			runes[i] = alphabet[r.IntN(len(alphabet))]
		}
		folded := Fold(string(runes))
		if got, want := unaccenting.Apply(folded), removeAccents(folded); got != want || plainFolding.Apply(string(runes)) != want {
			t.Fatalf("%+q: got %+q, want %+q", folded, got, want)
		}
	}
}

func TestSortKeyKeepsAccentedLettersWithPlainOnes(t *testing.T) {
	keys := []string{"eclair", "éclair", "eclairs", "emile", "zoe", "иф", "йа"}
	for i, text := range keys {
		keys[i] = SortKey(text)
	}
	if !slices.IsSorted(keys) {
		t.Errorf("out of order: %q", keys)
	}
}
