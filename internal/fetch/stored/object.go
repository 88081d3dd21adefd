package stored

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"time"
)

// Suffix ends the name of every record in a store.
const Suffix = ".snapshot"

// Object is the place of one source's record in a store.
//
// It is a [Store] itself, so that the catalog can hand it to a source as
// Options.Store, and so choose the name and take part in each write.
type Object struct {
	Store
	// Name is the record's name without [Suffix].
	Name string
	// Complete, if not nil, may add to each record that a source is about to
	// write, or refuse it.
	Complete func(ctx context.Context, current, next *Record) error
	// Written, if not nil, is called after each write that may have landed.
	Written func(ctx context.Context)
}

// Read returns the header and some parts of the record. If known, an earlier
// result that may be nil, has the same tables, they are not read again.
func (o *Object) Read(ctx context.Context, parts Parts, known *Record) (*Record, error) {
	r, err := Get(ctx, o.Store, o.Name+Suffix, func(ctx context.Context, body io.Reader) (*Record, error) {
		return decode(ctx, body, parts, known)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return &Record{}, nil
	}
	return r, err
}

// Write replaces current, a result of [Object.Read], with next. If the store no
// longer holds current, the error wraps [ErrConflict]. After any other error,
// next may or may not have been written.
func (o *Object) Write(ctx context.Context, current, next *Record) error {
	data, err := next.encode(ctx)
	if err != nil {
		return err
	}
	err = Do(ctx, func(ctx context.Context) error { return o.putIf(ctx, data, current.tag) })
	if o.Written != nil && !errors.Is(err, ErrConflict) {
		o.Written(ctx)
	}
	if err != nil {
		return err
	}
	next.tag, next.Damage = bytes.Clone(data[:preambleSize]), nil
	return nil
}

func (o *Object) putIf(ctx context.Context, data, tag []byte) error {
	name := o.Name + Suffix
	if store, ok := o.Store.(conditional); ok {
		return store.PutIf(ctx, name, data, tag)
	}
	unlock, err := Lock(ctx, o.Store, name)
	if err != nil {
		return err
	}
	defer unlock()
	now, err := Get(ctx, o.Store, name, func(_ context.Context, body io.Reader) ([]byte, error) { return readTag(body) })
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case !bytes.Equal(now, tag) || (now == nil) != (tag == nil):
		return ErrConflict
	}
	return o.Put(ctx, name, data)
}

// Erase replaces the record with one that only marks its deletion, which stops
// other writers from bringing the source back. It leaves alone a record for
// which applies returns false.
func (o *Object) Erase(ctx context.Context, applies func(*Record) bool) error {
	return o.mark(ctx, applies, func(current *Header) Header {
		return Header{Generation: current.Generation + 1, Deleted: time.Now(), Version: current.Version}
	})
}

// Withdraw is like [Object.Erase], but keeps the catalog's part, and lets any
// writer save the next version.
func (o *Object) Withdraw(ctx context.Context, applies func(*Record) bool) error {
	return o.mark(ctx, applies, func(current *Header) Header {
		return Header{Generation: current.Generation, Version: current.Version, Withdrawn: true, Catalog: current.Catalog}
	})
}

// mark replaces the record with one that has only a header.
func (o *Object) mark(ctx context.Context, applies func(*Record) bool, header func(current *Header) Header) error {
	for {
		current, err := o.Read(ctx, HeaderOnly, nil)
		if err != nil || !applies(current) {
			return err
		}
		switch err := o.Write(ctx, current, &Record{Header: header(&current.Header)}); {
		case errors.Is(err, ErrConflict):
		case err != nil || current.MaxAge == 0:
			return err
		default:
			return Do(ctx, func(ctx context.Context) error { return o.Delete(ctx, o.heartbeatName()) })
		}
	}
}
