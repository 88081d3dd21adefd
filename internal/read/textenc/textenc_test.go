package textenc

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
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

func TestDecodeWhereSharesMeet(t *testing.T) {
	// In UTF-16, the two halves of ਅĀ meet in the bytes of a newline.
	for label, line := range map[string]string{
		"windows-1252": "Zoë,€1", "shift_jis": "表,ソ", "iso-2022-jp": "東京,1", "utf-16le": "ਅĀਅĀ😀", "utf-16be": "ĀਅĀਅ😀",
	} {
		want := strings.Repeat(line+"\n", 3*share/len(line))
		encoding, _ := charset.Lookup(label)
		data, err := encoding.NewEncoder().Bytes([]byte(want))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := (&Decoder{Given: label}).Decode(data, ""); err != nil || string(got) != want {
			t.Errorf("%s: got %d bytes, want %d; error %v", label, len(got), len(want), err)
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
