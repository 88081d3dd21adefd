package blobstore_test

import (
	"context"
	"fmt"

	"gocloud.dev/blob"
	_ "gocloud.dev/blob/memblob" // for mem://; s3blob, gcsblob and azureblob plug in the same way

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/blobstore"
	"github.com/rowcall/rowcall/source/catalog"
)

func Example() {
	ctx := context.Background()
	bucket, err := blob.OpenBucket(ctx, "mem://") // or "s3://BUCKET?region=REGION"
	if err != nil {
		panic(err)
	}
	defer func() { _ = bucket.Close() }()
	sources, err := catalog.Open(blobstore.New(bucket), nil)
	if err != nil {
		panic(err)
	}
	defer func() { _ = sources.Close() }()

	prices := sources.Tenant("acme").Entry("prices")
	if err := prices.Add(ctx, source.Bytes("prices.csv", []byte("SKU,Price\nA-1,5\n")), nil); err != nil {
		panic(err)
	}
	detail, err := prices.Detail(ctx)
	if err != nil {
		panic(err)
	}
	fmt.Println(detail.State, detail.Version)
	// Output: ready 1
}
