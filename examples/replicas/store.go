package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"gocloud.dev/blob"
	"gocloud.dev/blob/fileblob"
	_ "gocloud.dev/blob/s3blob" // for s3:// URLs; gcsblob and azureblob plug in the same way
	"gocloud.dev/gcerrors"
)

// bucketStore is a source.Store on a bucket, where each write is atomic.
type bucketStore struct{ bucket *blob.Bucket }

// openBucket opens a bucket's URL, or a folder's path.
func openBucket(ctx context.Context, where string) (*blob.Bucket, error) {
	if strings.Contains(where, "://") {
		return blob.OpenBucket(ctx, where)
	}
	// A draft must be beside its file for the rename to be atomic, and a
	// second file of metadata would not be.
	return fileblob.OpenBucket(where, &fileblob.Options{CreateDir: true, DirFileMode: 0o700, NoTempDir: true, Metadata: fileblob.MetadataDontWrite})
}

func (s bucketStore) Get(ctx context.Context, name string) (io.ReadCloser, error) {
	r, err := s.bucket.NewReader(ctx, name, nil)
	if gcerrors.Code(err) == gcerrors.NotFound {
		return nil, errors.Join(fs.ErrNotExist, err)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (s bucketStore) Put(ctx context.Context, name string, data []byte) error {
	return s.bucket.WriteAll(ctx, name, data, &blob.WriterOptions{ContentType: "application/octet-stream"})
}

func (s bucketStore) Delete(ctx context.Context, name string) error {
	if err := s.bucket.Delete(ctx, name); gcerrors.Code(err) != gcerrors.NotFound {
		return err
	}
	return nil
}
