package remote

import (
	"net/url"
	"regexp"
	"strings"
)

// Link is a URL as a person pasted it.
type Link struct {
	// Text is the link with a scheme and without its tab, and otherwise unchanged.
	Text string
	// Host is in lower case. Path is still escaped.
	Host, Path string
	// Tab is the value of tab=. A plus in it may stand for itself or for a space.
	Tab string
}

// maxLinkBytes is more than either service accepts.
const maxLinkBytes = 8 << 10

var (
	linkParts = regexp.MustCompile(`^(?i:(https?)://)?([A-Za-z0-9.-]+)(?::443)?(/[^?#]*)?(?:[?#]|$)`)
	// parameter matches the start of a parameter. People append ?tab= to a link that
	// already has a query or a fragment, and leave the & of "P&L" unescaped.
	parameter = regexp.MustCompile(`[?&#]([A-Za-z_][\w.]*)=`)
)

// ParseLink takes a link apart. Its Host is empty if the text is not a web link.
func ParseLink(pasted string) Link {
	text := strings.TrimSpace(pasted)
	if strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") {
		text = text[1 : len(text)-1]
	}
	parts := linkParts.FindStringSubmatch(text)
	if parts == nil || len(text) > maxLinkBytes || parts[1] == "" && parts[3] == "" {
		return Link{}
	}
	if parts[1] == "" {
		text = "https://" + text
	}
	link := Link{Text: text, Host: strings.ToLower(parts[2]), Path: parts[3]}
	for {
		start, value, end := link.find("tab")
		if start < 0 {
			return link
		}
		if link.Tab == "" {
			link.Tab = strings.TrimSpace(unescape(link.Text[value:end]))
		}
		if link.Text[start] != '&' && strings.HasPrefix(link.Text[end:], "&") {
			start, end = start+1, end+1 // the next parameter takes over the ? or #
		}
		link.Text = link.Text[:start] + link.Text[end:]
	}
}

// Parameter returns a value from the link's query or fragment, or "". Where
// both have the parameter, the fragment wins, because a browser keeps that up to date.
func (l Link) Parameter(name string) string {
	start, value, end := l.find(name)
	if start < 0 {
		return ""
	}
	return unescape(l.Text[value:end])
}

// find locates the last parameter of a name: its separator, its value and its end.
func (l Link) find(name string) (start, value, end int) {
	end = len(l.Text)
	matches := parameter.FindAllStringSubmatchIndex(l.Text, -1)
	for i := len(matches) - 1; i >= 0; i-- {
		m := matches[i]
		if l.Text[m[2]:m[3]] == name {
			return m[0], m[1], end
		}
		end = m[0]
	}
	return -1, 0, 0
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s // as typed, like "100%"
}
