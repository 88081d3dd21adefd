package discovery

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular/tool"
)

// handles gives out the texts by which a model names a source: its name, and a
// tag where the audience can see another of that name. A tag stays with its
// source as others come and go, so a query never reaches a namesake.
type handles struct {
	mu     sync.Mutex
	counts map[identity]int
}

// An identity is all that tells one source from another. Each audience counts
// alone, so that a tag says nothing of sources that it cannot see.
type identity struct {
	audience tool.Audience
	name, id string
}

// A twin numbers a source among those of the same identity.
type twin struct {
	identity
	number int
}

func (h *handles) tagged(s sighting, audience tool.Audience) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	is, t := identity{audience, s.name, s.dataset.Info().ID}, &s.twins[min(audience, tool.Outside)]
	if t.identity != is {
		if h.counts == nil {
			h.counts = map[identity]int{}
		}
		h.counts[is]++
		*t = twin{is, h.counts[is]}
	}
	sum := sha256.Sum256(fmt.Append(nil, t.number, ":", is.id))
	return fmt.Sprintf("%s #%x", is.name, sum[:3])
}

// all returns the handle of each of the sources seen. Namesakes are numbered in
// the order added, whichever is asked for first.
func (h *handles) all(seen []sighting, audience tool.Audience) []string {
	list, count := make([]string, len(seen)), map[string]int{}
	for i, s := range seen {
		list[i] = s.name
		count[list[i]]++
	}
	for i, s := range seen {
		if count[list[i]] > 1 {
			list[i] = h.tagged(s, audience)
		}
	}
	return list
}

// of returns the handle of one of them.
func (h *handles) of(s sighting, seen []sighting, audience tool.Audience) string {
	var namesakes []sighting
	for _, other := range seen {
		if other.name == s.name {
			namesakes = append(namesakes, other)
		}
	}
	return h.all(namesakes, audience)[slices.Index(namesakes, s)]
}

// resolve returns the one source that a model means by a handle. A tag still
// works once its namesakes are gone, and another letter case is forgiven.
func (h *handles) resolve(handle string, seen []sighting, audience tool.Audience) (sighting, bool) {
	const tagSize = len(" #3fa2c1")
	var meant []sighting
	names := make([]string, len(seen))
	for i, s := range seen {
		names[i] = s.name
		if names[i] == handle || len(handle) == len(names[i])+tagSize && strings.HasPrefix(handle, names[i]+" #") && h.tagged(s, audience) == handle {
			meant = append(meant, s)
		}
	}
	if len(meant) == 0 {
		if i := suggest.Find(handle, names); i >= 0 {
			return seen[i], true
		}
	}
	if len(meant) != 1 {
		return sighting{}, false
	}
	return meant[0], true
}
