// Replicas shows one writer and several readers that share a store.
//
//	go run .                              # in a bucket in memory
//	go run . 's3://bucket?region=REGION'  # on S3, with the AWS SDK's credentials
//
// They are one process here, but share nothing except the bucket. A fake
// stands in for Google.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"gocloud.dev/blob"
	_ "gocloud.dev/blob/memblob" // for mem://
	_ "gocloud.dev/blob/s3blob"  // for s3://; gcsblob and azureblob plug in the same way

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/blobstore"
	"github.com/rowcall/rowcall/source/sourcetest"
)

func main() {
	url := "mem://"
	if len(os.Args) > 1 {
		url = os.Args[1]
	}
	if err := run(context.Background(), url, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, url string, out io.Writer) error {
	bucket, err := blob.OpenBucket(ctx, url)
	if err != nil {
		return err
	}
	defer func() { _ = bucket.Close() }()
	google := sourcetest.NewSheets()
	defer google.Close()
	sheet, err := source.Resolve(google.Put("stock", stock("10")), google.Connection())
	if err != nil {
		return err
	}

	// The writer alone talks to Google. One that gets no calls of its own
	// calls Refresh on a ticker.
	shared := source.Options{Store: blobstore.New(bucket), Key: "replicas-example"}
	writer, err := source.Open(ctx, sheet, &shared)
	if err != nil {
		return err
	}
	defer func() { _ = writer.Close() }()
	if err := writer.Status().SaveErr; err != nil {
		return err
	}

	// These readers look for a newer version on every call. The default is once a minute.
	eager := shared
	eager.MaxAge, eager.MaxWait = time.Nanosecond, time.Minute
	readers := make([]*source.Source, 2)
	for i := range readers {
		if readers[i], err = source.Open(ctx, source.Stored(), &eager); err != nil {
			return err
		}
		defer func() { _ = readers[i].Close() }()
	}
	if err := show(ctx, out, "a reader", readers...); err != nil {
		return err
	}

	google.Put("stock", stock("25"))
	if err := writer.Refresh(ctx); err != nil {
		return err
	}
	if err := show(ctx, out, "a reader, after an edit", readers...); err != nil {
		return err
	}

	_ = writer.Close()
	google.Fail(sourcetest.Unavailable, sourcetest.Always)
	restarted, err := source.Open(ctx, sheet, &shared)
	if err != nil {
		return err
	}
	return errors.Join(show(ctx, out, "the writer, restarted while Google is down", restarted), restarted.Delete(ctx))
}

func stock(count string) sourcetest.Spreadsheet {
	rows := [][]sourcetest.Cell{sourcetest.Row("SKU", "Count"), sourcetest.Row("A-1", count), sourcetest.Row("A-2", "5")}
	return sourcetest.Spreadsheet{Title: "Stock", Tabs: []sourcetest.Tab{{Name: "Stock", Rows: rows}}}
}

func show(ctx context.Context, out io.Writer, who string, sources ...*source.Source) error {
	for _, s := range sources {
		total, err := query.Run(ctx, s, query.Query{Aggregates: []query.Aggregate{query.Sum("Count")}})
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "%s: %s in stock, from version %d\n", who, total.Rows[0][0], total.Version); err != nil {
			return err
		}
	}
	return nil
}
