package source

import (
	"context"
	"crypto/rand"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/mod/semver"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/tabular"
)

// storage is a source's place in its store.
type storage struct {
	*stored.Object
	opts    *Options
	options string // the hash of the read options
	opened  time.Time

	// writer starts the ID of each of this source's updates, and updates counts them.
	writer  string
	updates atomic.Int64

	// proven is set once the source has read its origin itself. needsProof is set
	// for a link with no key: every connection that is given the link finds the
	// same record, whether or not it may read the spreadsheet.
	proven     atomic.Bool
	needsProof bool

	// turn is held during a save, and guards lastHeartbeat.
	turn          chan struct{}
	lastHeartbeat time.Time
}

func newStorage(opts *Options, from *origin.Origin) *storage {
	object, ok := opts.Store.(*stored.Object)
	if !ok {
		object = &stored.Object{Store: opts.Store, Name: opts.storeName(from)}
	}
	return &storage{
		Object: object, opts: opts, options: opts.readingHash(), opened: time.Now(), writer: rand.Text(),
		needsProof: from.Remote && opts.Key == "", turn: make(chan struct{}, 1),
	}
}

// newUpdate returns the ID for the next record that this source writes.
func (k *storage) newUpdate() string { return fmt.Sprint(k.writer, ".", k.updates.Add(1)) }

// wrote reports whether this source wrote a record's tables.
func (k *storage) wrote(r *stored.Record) bool { return strings.HasPrefix(r.Update, k.writer) }

// read returns the record with its tables, which it downloads only if they are
// not those of known.
func (k *storage) read(ctx context.Context, known *stored.Record) (*stored.Record, error) {
	r, err := k.Read(ctx, stored.Dataset, known)
	if err != nil || r.Dataset == nil || known != nil && r.Dataset == known.Dataset {
		return r, err
	}
	r.Dataset = k.opts.relabel(r.Dataset)
	if r.Uploaded && !r.HasUpload() && r.Options != k.options {
		info := r.Dataset.Info()
		info.Warnings = append(slices.Clip(info.Warnings), tabular.Warning{Code: tabular.WarnUnusedOption,
			Message: "The read options have changed, but the store has only this source's tables and not its file. Upload it again to apply them."})
		r.Dataset = r.Dataset.WithInfo(info)
	}
	return r, nil
}

// versionIn returns the version that a record holds.
func versionIn(r *stored.Record) *version {
	v := &version{Header: r.Header, dataset: r.Dataset, cause: restored, base: r}
	if isOutdated(r) { // This release may read the same content better, so it must read it again.
		v.Stamp = ""
	}
	return v
}

// isOutdated reports whether an earlier release read a record's tables.
func isOutdated(r *stored.Record) bool { return semver.Compare(r.Reader, release()) < 0 }

// release returns the version of this module, or v0.0.0 in a build that has none.
var release = sync.OnceValue(func() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(build.Deps, &build.Main) {
			if module.Path == "github.com/rowcall/rowcall" && semver.IsValid(module.Version) {
				return module.Version
			}
		}
	}
	return "v0.0.0"
})

// heartbeatPeriod is how often replicas expect a writer to check its origin.
func heartbeatPeriod(maxAge time.Duration) time.Duration { return max(maxAge, defaultMaxAge) }

// relabel applies the host's present descriptions and aliases to a version that was
// just read from the store, so that rewording one does not need the origin.
func (o *Options) relabel(d *tabular.Dataset) *tabular.Dataset {
	for _, table := range d.Tables() {
		o.label(opaque.Open(table))
	}
	info := d.Info()
	info.Description = o.Description
	return tabular.NewDataset(info, d.Tables()...)
}
