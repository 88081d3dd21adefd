package textenc

import (
	"bytes"
	"testing"
	"unicode/utf8"
)

func TestIsUTF8WhereSharesMeet(t *testing.T) {
	for _, piece := range []string{"é", "東", "😀", "\xe6\x9d", "\x80", "😀\x80", "\x80\x80\x80\x80\x80\x80"} {
		for before := range 5 {
			for _, after := range []string{"", "a"} {
				data := append(bytes.Repeat([]byte("a"), share-before), piece+after...)
				if got := isUTF8(data); got != utf8.Valid(data) {
					t.Errorf("%q, %d bytes before a share ends: got %v", piece+after, before, got)
				}
			}
		}
	}
}

func TestTheFirstAccentMayComeLate(t *testing.T) {
	d := Decoder{Locale: "en"}
	got, err := d.Decode(append(bytes.Repeat([]byte("a,1\n"), share), "Z\x9frich,2\n"...), "")
	if err != nil || !bytes.HasSuffix(got, []byte("Zürich,2\n")) || !d.Guessed {
		t.Errorf("read as %s, guessed %v; error %v", d.Name, d.Guessed, err)
	}
}

func TestAGuessIsAlwaysTheSame(t *testing.T) {
	for _, text := range []string{"Town\n\xb1\xb1\xbe\xa9\n", "Name\nTom\xd5s\n", "a;b\n1;K\xf6ln\n"} {
		names := map[string]bool{}
		for range 50 {
			var d Decoder
			if _, err := d.Decode([]byte(text), ""); err != nil {
				t.Fatal(err)
			}
			names[d.Name] = true
		}
		if len(names) > 1 {
			t.Errorf("%q is read as %v", text, names)
		}
	}
}
