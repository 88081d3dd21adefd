package plan

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/engine/eval"
)

// countingMergesOnce returns the column to add up in place of f. Where a step
// adds a merged cell to cells that are not merged, every row shows the whole
// amount, but a sum must take the merged part only once in each group.
func (r *run) countingMergesOnce(f *field, groups *eval.Groups, rows *eval.Rows) *eval.Column {
	if f.step == nil || !f.step.hasMerges {
		return r.column(f)
	}
	return r.withoutRepeats(f, groups, rows.Where(r.ctx, r.column(f).Valid()), map[*field]*eval.Column{})
}

// withoutRepeats computes f again, with 0 in place of each repeat of a merged
// operand. The map done holds the steps that it has computed so far.
func (r *run) withoutRepeats(f *field, groups *eval.Groups, rows *eval.Rows, done map[*field]*eval.Column) *eval.Column {
	s := f.step
	if s == nil || !s.isLinear() || done[f] != nil {
		return cmp.Or(done[f], r.column(f))
	}
	whole, parts := r.columnsOf(s.operands), make([]*eval.Column, len(s.operands))
	for i, o := range s.operands {
		if parts[i] = r.withoutRepeats(o, groups, rows, done); s.adds && !slices.Equal(whole[i].Merges(), r.column(f).Merges()) {
			r.noteRepeats(o, rows)
			parts[i] = groups.ZeroRepeats(r.ctx, rows, parts[i])
		}
	}
	if done[f] = r.column(f); !slices.Equal(parts, whole) {
		done[f] = s.compute(r, rows, parts)
	}
	return done[f]
}

// isLinear reports whether a step only adds columns, or scales one by constants.
func (s *step) isLinear() bool {
	columns, isProduct := s.columns(), s.joiner != "" // a quotient is linear only in its dividend
	return s.window == nil && (s.adds || (s.scales && len(columns) == 1 && (isProduct || columns[0] == s.operands[0])))
}
