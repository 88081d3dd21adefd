package source

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// foreignFormats lists the first bytes of formats that people mistake for spreadsheets.
var foreignFormats = []struct{ magic, name string }{
	{"%PDF-", "a PDF"},
	{"\x1f\x8b", "a gzip archive"},
	{"7z\xbc\xaf", "a 7-Zip archive"},
	{"Rar!\x1a", "a RAR archive"},
	{"\x89PNG", "a PNG image"},
	{"\xff\xd8\xff", "a JPEG image"},
	{"PAR1\x15", "a Parquet file"},
	{"SQLite format 3\x00", "an SQLite database"},
	{`{\rtf`, "an RTF document"},
}

func unsupported(what string) error {
	return fmt.Errorf("%w: this is %s; open or export the data as a spreadsheet, and save it as XLSX or CSV", ErrUnsupported, what)
}

// refuseForeign refuses a file by its first bytes.
func refuseForeign(data []byte) error {
	for _, f := range foreignFormats {
		if bytes.HasPrefix(data, []byte(f.magic)) {
			return unsupported(f.name)
		}
	}
	return nil
}

var (
	xmlStart  = regexp.MustCompile(`^<\?xml\s`)
	jsonStart = regexp.MustCompile(`^(\[\s*)?\{\s*"[^"]*"\s*:`)
)

// refuseForeignText refuses a file by the start of its decoded text.
func refuseForeignText(text string) error {
	const searched = 1024
	head := text[:min(len(text), searched)]
	switch start := strings.TrimSpace(head); {
	case strings.HasPrefix(start, "<") && xmlStart.MatchString(start):
		return unsupported("an XML document")
	case strings.IndexAny(start, "[{") == 0 && jsonStart.MatchString(start):
		return unsupported("JSON")
	case strings.Count(strings.TrimRight(head, "\x00"), "\x00")*4 > len(head):
		return fmt.Errorf("%w: this is binary data, or UTF-16 text with no byte order mark; save it as CSV UTF-8, or set Options.Encoding", ErrUnsupported)
	case countControls(strings.TrimRight(head, "\x00"))*32 > len(head)+32:
		return unsupported("binary data, not text")
	}
	return nil
}

// countControls counts the bytes of the control and private characters that no text file has a use for.
func countControls(s string) (n int) {
	for _, r := range s {
		if r != 1 && r < '\t' || r > '\r' && r < 0x1a {
			n++
		} else if unicode.Is(unicode.Co, r) { // random bytes that were read as UTF-16 give these
			n += utf8.RuneLen(r)
		}
	}
	return n
}
