package discovery

import (
	"cmp"
	"context"
	"errors"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// reach returns all that the tools can read. It fails if a source that the
// audience may see fails, since the list would then be too short.
func (t *finder) reach(ctx context.Context) ([]*tabular.Dataset, error) {
	sources, failures, err := t.kb.survey(ctx, t.Audience)
	if err := cmp.Or(err, errors.Join(failures...)); err != nil {
		return nil, err
	}
	datasets := make([]*tabular.Dataset, len(sources))
	for i, handle := range t.kb.handles.all(sources, t.Audience) {
		datasets[i] = renamed(sources[i].shape(), handle)
	}
	return datasets, nil
}

// shape returns a dataset with the source's tables and columns. If the source is
// known by its summary, the dataset has only their names.
func (s available) shape() *tabular.Dataset {
	if s.stored == nil {
		return s.dataset
	}
	tables := make([]*tabular.Table, len(s.stored.tables))
	for i, outline := range s.stored.tables {
		t := &columnar.Table{Name: outline.Name, Scoped: outline.Scoped, Headed: []int{}} // prepared, so that it is not stacked again
		for _, name := range outline.Columns {
			t.Columns = append(t.Columns, columnar.NewColumn(columnar.Spec{Name: name}, &columnar.Cells{}))
		}
		tables[i] = opaque.Seal[tabular.Table](t)
	}
	return tabular.NewDataset(tabular.Info{Name: s.name, Approved: s.approved}, tables...)
}
