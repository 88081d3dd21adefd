package index_test

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

var parts = flag.Int("parts", 18, "how many parts to search for in each alphabet")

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
		{"aαι\u0345 " + strings.Repeat("\u0301\u0316\u0323", 20), 90},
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

// Rows are found by a scan, by the postings of a rare text and by the codes of a common one.
func TestRowsSpelledOnFirstAndLaterCalls(t *testing.T) {
	const rows = 150_000
	text := func(row int) string {
		if row%3 == 0 {
			return []string{"Common", "COMMON", ""}[row%7%3]
		}
		return "Id " + strconv.Itoa(row%5000)
	}
	for _, values := range [][]string{{"Id 7"}, {"COMMON", "Id 7"}, {"a", "b", "Id 70000", "id 7", ""}, {"a", "b", "c", "Id 4999"}} {
		cells, err := columnar.BuildText(rows, text)
		if err != nil {
			t.Fatal(err)
		}
		want := slices.DeleteFunc(columnar.AllRows(rows), func(row int32) bool { return text(int(row)) == "" || !slices.Contains(values, text(int(row))) })
		for call := range 3 {
			if got := index.RowsSpelled(cells, values); !slices.Equal(got, want) {
				t.Errorf("call %d for %q: got %d rows, want %d", call, values, len(got), len(want))
			}
		}
	}
}

// Rows are listed from zones of one row and of many, for codes of each width.
func TestRowsOfEachClass(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ rows, values int }{{50, 9}, {3000, 400}, {150_000, 200}, {150_000, 300}, {150_000, 20_000}, {200_000, 900_000}} {
		cells := &columnar.Cells{Type: scalar.Number, Len: c.rows, Narrow: make([]int32, c.rows)}
		want := map[int32][]int32{}
		for row := range cells.Narrow {
			value := r.Int32N(1 + r.Int32N(int32(c.values)))
			if row%4 == 0 { // some values come in runs
				value = int32(row * c.values / c.rows / 8)
			}
			cells.Narrow[row], want[value] = value, append(want[value], int32(row))
		}
		classes := index.Of(cells, false).Classes()
		for value, rows := range want {
			if class := classes.OfKey(int64(value)); !slices.Equal(classes.Rows(class), rows) || classes.First()[class] != rows[0] {
				t.Fatalf("%+v: %d is in the rows %v from %d on, want %v", c, value, classes.Rows(class), classes.First()[class], rows)
			}
		}
	}
}
