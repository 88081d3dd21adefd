package index

import (
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// A Matcher returns those of the live texts that pass a test, among the first 64
// of texts. They are folded, except that they may still have ASCII capitals.
// That lets most cells be searched where they are, with no copy.
type Matcher func(texts columnar.Strings, live uint64) uint64

// Search returns a test of the 64 texts from word*64 on, which are the entries
// of the column's dictionary or, if it has none, its rows. Match must pass only
// texts that contain part, which is folded. Lasting says that later queries will
// search the same cells, which makes it worth building trigram bitmaps.
func (x *Index) Search(part string, match Matcher, lasting bool) func(word int, live uint64) uint64 {
	if x.IsFirstUse() {
		return x.scanning(part, match)
	}
	t := x.texts.get(x.buildTexts)
	var sieves []columnar.Bitmap
	if lasting && t.len >= Block {
		sieves = x.grams.get(t.buildGrams).sieves(part)
	}
	return func(word int, live uint64) (found uint64) {
		for _, sieve := range sieves {
			live &= sieve[word]
		}
		plain, copied := live&^t.copied[word], live&t.copied[word]
		copies, first := &t.copies[word*64/Block], word*64%Block
		runtime.KeepAlive(touch(t.spellings, word*64, plain) + touch(copies, first, copied))
		if plain != 0 {
			found = match(textsFrom(t.spellings, word*64), plain)
		}
		if copied != 0 {
			found |= match(textsFrom(copies, first), copied)
		}
		return found
	}
}

// touch reads the start of each run of live texts, among the 64 from first on.
// Doing that before searching any of them lets the waits for memory overlap.
func touch(texts *columnar.Strings, first int, live uint64) (sum byte) {
	for starts := live &^ (live << 1); starts != 0; starts &= starts - 1 {
		if at := int(texts.Offsets[first+bits.TrailingZeros64(starts)]); at < len(texts.Bytes) {
			sum += texts.Bytes[at] + texts.Bytes[min(at+32, len(texts.Bytes)-1)]
		}
	}
	return sum
}

var foldRooms = sync.Pool{New: func() any { return new(columnar.Strings) }}

// scanning is [Index.Search] with no index. It searches ASCII where it is, and
// folds other texts only if they have the letters of part.
func (x *Index) scanning(part string, match Matcher) func(word int, live uint64) uint64 {
	letters := sync.OnceValue(func() *letterFilter { return newLetterFilter(x, part) })
	return func(word int, live uint64) uint64 {
		texts := textsFrom(&x.Cells.Strings, word*64)
		if isASCII(texts.Bytes[texts.Offsets[0]:texts.Offsets[bits.Len64(live)]]) {
			return match(texts, live)
		}
		live = letters().among(texts, live)
		room := foldRooms.Get().(*columnar.Strings)
		defer foldRooms.Put(room)
		room.Bytes, room.Offsets = room.Bytes[:0], append(room.Offsets[:0], 0)
		for i := range bits.Len64(live) {
			if live>>i&1 != 0 {
				room.Bytes = x.appendFolded(room.Bytes, texts.At(i))
			}
			room.Offsets = append(room.Offsets, int32(len(room.Bytes)))
		}
		return match(*room, live)
	}
}

func textsFrom(texts *columnar.Strings, i int) columnar.Strings {
	return columnar.Strings{Offsets: texts.Offsets[i:], Bytes: texts.Bytes}
}

// Comparer returns a function that compares a row of x with a row of y by their
// folded spellings. Letter case must matter in both columns or in neither. Unless
// ordered is set, the result only says whether they are equal.
func (x *Index) Comparer(y *Index, ordered bool) func(xRow, yRow int) int {
	xTexts, yTexts := x.texts.get(x.buildTexts), y.texts.get(y.buildTexts)
	return func(xRow, yRow int) int {
		a, b := xTexts.at(x.entry(xRow)), yTexts.at(y.entry(yRow))
		if a == b {
			return 0
		}
		if ordered {
			a, b = scalar.SortKey(a), scalar.SortKey(b)
		}
		return x.compareLowered(a, b)
	}
}

// entry returns where a row stands among the column's texts.
func (x *Index) entry(row int) int {
	if x.Cells.IsDictionary() {
		return x.Cells.Codes.At(row)
	}
	return row
}

// searchTexts holds a column's texts as a [Matcher] takes them. It keeps a folded
// copy of only those that differ from it by more than ASCII capitals.
type searchTexts struct {
	len       int
	spellings *columnar.Strings
	copied    columnar.Bitmap
	copies    []columnar.Strings // for each block, with "" for a text that is not copied
}

func (t *searchTexts) at(i int) string {
	if t.copied.Has(i) {
		return t.copies[i/Block].At(i % Block)
	}
	return t.spellings.At(i)
}

func (x *Index) buildTexts() *searchTexts {
	c, isText := x.Cells, x.Cells.Type == scalar.Text
	t := &searchTexts{len: c.Len, spellings: &c.Strings}
	if c.IsDictionary() {
		t.len = c.Strings.Len()
	}
	t.copied, t.copies = columnar.NewBitmap(t.len), make([]columnar.Strings, Blocks(t.len))
	eachBlock(t.len, func(from, to int) {
		if isText && isASCII(c.Strings.Bytes[c.Strings.Offsets[from]:c.Strings.Offsets[to]]) {
			return
		}
		var spelling, folded, copies []byte
		offsets := make([]int32, 1, to-from+1)
		for i := from; i < to; i++ {
			switch {
			case isText:
				spelling = append(spelling[:0], c.Strings.At(i)...)
			case c.IsValid(i):
				spelling = c.AppendSpelling(spelling[:0], i)
			default:
				spelling = append(spelling[:0], c.Value(i).String()...)
			}
			if folded = x.appendFolded(folded[:0], asString(spelling)); !isText || !x.lowersTo(asString(spelling), asString(folded)) {
				copies = append(copies, folded...)
				t.copied.Set(i)
			}
			offsets = append(offsets, int32(len(copies)))
		}
		if !isText || copies != nil {
			t.copies[from/Block] = columnar.Strings{Offsets: offsets, Bytes: slices.Clone(copies)}
		}
	})
	return t
}

// asString returns bytes as a string, with no copy. It is good until they change.
func asString(bytes []byte) string { return unsafe.String(unsafe.SliceData(bytes), len(bytes)) }
