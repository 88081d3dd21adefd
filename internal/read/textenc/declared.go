package textenc

import (
	"bytes"
	"regexp"
	"sync"
)

// pattern compiles a regular expression when it is first used.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var declaration = pattern(`(?is)^(?:<\?xml[^>]*\bencoding|(?:<.*?)?<meta[^>]*\bcharset)\s*=\s*["']?([\w-]+)`)

// Declared returns the encoding that an XML declaration or an HTML <meta> tag
// names near the start of data, or "".
func Declared(data []byte) string {
	const searched = 4 << 10
	head := bytes.TrimSpace(data[:min(len(data), searched)])
	if !bytes.HasPrefix(head, []byte("<")) {
		return ""
	}
	if match := declaration().FindSubmatch(head); match != nil {
		return string(match[1])
	}
	return ""
}
