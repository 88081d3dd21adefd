package discovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// An available source is a member that a call may use, in the state that the call found it in.
type available struct {
	*member
	// One of these is set: the dataset of a source from [KnowledgeBase.Add], or
	// the indexed summary of one from [KnowledgeBase.Put].
	dataset *tabular.Dataset
	stored  *version
	// These are from the dataset or the version.
	name     string
	approved bool
}

func (s available) id() string {
	if s.stored != nil {
		return s.stored.id
	}
	return s.dataset.Info().ID
}

// survey asks every source what it has now. It returns the sources that the
// audience may see, and the errors of those that failed and may be visible to it.
func (kb *KnowledgeBase) survey(ctx context.Context, audience tool.Audience) (sources []available, failures []error, err error) {
	kb.mu.RLock()
	members := kb.members
	kb.mu.RUnlock()

	sources, errs := askAll(tabular.WithPreview(ctx), len(members), func(preview context.Context, i int, s *available) (err error) {
		switch v := members[i].indexed.Load(); {
		case !kb.includes(members[i]):
		case v != nil && v.admit != nil:
			err = s.admit(ctx, members[i], v, audience)
		default:
			err = s.preview(preview, members[i], audience)
		}
		if err != nil && errors.Is(err, toolkit.ErrWithheld) {
			return nil
		}
		return err
	})
	for _, i := range slices.Sorted(maps.Keys(errs)) {
		failures = append(failures, members[i].named(i, errs[i]))
	}
	return slices.DeleteFunc(sources, func(s available) bool { return s.member == nil }), failures, ctx.Err()
}

// preview fills in s from the dataset that a member has now. After an error, s is unchanged.
func (s *available) preview(ctx context.Context, m *member, audience tool.Audience) error {
	dataset, err := toolkit.Dataset(ctx, m.provider, audience)
	if err != nil {
		return err
	}
	info := dataset.Info()
	s.member, s.dataset, s.name, s.approved = m, dataset, cmp.Or(info.Name, untitled), info.Approved
	return nil
}

// admit fills in s from a member's indexed summary. After an error, s is unchanged.
func (s *available) admit(ctx context.Context, m *member, v *version, audience tool.Audience) error {
	approved, err := v.admit(ctx)
	if audience != tool.Internal && !approved {
		return toolkit.ErrWithheld
	}
	if err == nil {
		s.member, s.stored, s.name, s.approved = m, v, cmp.Or(v.name, untitled), approved
	}
	return err
}

// untitled is what a model calls a source that has no name.
const untitled = "untitled"

// named adds to a member's error the name that it last had, or else its place among the members.
func (m *member) named(place int, err error) error {
	if v := m.indexed.Load(); v != nil && v.name != "" {
		return fmt.Errorf("source %q: %w", v.name, err)
	}
	return fmt.Errorf("source %d, in the order added: %w", place+1, err)
}
