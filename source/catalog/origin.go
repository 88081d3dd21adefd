package catalog

import (
	"context"
	"errors"
	"fmt"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/source"
)

// upload is a file in memory, which can be read as often as an update needs.
type upload struct {
	name string
	data []byte
}

func (u *upload) origin() *source.Origin { return source.Bytes(u.name, u.data) }

var errNotAFile = errors.New("catalog: an upload must be a file, such as source.Bytes; give any other origin a link, and use AddLink")

// receive reads a file into memory, within the input limit of an entry.
func (e *Entry) receive(ctx context.Context, file *source.Origin, m *metadata) (*upload, error) {
	from := opaque.Open(file)
	if from == nil || from.Remote || from.Stored {
		return nil, errNotAFile
	}
	opts, err := e.sourceOptions(ctx, m)
	if err != nil {
		return nil, err
	}
	limits := grid.DefaultLimits()
	if opts.Limits.InputBytes > 0 {
		limits.InputBytes = opts.Limits.InputBytes
	}
	received, err := parallel.Call(ctx, func() (*upload, error) {
		content, err := from.Fetch(ctx, &grid.Meter{Limits: limits})
		if err != nil {
			return nil, err
		}
		if content.Body == nil {
			return nil, errNotAFile
		}
		data, err := content.ReadAll(ctx, limits)
		return &upload{content.Name, data}, err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from.Place, err)
	}
	return received, nil
}

// resolve returns the origin of a link, by way of the tenant's connections.
func (e *Entry) resolve(ctx context.Context, link string) (*source.Origin, error) {
	return parallel.Call(ctx, func() (_ *source.Origin, err error) {
		var connections []source.Connection
		if connect := e.tenant.catalog.opts.Connections; connect != nil {
			if connections, err = connect(ctx, e.tenant.name); err != nil {
				return nil, fmt.Errorf("catalog: getting the tenant's connections: %w", err)
			}
		}
		return source.Resolve(link, connections...)
	})
}

// sourceOptions returns the options for a source of the entry, without a store.
func (e *Entry) sourceOptions(ctx context.Context, m *metadata) (*source.Options, error) {
	opts := m.Settings.Options
	if prepare := e.tenant.catalog.opts.Prepare; prepare != nil {
		if err := parallel.Run(ctx, func() error { prepare(e.tenant.name, e.key, &opts); return nil }); err != nil {
			return nil, err
		}
	}
	opts.Key = e.name
	return &opts, nil
}
