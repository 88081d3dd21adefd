package discovery_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/tabular/tool"
)

// topics stands in for a model that knows bees make honey and lorries are
// trucks. Like many real ones, it finds all texts somewhat alike.
func topics(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = []float32{0, 0, 2}
		for word, axis := range map[string]int{"honey": 0, "apiary": 0, "lorries": 1, "trucks": 1} {
			if strings.Contains(text, word) {
				vectors[i][axis] = 1
			}
		}
		if vectors[i][0]+vectors[i][1] == 0 {
			vectors[i] = []float32{-0.7, -0.7, 2}
		}
	}
	return vectors, nil
}

func farm(embed discovery.EmbedFunc) *discovery.KnowledgeBase {
	kb := discovery.New(&discovery.Options{Embed: embed})
	kb.Add(csvFile("apiary.csv", "Hive,Yield\nA,12\n"), csvFile("trucks.csv", "Plate,Make\nXK-1,Volvo\n"))
	return kb
}

func TestEmbeddingIsBlendedIn(t *testing.T) {
	expect(t, farm(nil), "how much honey?", "none")
	kb := farm(topics)
	expect(t, kb, "how much honey?", "match apiary.csv / apiary")
	expect(t, kb, "our lorries", "match trucks.csv / trucks")
	expect(t, kb, "XK-1", "match trucks.csv / trucks")
	expect(t, kb, "a sonnet", "none")
}

func TestFailedEmbeddingFallsBackToKeywords(t *testing.T) {
	each := func(v ...float32) discovery.EmbedFunc {
		return func(_ context.Context, texts []string) ([][]float32, error) {
			return slices.Repeat([][]float32{v}, len(texts)), nil
		}
	}
	for name, bad := range map[string]discovery.EmbedFunc{
		"error":   func(context.Context, []string) ([][]float32, error) { return nil, errors.New("quota") },
		"too few": func(context.Context, []string) ([][]float32, error) { return [][]float32{{1}}, nil },
		"empty":   each(),
		"NaN":     each(float32(math.NaN())),
		"hangs":   func(ctx context.Context, _ []string) ([][]float32, error) { <-ctx.Done(); return nil, ctx.Err() },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				embed := bad
				kb := farm(func(ctx context.Context, texts []string) ([][]float32, error) { return embed(ctx, texts) })
				if result := expect(t, kb, "yield by hive", "match apiary.csv / apiary"); len(result.Problems) != 1 {
					t.Errorf("problems: %v", result.Problems)
				}
				synctest.Wait() // for a call that was left running
				embed = topics
				expect(t, kb, "how much honey?", "match apiary.csv / apiary")
			})
		})
	}
}

func TestWhatIsEmbedded(t *testing.T) {
	var sent []string
	kb := discovery.New(&discovery.Options{Embed: func(ctx context.Context, texts []string) ([][]float32, error) {
		sent = append(sent, texts...)
		return topics(ctx, texts)
	}})
	live := newChanging(approved("farm.xlsx", table("apiary", "Hive\nSecret\n")))
	kb.Add(live, csvFile("payroll.csv", "Salary\n1\n"))
	ask := func(want ...string) {
		t.Helper()
		sent = nil
		must(kb.Find(t.Context(), "honey", &discovery.FindOptions{Audience: tool.Outside}))
		if !slices.Equal(sent, want) {
			t.Errorf("embedded %q, want %q", sent, want)
		}
	}
	ask("apiary; farm.xlsx; Hive", "honey")
	live.Store(approved("farm.xlsx", table("apiary", "Hive\nOther\n")))
	ask("honey")
	live.Store(approved("farm.xlsx", table("apiary", "Hive,Queen\nOther,Bo\n")))
	ask("apiary; farm.xlsx; Hive; Queen", "honey")
}
