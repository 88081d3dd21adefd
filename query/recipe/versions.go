package recipe

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/tabular"
)

// versions holds a dataset for each input, by its name.
type versions map[string]*tabular.Dataset

// areScoped reports whether any input has a table that is cut to the caller's rows.
func (v versions) areScoped() bool {
	for _, dataset := range v {
		if slices.ContainsFunc(dataset.Tables(), func(t *tabular.Table) bool { return opaque.Open(t).Scoped }) {
			return true
		}
	}
	return false
}

// version counts up whenever an input's does, and is the same on every replica.
// It is 0 if an input, such as a view, has no version.
func (v versions) version() int {
	sum := 1
	for _, dataset := range v {
		if dataset.Info().Version == 0 {
			return 0
		}
		sum += dataset.Info().Version - 1
	}
	return sum
}

// generation changes whenever an input is replaced by another source.
func (v versions) generation() string {
	var sources []string
	for _, name := range slices.Sorted(maps.Keys(v)) {
		sources = append(sources, v[name].Info().ID, v[name].Info().Generation)
	}
	return shortHash(fmt.Appendf(nil, "%q", sources))
}

func shortHash(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

func haveSameTables(a, b *tabular.Dataset) bool {
	return a.Info().Name == b.Info().Name && slices.Equal(a.Tables(), b.Tables())
}

// isContinuedBy reports whether later is the same source as earlier, unchanged or
// in another version. A view has no versions, so any change to it makes it another.
func isContinuedBy(earlier, later *tabular.Dataset) bool {
	was, is := earlier.Info(), later.Info()
	return was.ID == is.ID && was.Generation == is.Generation && (was.Version > 0 && is.Version > 0 || haveSameTables(earlier, later))
}
