package replicatest

import (
	"slices"
	"testing"
)

// check reports each read that no order of the writes can explain.
func check(t *testing.T, history []operation) {
	type place struct{ tenant, key string }
	byPlace, done, cutShort := map[place][]operation{}, map[kind]int{}, map[kind]int{}
	for _, op := range history {
		if op.Problem != "" {
			t.Errorf("%+v", op)
			continue
		}
		if op.Done {
			done[op.Kind]++
		} else {
			cutShort[op.Kind]++
		}
		byPlace[place{op.Tenant, op.Key}] = append(byPlace[place{op.Tenant, op.Key}], op)
	}
	for _, ops := range byPlace {
		checkKey(t, append(ops, operation{Kind: remove, answer: answer{Done: true}})) // At first there is nothing.
	}
	t.Logf("acknowledged: %v; cut short by a kill: %v", done, cutShort)
	if done[upload] == 0 || done[remove] == 0 || done[read] == 0 || len(cutShort) == 0 {
		t.Error("the run was too short to show anything")
	}
}

func checkKey(t *testing.T, ops []operation) {
	for _, r := range ops {
		if r.Kind != read || !r.Done {
			continue
		}
		// A write explains the read unless an acknowledged one lies wholly between them.
		explains := func(w operation) bool {
			matches := w.Kind == remove && r.Read == 0 || w.Kind == upload && w.Value == r.Read
			return matches && w.start < r.end && !slices.ContainsFunc(ops, func(later operation) bool {
				return later.Kind != read && later.Done && w.end < later.start && later.end < r.start
			})
		}
		if !slices.ContainsFunc(ops, explains) {
			t.Errorf("a write was lost, or a deleted source came back: %+v", r)
		}
		for _, other := range ops {
			switch {
			case r.Read == 0 || other.Read == 0:
			case other.Version == r.Version && other.Read != r.Read:
				t.Errorf("one version has two contents: %+v and %+v", other, r)
			case other.end < r.start && other.Version > r.Version:
				t.Errorf("the version went back from %+v to %+v", other, r)
			}
		}
	}
}
