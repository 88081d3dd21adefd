package discovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/search/rank"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
)

// EmbedFunc returns one vector for each text, all of one length. It is given
// each question, and for each table a text of its names, title and descriptions,
// with none of its rows. A call has at most 64 texts of about 2,000 bytes each.
// It must be safe for concurrent use.
//
// If it fails, panics or is too slow, the question is answered by keywords
// alone, and the next question tries again. A question waits for it ten seconds
// in all, or half of the time that its context has left if that is less.
type EmbedFunc func(ctx context.Context, texts []string) ([][]float32, error)

const (
	embedBatch   = 64
	embedBytes   = 2000
	embedTimeout = 10 * time.Second
)

// A meaning is the text that is embedded for a table, and its unit vector once that is known.
type meaning struct {
	text   string
	vector atomic.Pointer[[]float32]
}

func newMeaning(source rank.Source, d *rank.Document) *meaning {
	parts := slices.Concat([]string{d.Name}, d.Aliases, []string{d.Description, d.Title, source.Name, source.Description})
	for _, c := range d.Columns {
		parts = append(append(append(parts, c.Name), c.Aliases...), c.Description)
	}
	parts = slices.DeleteFunc(append(parts, d.Tabs...), func(s string) bool { return s == "" })
	return &meaning{text: toolkit.Clip(strings.Join(parts, "; "), embedBytes)}
}

// keepVectors takes over the earlier version's vector for each text that has not changed.
func (v *version) keepVectors(earlier *version) {
	known := map[string]*meaning{}
	for _, e := range earlier.entries {
		known[e.meaning.text] = e.meaning
	}
	for i, e := range v.entries {
		v.entries[i].meaning = cmp.Or(known[e.meaning.text], e.meaning)
	}
}

// embedQuestion returns the question's vector. It first embeds the tables that
// have no vector yet. Batches that succeed are kept even if a later one fails.
func (c *collection) embedQuestion(ctx context.Context, question string, sources []available) ([]float32, error) {
	allowed := embedTimeout
	if deadline, ok := ctx.Deadline(); ok {
		allowed = min(allowed, time.Until(deadline)/2)
	}
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()

	var wanted []*meaning
	for _, s := range sources {
		if v := s.indexed.Load(); v != nil {
			for _, e := range v.entries {
				if e.meaning.vector.Load() == nil {
					wanted = append(wanted, e.meaning)
				}
			}
		}
	}
	asked := &meaning{text: toolkit.Clip(question, embedBytes)}
	for batch := range slices.Chunk(append(wanted, asked), embedBatch) {
		if err := c.embedBatch(ctx, batch); err != nil {
			return nil, fmt.Errorf("discovery: embedding: %w", err)
		}
	}
	return *asked.vector.Load(), nil
}

func (c *collection) embedBatch(ctx context.Context, batch []*meaning) error {
	texts := make([]string, len(batch))
	for i, m := range batch {
		texts[i] = m.text
	}
	vectors, err := parallel.Call(ctx, func() ([][]float32, error) { return c.embed(ctx, texts) })
	if err != nil {
		return err
	}
	if len(vectors) != len(texts) {
		return fmt.Errorf("got %d vectors for %d texts", len(vectors), len(texts))
	}
	for i, v := range vectors {
		if len(v) == 0 || len(v) != len(vectors[0]) {
			return errors.New("the vectors are empty, or differ in length")
		}
		length := math.Sqrt(float64(dot(v, v)))
		if math.IsNaN(length) || math.IsInf(length, 0) {
			return errors.New("a vector is not finite")
		}
		unit := make([]float32, len(v))
		for j, x := range v {
			unit[j] = x / max(float32(length), math.SmallestNonzeroFloat32)
		}
		batch[i].vector.Store(&unit)
	}
	return nil
}

func dot(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// closeness returns each table's cosine similarity to the question, by ID,
// rescaled so that an unrelated table has 0 and the same text has 1. Models differ
// widely in what they give unrelated texts, so the lower quartile is taken as that.
func closeness(question []float32, places []place) []float32 {
	near := make([]float32, len(places))
	var cosines []float32
	for id, p := range places {
		if p.version == nil {
			continue
		}
		if v := p.version.entries[p.entry].meaning.vector.Load(); v != nil && len(*v) == len(question) {
			near[id] = dot(question, *v)
			cosines = append(cosines, near[id])
		}
	}
	var ordinary float32
	if len(cosines) > 1 {
		slices.Sort(cosines)
		ordinary = min(max(cosines[len(cosines)/4], 0), 0.99)
	}
	for id, cosine := range near {
		near[id] = max(0, (cosine-ordinary)/(1-ordinary))
	}
	return near
}
