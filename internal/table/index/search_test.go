package index_test

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

var parts = flag.Int("parts", 6, "how many parts to search for in each alphabet")

// A first search scans and a second uses an index. Both must find what folding every text does.
func TestSearchAgreesWithFoldingEveryText(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	ascii := "aAbBsSkKiI @`1',"
	for n, c := range []struct {
		alphabet string
		longest  int
	}{
		{ascii, 12}, {ascii, 600}, {"aA", 300}, {strings.Repeat(ascii, 200) + "ßé", 12},
		{ascii + "ßẞſ\u212aİıﬁéÉe\u0301\u0323\u0307ẹｓＫ’\u00a0", 8},
		{"сСрРᲃσςΣαᾳι\u0345\u0313µμᎠꭰ𐐀𐐨 ", 8},
		{"가각\u1100\u1161\u11a8ガカｶﾞ\u3099請\ufabb\U0002f804你ส่งर्\u093c\u0958 ", 8},
		{"aeêếE\u0302\u0301\u0341\u0323ệẾjǰJ\u030cÅ\u212b\u030aイﾊﾟパ\u309a😀\ufe0f\U0001d15e\U0001d157\U0001d165\ufffd\u200b ", 6},
		{strings.Repeat("ab ßsSяЯ", 20) + "\u0301ｓ", 400},
		{"aαι\u0345 " + strings.Repeat("\u0301\u0316\u0323", 20), 50},
	} {
		alphabet := []rune(c.alphabet)
		random := func(longest int) string {
			runes := make([]rune, 1+r.IntN(longest))
			for i := range runes {
				runes[i] = alphabet[r.IntN(len(alphabet))]
			}
			return scalar.Trim(string(runes))
		}
		texts := columnar.Strings{Offsets: []int32{0}}
		frequent := make([]string, 30)
		for i := range frequent {
			frequent[i] = random(6)
		}
		rows := 2100
		if n == 0 {
			rows = 17_000 // more than one segment of the index
		}
		for range rows {
			text := random(c.longest)
			if c.longest < 20 && r.IntN(3) > 0 {
				text = scalar.Trim([]string{text, ""}[r.IntN(2)] + " " + frequent[r.IntN(30)] + " " + frequent[r.IntN(30)])
			}
			texts.Bytes = append(texts.Bytes, text...)
			texts.Offsets = append(texts.Offsets, int32(len(texts.Bytes)))
		}
		foldedBy := map[bool][]string{}
		for row := range texts.Len() {
			foldedBy[true], foldedBy[false] = append(foldedBy[true], scalar.Normalize(texts.At(row))), append(foldedBy[false], scalar.Fold(texts.At(row)))
		}
		for i := range *parts {
			x := index.Of(&columnar.Cells{Type: scalar.Text, Len: texts.Len(), Strings: texts}, i%4 == 0)
			part := x.Fold(random(c.longest/3) + string(alphabet[0]))
			if whole := []rune(x.Fold(texts.At(i % texts.Len()))); i%3 != 0 && len(whole) > 0 { // a piece that some text has
				from := r.IntN(len(whole))
				part = cmp.Or(x.Fold(string(whole[from:from+1+r.IntN(len(whole)-from)])), part)
			}
			folded := foldedBy[x.CaseSensitive()]
			want := slices.DeleteFunc(columnar.AllRows(texts.Len()), func(row int32) bool { return folded[row] != part })
			for call := range 2 {
				if got, _ := x.Find([]string{part}); x.Fold(part) == part && !slices.Equal(got[0], want) {
					t.Fatalf("call %d for %+q: got the rows %v, want %v", call, part, got[0], want)
				}
			}
			// The first search scans.
			for _, place := range []index.Place{index.Anywhere, index.Anywhere, index.AtStart, index.AtEnd, index.Whole, index.AsItem} {
				test, _ := x.Search(part, place, true)
				for from := 0; from < texts.Len(); from += 64 {
					live := [...]uint64{r.Uint64(), r.Uint64() | r.Uint64(), ^uint64(0)}[r.IntN(3)] & index.FirstBits(texts.Len()-from)
					found := test(from/64, live)
					for bit := range min(64, texts.Len()-from) {
						if want := live>>bit&1 != 0 && place.Matches(folded[from+bit], part); want != (found>>bit&1 != 0) {
							t.Fatalf("%+q at place %d in %+q: want %t", part, place, texts.At(from+bit), want)
						}
					}
				}
			}
		}
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("Die Größe der STRASSE", "grösse")
	f.Add("Expe\u0301die\u0301, СРОЧНО", "срочно")
	f.Add("ﾊﾟﾝ ส่งด่วน \u1100\u1161\u11a8", "パン")
	f.Fuzz(func(t *testing.T, text, part string) {
		texts := columnar.Strings{Offsets: []int32{0}}
		for cell := range strings.SplitSeq(strings.ToValidUTF8(text, "\ufffd"), "/") {
			texts.Bytes = append(texts.Bytes, scalar.Trim(cell)...)
			texts.Offsets = append(texts.Offsets, int32(len(texts.Bytes)))
		}
		for _, caseSensitive := range []bool{false, true} {
			x := index.Of(&columnar.Cells{Type: scalar.Text, Len: texts.Len(), Strings: texts}, caseSensitive)
			whole := x.Fold(texts.At(0))
			for _, part := range []string{x.Fold(part), x.Fold(strings.ToValidUTF8(whole[min(len(part), len(whole)):], ""))} {
				for place := index.Anywhere; place <= index.AsItem && part != "" && utf8.ValidString(part); place++ {
					test, _ := x.Search(part, place, false)
					found := test(0, index.FirstBits(texts.Len()))
					for i := range min(64, texts.Len()) {
						if want := place.Matches(x.Fold(texts.At(i)), part); want != (found>>i&1 != 0) {
							t.Fatalf("%+q at place %d in %+q: want %t", part, place, texts.At(i), want)
						}
					}
				}
			}
		}
	})
}
