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

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
)

// EmbedFunc returns one vector for each text, all of one length. It is given
// questions, and a text for each table that holds its names and descriptions
// but none of its cells, at most 64 texts of about 2,000 bytes at a time. It must be
// safe for concurrent use.
//
// If it fails, the question is answered by keywords alone, and the next one
// tries again. A question gives it ten seconds in all, or half of the time that
// its own context has left if that is less.
type EmbedFunc func(ctx context.Context, texts []string) ([][]float32, error)

const (
	embedBatch    = 64
	embedBytes    = 2000
	embedPatience = 10 * time.Second
)

// A meaning is the text that stands for a table, and its unit vector once that is known.
type meaning struct {
	text   string
	vector atomic.Pointer[[]float32]
}

// findMeanings returns one for each table of v. Where only the cells have changed
// since the earlier version, which may be nil, the vector carries over.
func (v *version) findMeanings(earlier *version) []*meaning {
	known := map[string]*meaning{}
	if earlier != nil {
		for _, m := range earlier.meanings {
			known[m.text] = m
		}
	}
	list := make([]*meaning, len(v.tables))
	for i, t := range v.tables {
		text := summary(v.dataset.Info(), t)
		if list[i] = known[text]; list[i] == nil {
			list[i] = &meaning{text: text}
		}
	}
	return list
}

func summary(info tabular.Info, table *tabular.Table) string {
	t := opaque.Open(table)
	parts := slices.Concat([]string{t.Name}, t.Aliases, []string{t.Description, info.Name, info.Description})
	for _, c := range t.Columns {
		parts = append(append(append(parts, c.Name), c.Aliases...), c.Description)
	}
	return toolkit.Clip(strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "; "), embedBytes)
}

// embedQuestion returns the question's vector, having first got those that the
// tables seen still lack. Batches that succeed are kept even if a later one fails.
func (kb *KnowledgeBase) embedQuestion(ctx context.Context, question string, seen []sighting) ([]float32, error) {
	allowed := embedPatience
	if deadline, ok := ctx.Deadline(); ok {
		allowed = min(allowed, time.Until(deadline)/2)
	}
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()

	var wanted []*meaning
	for _, s := range seen {
		if v := s.indexed.Load(); v != nil {
			for _, m := range v.meanings {
				if m.vector.Load() == nil {
					wanted = append(wanted, m)
				}
			}
		}
	}
	asked := &meaning{text: toolkit.Clip(question, embedBytes)}
	for batch := range slices.Chunk(append(wanted, asked), embedBatch) {
		if err := kb.embedBatch(ctx, batch); err != nil {
			return nil, fmt.Errorf("discovery: embedding: %w", err)
		}
	}
	return *asked.vector.Load(), nil
}

func (kb *KnowledgeBase) embedBatch(ctx context.Context, batch []*meaning) error {
	texts := make([]string, len(batch))
	for i, m := range batch {
		texts[i] = m.text
	}
	vectors, err := kb.embed(ctx, texts)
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

// closeness returns, by ID, how far each table's cosine with the question lies
// from that of an ordinary table toward 1. Models differ widely in what they
// give unrelated texts, so the lower quartile stands for that.
func closeness(question []float32, places []place) []float32 {
	near := make([]float32, len(places))
	var cosines []float32
	for id, p := range places {
		if p.version == nil {
			continue
		}
		if v := p.version.meanings[p.table].vector.Load(); v != nil && len(*v) == len(question) {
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
