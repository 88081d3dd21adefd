package blobstore_test

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gocloud.dev/blob"
	"gocloud.dev/blob/memblob"
	_ "gocloud.dev/blob/s3blob"

	"github.com/rowcall/rowcall/internal/testkit/replicatest"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/blobstore"
	"github.com/rowcall/rowcall/source/catalog"
)

var bucketURL = flag.String("bucket", "", "the URL, with a query, of a bucket to test in place of one in memory")

func TestMain(m *testing.M) {
	replicatest.Serve(func(url string) (source.Store, error) {
		bucket, err := blob.OpenBucket(context.Background(), url)
		return blobstore.New(bucket), err
	})
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func emptyURL() string { return *bucketURL + "&prefix=" + rand.Text() + "/" }

func newBucket(t *testing.T) *blob.Bucket {
	bucket := memblob.OpenBucket(nil)
	if *bucketURL != "" {
		bucket = must(blob.OpenBucket(t.Context(), emptyURL()))
	}
	t.Cleanup(func() { _ = bucket.Close() })
	return bucket
}

func get(ctx context.Context, store source.Store, name string) (string, error) {
	body, err := store.Get(ctx, name)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(body)
	return string(data), errors.Join(err, body.Close())
}

func TestReplicasWhileBeingKilled(t *testing.T) {
	if *bucketURL == "" {
		t.Skip("processes cannot share a bucket in memory; set -bucket")
	}
	replicatest.Run(t, emptyURL(), 1000, 1)
}

func TestConditions(t *testing.T) {
	ctx, store := t.Context(), blobstore.New(newBucket(t))
	succeed(t, store.Put(ctx, "a.b", []byte("another name")))
	for i, step := range []struct {
		data   string
		prefix []byte
		want   error
	}{
		{"one", []byte{}, source.ErrConflict}, {"one", nil, nil}, {"two", nil, source.ErrConflict}, {"two", []byte("ones"), source.ErrConflict},
		{"", []byte("on"), nil}, {"three", nil, source.ErrConflict}, {"three", []byte{}, nil},
	} {
		before, tag := must(store.List(ctx, "a")), ""
		if err := store.PutIf(ctx, "a", []byte(step.data), step.prefix); !errors.Is(err, step.want) {
			t.Fatalf("step %d gave %v", i, err)
		}
		if tag = must(store.List(ctx, "a"))["a"]; (tag != before["a"]) != (step.want == nil) {
			t.Errorf("step %d took the tag from %q to %q", i, before["a"], tag)
		}
		if step.want == nil && must(get(ctx, store, "a")) != step.data {
			t.Errorf("step %d was not written", i)
		}
	}
	if succeed(t, store.Put(ctx, "a", []byte("four"))); must(get(ctx, store, "a")) != "four" {
		t.Error("an unconditional write was lost")
	}
	succeed(t, store.Delete(ctx, "a"))
	if _, err := get(ctx, store, "a"); !errors.Is(err, fs.ErrNotExist) || len(must(store.List(ctx, ""))) != 1 {
		t.Errorf("after Delete: %v", err)
	}
}

func TestNoIncrementIsLost(t *testing.T) {
	const writers, each = 4, 25
	ctx, bucket := t.Context(), newBucket(t)
	store := blobstore.New(bucket)
	succeed(t, store.PutIf(ctx, "n", []byte("0;"), nil))
	var (
		group        sync.WaitGroup
		acknowledged sync.Map
	)
	for range writers {
		group.Go(func() {
			for done := 0; done < each; {
				old := must(get(ctx, store, "n"))
				n := must(strconv.Atoi(strings.TrimSuffix(old, ";"))) + 1
				if store.PutIf(ctx, "n", fmt.Appendf(nil, "%d;", n), []byte(old)) != nil {
					continue
				}
				if _, twice := acknowledged.LoadOrStore(n, true); twice {
					t.Errorf("two writers were told that they wrote %d", n)
				}
				done++
			}
		})
	}
	group.Wait()
	objects, _, err := bucket.ListPage(ctx, blob.FirstPageToken, 1000, nil)
	succeed(t, err)
	for _, object := range objects[:len(objects)-1] {
		if object.Size > 0 {
			t.Fatalf("%s, one of %d objects, has %d bytes", object.Key, len(objects), object.Size)
		}
	}
}

// However fast other writers are, a number stays taken for a minute.
func TestRevisionsAreRemovedOnceTheyAreOld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, bucket := t.Context(), memblob.OpenBucket(nil)
		defer func() { _ = bucket.Close() }()
		store := blobstore.New(bucket)
		succeed(t, store.PutIf(ctx, "n", []byte("data"), nil))
		objectsAfter := func(writes int) int {
			for range writes {
				succeed(t, store.Put(ctx, "n", []byte("data")))
			}
			objects, _, err := bucket.ListPage(ctx, blob.FirstPageToken, 1000, nil)
			succeed(t, err)
			return len(objects)
		}
		if got := objectsAfter(29); got != 30 {
			t.Errorf("30 quick writes left %d objects", got)
		}
		<-time.After(2 * time.Minute)
		if got := objectsAfter(1); got != 8 {
			t.Errorf("a later write left %d objects", got)
		}
	})
}

// TestLayoutNeverChanges pins the keys, which are the stored format.
func TestLayoutNeverChanges(t *testing.T) {
	ctx, bucket := t.Context(), newBucket(t)
	for key, data := range map[string]string{"a": "old", "a-00000000000000000009": "", "a-00000000000000000010": "new"} {
		succeed(t, bucket.WriteAll(ctx, key, []byte(data), nil))
	}
	succeed(t, blobstore.New(bucket).PutIf(ctx, "a", []byte("newer"), []byte("new")))
	if got := string(must(bucket.ReadAll(ctx, "a-00000000000000000011"))); got != "newer" || must(bucket.Exists(ctx, "a")) {
		t.Errorf("revision 11 is %q, or revision 0 is still there", got)
	}
}

func TestBucketOfTheFirstRelease(t *testing.T) {
	ctx, bucket := t.Context(), newBucket(t)
	for _, path := range must(filepath.Glob("../../testdata/snapshots/format1/*.snapshot")) {
		succeed(t, bucket.WriteAll(ctx, filepath.Base(path), must(os.ReadFile(path)), nil))
	}
	store := blobstore.New(bucket)
	c := must(catalog.Open(store, nil))
	defer func() { _ = c.Close() }()
	succeed(t, c.Tenant("acme").ImportAll(ctx, store))
	if list := must(c.Tenant("acme").List(ctx)); len(list) != 1 || list[0].Name != "Everything" {
		t.Errorf("the list is %+v", list)
	}
}
