package discovery

import (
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

// An embedding is the text that is embedded for a table, and its unit vector once that is known.
type embedding struct {
	text   string
	vector atomic.Pointer[[]float32]
}

func newEmbedding(source rank.Source, d *rank.Document) *embedding {
	parts := slices.Concat([]string{d.Name}, d.Aliases, []string{d.Description, d.Title, source.Name, source.Description})
	for _, c := range d.Columns {
		parts = append(append(append(parts, c.Name), c.Aliases...), c.Description)
	}
	parts = slices.DeleteFunc(append(parts, d.Tabs...), func(s string) bool { return s == "" })
	return &embedding{text: toolkit.Clip(strings.Join(parts, "; "), embedBytes)}
}

// unembedded returns the embeddings of the sources' tables that have no vector yet.
func (c *collection) unembedded(sources []available) (wanted []*embedding) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	for _, s := range sources {
		if v := s.indexed.Load(); v != nil {
			for _, id := range v.ids {
				if m := c.places[id].embedding; m.vector.Load() == nil {
					wanted = append(wanted, m)
				}
			}
		}
	}
	return wanted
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

	asked := &embedding{text: toolkit.Clip(question, embedBytes)}
	for batch := range slices.Chunk(append(c.unembedded(sources), asked), embedBatch) {
		if err := c.embedBatch(ctx, batch); err != nil {
			return nil, fmt.Errorf("discovery: embedding: %w", err)
		}
	}
	return *asked.vector.Load(), nil
}

func (c *collection) embedBatch(ctx context.Context, batch []*embedding) error {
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
// widely in the similarity of unrelated texts, so the lower quartile stands for it.
func (c *collection) closeness(question []float32, order []int32) []float32 {
	near := make([]float32, len(order))
	var cosines []float32
	for id, p := range c.places {
		if order[id] == 0 { // out of scope
			continue
		}
		if v := p.embedding.vector.Load(); v != nil && len(*v) == len(question) {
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
