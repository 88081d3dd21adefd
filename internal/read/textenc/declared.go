package textenc

import "regexp"

var declaration = regexp.MustCompile(`(?is)^\s*(?:<\?xml[^>]*\bencoding|(?:<.*?)?<meta[^>]*\bcharset)\s*=\s*["']?([\w-]+)`)

// Declared returns the encoding that an XML declaration or an HTML <meta> tag
// names near the start of data, or "".
func Declared(data []byte) string {
	const searched = 4 << 10
	if match := declaration.FindSubmatch(data[:min(len(data), searched)]); match != nil {
		return string(match[1])
	}
	return ""
}
