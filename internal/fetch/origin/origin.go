// Package origin is the interface between package source and the places that
// spreadsheets come from.
package origin

import (
	"context"
	"io"
	"time"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// Origin is one file or remote spreadsheet. A source.Origin carries it.
type Origin struct {
	// Name is a file's name, with no folder.
	Name string
	// Place is how an error names the origin to the host, such as its path. It
	// holds no secret, so it is never a sharing link.
	Place string
	// Address tells this origin from every other, across restarts. It may hold
	// a secret, so only its hash is shown or stored. It is empty for content
	// that has no lasting place, such as an upload.
	Address string
	// Remote marks an origin that others edit and that is slow to read.
	Remote bool
	// Fixed marks an origin whose content never changes, such as an upload.
	Fixed bool
	// Stored marks the origin whose content is whatever the source's store holds.
	Stored bool
	// Tab and TabID are the tab that the origin's link pins.
	Tab, TabID string

	// Fetch gets the present content. A source drops it once it has read
	// content that cannot change.
	Fetch func(ctx context.Context, meter *grid.Meter) (*Content, error)
	// FetchIfChanged, if not nil, is Fetch for a caller that has the content with
	// a given stamp. It returns [ErrUnchanged] if that is still the content.
	FetchIfChanged func(ctx context.Context, stamp string) (*Content, error)
	// Stamp, if not nil, cheaply gets the [Content.Stamp] that Fetch would give.
	Stamp func(ctx context.Context) (string, error)
	// Settle, if not nil, waits until the origin seems not to be in the middle
	// of a save.
	Settle func(ctx context.Context) error
}

// Content is what an origin holds at one time: a file's bytes, or cells.
type Content struct {
	// Name is the file's name or the spreadsheet's title.
	Name string
	// Body is the file, which the receiver releases with [Content.Close]. Size is
	// its length, or -1 where that is not known for certain.
	Body io.ReadCloser
	Size int64
	// Workbook is set in place of Body by a service that gives cells, and
	// Format then names that service.
	Workbook *grid.Workbook
	Format   string
	// Stamp, unless it is empty, is equal only for equal content.
	Stamp string
	// Modified is when a local file was last written, if that is known.
	Modified time.Time
	// NoBorrowing, which the receiver may set, makes [Content.Borrow] return a copy.
	NoBorrowing bool

	copied, borrowed []byte // the body, from ReadAll or from Borrow
}
