package recipe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// ErrMismatch is wrapped by the error for a recipe that does not fit what its
// inputs hold, as when a column is gone or a key is repeated.
var ErrMismatch = errors.New("the recipe does not fit its inputs")

// formatName is the Format in the Info of a recipe's dataset.
const formatName = "recipe"

// Options configures a [Prepared]. Nil and the zero value are the defaults.
type Options struct {
	// OnMismatch, if set, is called with the reason each time that new versions of
	// the inputs do not fit the recipe. It must be safe for concurrent use.
	OnMismatch func(error)
	// Now gives the time and zone for relative dates, such as "today" in a
	// filter. The default is [time.Now].
	Now func() time.Time
}

// Prepared is a [tabular.Provider] of the one table that a recipe makes. It makes
// the table again on the first call after an input has changed. It runs no
// goroutine between calls, needs no closing, and is safe for concurrent use.
//
// It asks its inputs as the caller, so an input's view holds for each caller.
// It is approved only while all its inputs are, and it fails if any of them does.
type Prepared struct {
	recipe Recipe
	inputs map[string]tabular.Provider
	opts   Options
	id     string
	// dated is set if a step may use a relative date, so that the table holds for one day.
	dated bool

	// shared is the last outcome if no input has a row scope. Otherwise preview is
	// the last for a preview, and personal the last for a caller.
	shared, preview, personal atomic.Pointer[outcome]
	making                    chan struct{} // held while the shared outcome is made
	mismatch                  atomic.Pointer[error]
}

// An outcome is the result of applying the recipe to one version of each input.
type outcome struct {
	inputs versions
	day    string
	// made is the table of these inputs or, if mismatch is set, the last good one. It may be nil.
	made     *draft
	version  int
	mismatch error
	dataset  *tabular.Dataset
}

// New returns the provider of a recipe's table. Inputs must hold a provider for
// each name in [Recipe.Inputs]; they need not be ready yet. New copies the
// recipe, and checks only what does not depend on the data.
func New(r Recipe, inputs map[string]tabular.Provider, opts *Options) (*Prepared, error) {
	p := &Prepared{inputs: map[string]tabular.Provider{}, opts: *cmp.Or(opts, &Options{}), making: make(chan struct{}, 1)}
	if err := r.check(); err != nil {
		return nil, fmt.Errorf("recipe: %w", err)
	}
	stored, err := r.MarshalJSON()
	if err == nil {
		err = p.recipe.UnmarshalJSON(stored)
	}
	if err != nil {
		return nil, err
	}
	for _, name := range r.Inputs() {
		if p.inputs[name] = inputs[name]; inputs[name] == nil {
			return nil, fmt.Errorf("recipe: there is no provider for the input %q", name)
		}
	}
	if p.opts.Now == nil {
		p.opts.Now = time.Now
	}
	p.id = shortHash(stored)
	p.dated = slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Filter != nil || s.Derive != nil })
	return p, nil
}

// Dataset returns the table for the inputs' current versions.
//
// If the recipe no longer fits them, it returns the last good table, marked
// stale, and [Prepared.Err] says why. If there is no such table, the error wraps
// [ErrMismatch] and [tabular.ErrNotReady]. The last good table is dropped
// when an input changes in any way but to another version of the same source. It
// could otherwise show the rows of a deleted source, or what a view now hides.
func (p *Prepared) Dataset(ctx context.Context) (_ *tabular.Dataset, err error) {
	defer parallel.Recover(&err)
	if p == nil || p.making == nil {
		return nil, tabular.ErrNotReady
	}
	inputs, err := p.read(ctx)
	if errors.Is(err, tabular.ErrNotReady) { // The input may have been deleted, so let go of its rows.
		p.shared.Store(nil)
		p.personal.Store(nil)
	}
	if err != nil {
		return nil, err
	}
	next, now := &outcome{inputs: inputs}, p.opts.Now()
	if p.dated {
		next.day = now.Format(time.DateOnly)
	}
	slot := &p.shared
	if inputs.areScoped() {
		if slot = &p.personal; tabular.IsPreview(ctx) {
			slot = &p.preview
		}
	}
	o := slot.Load()
	if !o.isFor(next) {
		if o, err = p.update(query.WithClock(ctx, func() time.Time { return now }), slot, next); err != nil {
			return nil, err
		}
	}
	if o.dataset == nil {
		return nil, fmt.Errorf("%w: %w", tabular.ErrNotReady, o.mismatch)
	}
	return o.dataset, nil
}

// Err returns why the recipe did not fit its inputs when it was last applied, or
// nil if it did. The error wraps [ErrMismatch]. It may quote a cell, so it is for the host.
func (p *Prepared) Err() error {
	if err := p.mismatch.Load(); err != nil {
		return *err
	}
	return nil
}

// read asks each input for its current version.
func (p *Prepared) read(ctx context.Context) (versions, error) {
	inputs := make(versions, len(p.inputs))
	for _, name := range p.recipe.Inputs() {
		dataset, err := toolkit.Dataset(ctx, p.inputs[name], tool.Internal)
		if err != nil {
			return nil, fmt.Errorf("recipe %q: input %q: %w", p.recipe.Name, name, err)
		}
		inputs[name] = dataset
	}
	return inputs, nil
}

// isFor reports whether o, which may be nil, was made from the same inputs as other, on the same day.
func (o *outcome) isFor(other *outcome) bool {
	return o != nil && o.day == other.day && maps.Equal(o.inputs, other.inputs)
}

// hasTablesOf is like isFor, but compares only the inputs' names and tables, and
// not such things as their approval.
func (o *outcome) hasTablesOf(other *outcome) bool {
	return o != nil && o.day == other.day && maps.EqualFunc(o.inputs, other.inputs, haveSameTables)
}

// update completes the next outcome, and puts it in the slot.
func (p *Prepared) update(ctx context.Context, slot *atomic.Pointer[outcome], next *outcome) (*outcome, error) {
	if slot == &p.shared {
		select {
		case p.making <- struct{}{}:
			defer func() { <-p.making }()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	last := slot.Load()
	switch {
	case last.isFor(next):
		return last, nil
	case last.hasTablesOf(next):
		next.made, next.mismatch = last.made, last.mismatch
	default:
		next.made, next.mismatch = p.recipe.apply(ctx, next.inputs)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.report(ctx, next.mismatch, slot == &p.preview)
	}
	next.version = next.inputs.version()
	if next.mismatch != nil {
		next.made = nil
		if last != nil && slot == &p.shared && maps.EqualFunc(last.inputs, next.inputs, isContinuedBy) {
			next.made, next.version = last.made, last.version
		}
	}
	if next.made != nil {
		next.dataset = tabular.NewDataset(p.info(next), next.made.sealed)
	}
	slot.Store(next)
	return next, nil
}

// report tells the host how applying the recipe went.
// A preview of a scoped table has no rows, so its success clears no earlier error.
func (p *Prepared) report(ctx context.Context, mismatch error, withoutRows bool) {
	if mismatch != nil || !withoutRows {
		p.mismatch.Store(&mismatch)
	}
	if mismatch != nil && p.opts.OnMismatch != nil {
		if err := parallel.Notify(ctx, func() { p.opts.OnMismatch(mismatch) }); err != nil {
			p.mismatch.Store(new(errors.Join(mismatch, err)))
		}
	}
}

func (p *Prepared) info(o *outcome) tabular.Info {
	info := tabular.Info{
		Name: p.recipe.Name, ID: p.id, Generation: o.inputs.generation(), Format: formatName,
		Version: o.version, Stale: o.mismatch != nil, Approved: true, Warnings: o.made.warnings,
	}
	for _, dataset := range o.inputs {
		info.Approved, info.Stale = info.Approved && dataset.Info().Approved, info.Stale || dataset.Info().Stale
	}
	return info
}
