package textenc

import (
	"bytes"
	"testing"
	"unicode/utf8"
)

func TestIsUTF8WhereSharesMeet(t *testing.T) {
	const share = 1 << 20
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
