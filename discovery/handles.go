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

// handles gives each source the text by which a model names it. That is its
// name, followed by a tag if the audience can see another source of that name.
// A tag stays with its source as others come and go, so a query never reaches
// the wrong one of two namesakes.
type handles struct {
	mu    sync.Mutex
	taken map[serial]bool
}

// A sourceKey is what tells one source from another. Sources are counted
// separately for each audience, so that a tag says nothing of sources that it cannot see.
type sourceKey struct {
	audience tool.Audience
	name, id string
}

// A serial numbers a source among those with the same key.
type serial struct {
	sourceKey
	number int
}

// tagged returns the name of a source with its tag.
func (h *handles) tagged(s available, audience tool.Audience) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	now, own := sourceKey{audience, s.name, s.id()}, &s.serials[min(audience, tool.Outside)]
	if own.sourceKey != now { // It has no serial yet, or has been renamed.
		if h.taken == nil {
			h.taken = map[serial]bool{}
		}
		if s.stored != nil && now.id != "" { // A source from Put frees its old serial, as in release.
			delete(h.taken, *own)
		}
		*own = serial{now, 1}
		for h.taken[*own] {
			own.number++
		}
		h.taken[*own] = true
	}
	sum := sha256.Sum256(fmt.Append(nil, own.number, ":", now.id))
	return fmt.Sprintf("%s #%x", now.name, sum[:3])
}

// release frees the serials of a source from [KnowledgeBase.Put]. If it is put again, it then
// has the same tag as on a replica that never saw it go.
func (h *handles) release(m *member) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range m.serials {
		delete(h.taken, s)
	}
}

// all returns the handle of each source. Namesakes are numbered in
// the order that they were added.
func (h *handles) all(sources []available, audience tool.Audience) []string {
	list, count := make([]string, len(sources)), map[string]int{}
	for i, s := range sources {
		list[i] = s.name
		count[list[i]]++
	}
	for i, s := range sources {
		if count[list[i]] > 1 {
			list[i] = h.tagged(s, audience)
		}
	}
	return list
}

// of returns the handle of one of the sources.
func (h *handles) of(s available, sources []available, audience tool.Audience) string {
	var namesakes []available
	for _, other := range sources {
		if other.name == s.name {
			namesakes = append(namesakes, other)
		}
	}
	return h.all(namesakes, audience)[slices.Index(namesakes, s)]
}

// resolve returns the one source that a model means by a handle. A tag still
// works once its namesakes are gone, and letter case may differ.
func (h *handles) resolve(handle string, sources []available, audience tool.Audience) (available, bool) {
	const tagSize = len(" #3fa2c1")
	var meant []available
	names := make([]string, len(sources))
	for i, s := range sources {
		names[i] = s.name
		if names[i] == handle || len(handle) == len(names[i])+tagSize && strings.HasPrefix(handle, names[i]+" #") && h.tagged(s, audience) == handle {
			meant = append(meant, s)
		}
	}
	if len(meant) == 0 {
		if i := suggest.Find(handle, names); i >= 0 {
			return sources[i], true
		}
	}
	if len(meant) != 1 {
		return available{}, false
	}
	return meant[0], true
}
