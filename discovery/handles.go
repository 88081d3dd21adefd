package discovery

import (
	"cmp"
	"crypto/sha256"
	"fmt"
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

func (s sighting) name() string { return cmp.Or(s.dataset.Info().Name, "untitled") }

func (h *handles) tagged(s sighting, audience tool.Audience) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	is, t := identity{audience, s.name(), s.dataset.Info().ID}, &s.twins[min(audience, tool.Outside)]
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

// of returns the handle of one of the sources seen.
func (h *handles) of(s sighting, seen []sighting, audience tool.Audience) string {
	name := s.name()
	var namesakes []sighting
	for _, other := range seen {
		if other.name() == name {
			namesakes = append(namesakes, other)
		}
	}
	if len(namesakes) == 1 {
		return name
	}
	for _, other := range namesakes {
		h.tagged(other, audience) // so that they are numbered in the order added, whichever is asked for
	}
	return h.tagged(s, audience)
}

// resolve returns the source that a model means by a handle.
func (h *handles) resolve(handle string, seen []sighting, audience tool.Audience) (sighting, error) {
	const tagSize = len(" #123abc")
	var meant []sighting
	for _, s := range seen {
		if name := s.name(); name == handle || len(handle) == len(name)+tagSize && handle[:len(name)] == name && h.tagged(s, audience) == handle {
			meant = append(meant, s)
		}
	}
	if len(meant) == 1 {
		return meant[0], nil
	}
	names := make([]string, len(seen))
	for i, s := range seen {
		names[i] = s.name()
	}
	message := "Several sources are named " + suggest.Quote(handle) + "."
	if len(meant) == 0 {
		if i := suggest.Find(handle, names); i >= 0 && h.of(seen[i], seen, audience) == names[i] {
			return seen[i], nil
		}
		message = "No source " + suggest.Quote(handle) + " is available."
	}
	return sighting{}, &tool.Error{Code: tool.UnknownTable, Path: "source", Message: message + " Find the table first, and give the source exactly as that answer spells it."}
}
