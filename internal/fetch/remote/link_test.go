package remote_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/fetch/remote"
)

func FuzzParseLink(f *testing.F) {
	f.Add("https://docs.google.com/spreadsheets/d/a/edit?tab=P&L&x=1#gid=0?tab=b")
	f.Add("<1drv.ms:443/x/s!a?e=1?tab=%zz>")
	f.Fuzz(func(t *testing.T, pasted string) {
		link := remote.ParseLink(pasted)
		if link.Host == "" {
			return
		}
		if u, err := url.Parse(link.Text); err == nil && strings.ToLower(u.Hostname()) != link.Host {
			t.Errorf("the host is %q, and net/url says %q", link.Host, u.Host)
		}
		if link.Parameter("tab") != "" {
			t.Errorf("%q still has a tab", link.Text)
		}
	})
}
