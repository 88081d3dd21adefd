package source

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// foreignFormats lists the first bytes of formats that are taken for spreadsheets.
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
func refuseForeign(head []byte) error {
	for _, f := range foreignFormats {
		if strings.HasPrefix(string(head), f.magic) {
			return unsupported(f.name)
		}
	}
	return nil
}

var (
	htmlStart = regexp.MustCompile(`(?is)^\s*(<\?xml.*?\?>\s*)?(<!--.*?-->\s*)*(<(!doctype\s+html|html|head|body|script|meta|style|table|div|title)[\s>]|mime-version:)`)
	xmlStart  = regexp.MustCompile(`^\s*<\?xml\s`)
	jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"[^"]*"\s*:`)
)

// refuseForeignText refuses a file by the start of its decoded text.
func refuseForeignText(head string) error {
	switch {
	case htmlStart.MatchString(head):
		return fmt.Errorf("%w: this is an HTML web page, such as a sign-in page; sign in and download the file again, "+
			"or open the page in a spreadsheet program and save it as XLSX", ErrUnsupported)
	case xmlStart.MatchString(head):
		return unsupported("an XML document")
	case jsonStart.MatchString(head):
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
		} else if unicode.Is(unicode.Co, r) { // what random bytes are as UTF-16
			n += utf8.RuneLen(r)
		}
	}
	return n
}
