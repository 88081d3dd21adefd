package packed_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// randomRun returns texts of similar lengths that differ in few bytes, and their run.
func randomRun(random *rand.Rand, alphabet string) ([]string, packed.Run) {
	var buffer packed.Buffer
	longest := []int{4, 8, 9, 15, 16, 17, 24, 63, 64, 65, 256, 259, packed.MaxSpanLength}[random.IntN(13)]
	texts := make([]string, 1+random.IntN(packed.MaxRun))
	for i := range texts {
		text := []byte(strings.Repeat(alphabet[:1], []int{0, 3, random.IntN(longest), longest}[random.IntN(4)]))
		for range min(len(text), random.IntN(3)) {
			text[len(text)-1-random.IntN(1+random.IntN(len(text)))] = alphabet[random.IntN(len(alphabet))]
		}
		texts[i] = string(text)
		buffer.Add(texts[i])
	}
	return texts, buffer.Run()
}

func TestDictionaryAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{"ab", "\x00a", "\xffa\x00"} {
		d, want := packed.NewDictionary(0, 1000), map[string]uint32{"": 0}
		for range 300 {
			texts, run := randomRun(random, alphabet)
			codes, oneByOne := make([]uint32, len(texts)), random.IntN(4) == 0
			if !oneByOne {
				d.Encode(run, codes)
			}
			for i, text := range texts {
				if oneByOne {
					codes[i] = d.Code(text)
				}
				if _, known := want[text]; !known {
					want[text] = uint32(len(want))
				}
				if codes[i] != want[text] || d.At(codes[i]) != text {
					t.Fatalf("%q has the code %d of %q, want %d", text, codes[i], d.At(codes[i]), want[text])
				}
			}
		}
	}
}

func TestAppendTo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		texts, run := randomRun(random, "abc")
		ends := make([]int32, len(texts))
		data, start := run.AppendTo(slices.Clip([]byte("before")), ends), int32(len("before"))
		if string(data) != "before"+strings.Join(texts, "") {
			t.Fatalf("%q became %q", texts, data)
		}
		for i, end := range ends {
			if string(data[start:end]) != texts[i] {
				t.Fatalf("%q ends at %d", texts[i], end)
			}
			start = end
		}
	}
}

func TestTextsOfOneFormDifferOnlyInTheirDigits(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	matched := 0
	for range 200 {
		p, shapes := packed.NewPatterns(), map[uint32]string{}
		for range 3 {
			texts, run := randomRun(random, "1009,.$\x00\xb1")
			var forms [packed.MaxRun]uint32
			var values [packed.MaxRun]int64
			p.Match(run, &forms, &values)
			for i, text := range texts {
				if !packed.HasPattern(forms[i]) {
					p.Add(text)
					continue
				}
				shape, value := describe(text)
				if known, ok := shapes[forms[i]]; ok && known != shape || values[i] != value || (text == "") != (forms[i] == packed.EmptyForm) {
					t.Fatalf("%q has the digits %d and the form of %q", text, values[i], known)
				}
				shapes[forms[i]], matched = shape, matched+min(len(text), 1)
			}
		}
	}
	if matched < 10_000 {
		t.Errorf("only %d texts had a pattern", matched)
	}
}

// describe spells out what makes a text's form, and returns the value of its digits.
func describe(text string) (shape string, value int64) {
	pattern, digits := []byte(text), ""
	for i, b := range pattern {
		if b >= '0' && b <= '9' {
			pattern[i], digits = '#', digits+string(b)
		}
	}
	value, _ = strconv.ParseInt("0"+digits, 10, 64)
	zeros := []bool{strings.HasPrefix(digits, "0"), strings.HasSuffix(digits, "0"), value == 0}
	for _, isZero := range zeros {
		pattern = strconv.AppendBool(pattern, isZero)
	}
	return string(pattern), value
}

func TestRunNeedsPadding(t *testing.T) {
	text := strings.Repeat("x", 200)
	for span, want := range map[packed.Span]bool{
		packed.NewSpan(200-packed.Padding, 1): true, packed.NewSpan(201-packed.Padding, 1): false,
		packed.NewSpan(100, 100): true, packed.NewSpan(100, 101): false, 1 << 30: false,
	} {
		if _, ok := packed.NewRun(text, []packed.Span{0, span}); ok != want {
			t.Errorf("span %#x: %v, want %v", span, ok, want)
		}
	}
}
