// Package blobstore keeps sources in object storage, such as S3, Google Cloud
// Storage or Azure Blob Storage, through [gocloud.dev/blob]. Any number of
// replicas can write to it. It is a module of its own, so that only its users
// link a cloud's SDK.
//
// The one conditional write that all of those services offer through that
// package is "create if absent". So each conditional write to a name creates its
// next numbered revision, which only one writer can do, and then empties the
// earlier ones. The service must list an object as soon as it is written, as
// those three do. For a folder, use [source.Dir]: fileblob's condition does not
// hold between processes.
package blobstore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"gocloud.dev/blob"
	"gocloud.dev/gcerrors"

	"github.com/rowcall/rowcall/source"
)

// Store is a [source.ConditionalStore] and a [source.ListingStore] in a bucket.
// It is safe for concurrent use.
type Store struct{ bucket *blob.Bucket }

var (
	_ source.ConditionalStore = (*Store)(nil)
	_ source.ListingStore     = (*Store)(nil)
)

// New returns the store in a bucket, which the caller closes. To use a part of a
// bucket, pass a [blob.PrefixedBucket].
func New(bucket *blob.Bucket) *Store { return &Store{bucket} }

// Get implements [source.Store].
func (s *Store) Get(ctx context.Context, name string) (io.ReadCloser, error) {
	body, _, err := s.open(ctx, name, -1)
	return body, err
}

// open returns the first bytes of a name's data, or all of them if length is -1,
// along with its revisions.
func (s *Store) open(ctx context.Context, name string, length int64) (io.ReadCloser, revisions, error) {
	var missing revision
	for {
		all, err := s.revisions(ctx, name)
		switch {
		case err != nil:
			return nil, nil, err
		case len(all) == 0:
			return nil, nil, fmt.Errorf("blobstore: %s: %w", name, fs.ErrNotExist)
		case all.last().size == 0: // The data itself is empty, since the last revision is never retired.
			return io.NopCloser(bytes.NewReader(nil)), all, nil
		}
		body, err := s.bucket.NewRangeReader(ctx, all.last().key, 0, length, nil)
		if err == nil && body.Size() > 0 {
			return body, all, nil
		}
		if err == nil {
			err = errors.Join(fmt.Errorf("blobstore: %s is empty although it is listed with data", all.last().key), body.Close())
		}
		// A writer may have retired the revision since it was listed. If it is
		// listed last again, that was not the cause.
		if all.last() == missing {
			return nil, nil, err
		}
		missing = all.last()
	}
}

// Put implements [source.Store].
func (s *Store) Put(ctx context.Context, name string, data []byte) error {
	for {
		started := time.Now()
		all, err := s.revisions(ctx, name)
		if err != nil {
			return err
		}
		if all.last().number == 0 { // No write to the name has been conditional.
			return s.write(ctx, name, data, false)
		}
		if err := s.append(ctx, name, all.last().number+1, data, started); !errors.Is(err, source.ErrConflict) {
			return err
		}
	}
}

// PutIf implements [source.ConditionalStore].
func (s *Store) PutIf(ctx context.Context, name string, data, prefix []byte) error {
	started := time.Now()
	body, all, err := s.open(ctx, name, int64(max(len(prefix), 1)))
	if errors.Is(err, fs.ErrNotExist) {
		if prefix != nil {
			return source.ErrConflict
		}
		return s.append(ctx, name, 1, data, started)
	}
	if err != nil {
		return err
	}
	start, err := io.ReadAll(body)
	switch err = errors.Join(err, body.Close()); {
	case err != nil:
		return err
	case prefix == nil || !bytes.HasPrefix(start, prefix):
		return source.ErrConflict
	}
	return s.append(ctx, name, all.last().number+1, data, started)
}

// append creates a revision, and retires those before it. started is when the
// caller began to look for the next number.
func (s *Store) append(ctx context.Context, name string, number uint64, data []byte, started time.Time) error {
	if err := s.write(ctx, revisionKey(name, number), data, true); err != nil {
		return err
	}
	slow := time.Since(started) > keptFor/2 // The other half is a margin for the service's clock.
	all, err := s.revisions(ctx, name)
	if err != nil {
		return err
	}
	// A number is free again once its object is removed. A writer that was slow
	// enough for that cannot tell whether it was the first to take it.
	if slow && all.last().number >= number+keptRevisions {
		err = fmt.Errorf("blobstore: other writers of %s were so much faster that this write may not have counted", name)
	}
	return errors.Join(err, s.retire(ctx, all))
}

// retire removes the data of every revision but the last. The most recent ones
// stay as empty objects, so that a slow writer cannot take their numbers.
func (s *Store) retire(ctx context.Context, all revisions) error {
	for _, r := range all[:max(len(all)-1, 0)] {
		var err error
		if last := all.last(); r.number == 0 || r.number+keptRevisions <= last.number && last.written.Sub(r.written) > keptFor {
			err = s.remove(ctx, r.key)
		} else if r.size > 0 {
			err = s.write(ctx, r.key, nil, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Delete implements [source.Store]. It must not overlap a conditional write to
// the same name, and rowcall never makes it do so.
func (s *Store) Delete(ctx context.Context, name string) error {
	all, err := s.revisions(ctx, name)
	for _, r := range all {
		if err := s.remove(ctx, r.key); err != nil {
			return err
		}
	}
	return err
}

// List implements [source.ListingStore].
func (s *Store) List(ctx context.Context, prefix string) (map[string]string, error) {
	byName, err := s.list(ctx, prefix)
	tags := make(map[string]string, len(byName))
	for name, all := range byName {
		tags[name] = all.last().tag
	}
	return tags, err
}

func (s *Store) write(ctx context.Context, key string, data []byte, ifAbsent bool) error {
	err := s.bucket.WriteAll(ctx, key, data, &blob.WriterOptions{ContentType: "application/octet-stream", IfNotExist: ifAbsent})
	if err == nil || !ifAbsent {
		return err
	}
	// Services report a lost race in several ways, so check whether another writer created the object.
	if gcerrors.Code(err) == gcerrors.FailedPrecondition {
		return source.ErrConflict
	}
	if taken, _ := s.bucket.Exists(ctx, key); taken {
		return fmt.Errorf("%w: %w", source.ErrConflict, err)
	}
	return err
}

func (s *Store) remove(ctx context.Context, key string) error {
	if err := s.bucket.Delete(ctx, key); gcerrors.Code(err) != gcerrors.NotFound {
		return err
	}
	return nil
}
