// Parquet reads a Parquet file as a table, and queries its first rows.
//
//	go run ./examples/parquet orders.parquet
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: parquet FILE")
	}
	ctx := context.Background()
	orders, err := readParquet(ctx, "Orders", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	result, err := query.Run(ctx, orders, query.Query{Limit: 5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Total, "rows, which start with", result.Rows)
}

func readParquet(ctx context.Context, name, path string) (*tabular.Dataset, error) {
	parquetFile, err := file.OpenParquetFile(path, false)
	if err != nil {
		return nil, err
	}
	defer func() { _ = parquetFile.Close() }()

	oneBatch := pqarrow.ArrowReadProperties{BatchSize: parquetFile.NumRows()}
	reader, err := pqarrow.NewFileReader(parquetFile, oneBatch, memory.DefaultAllocator)
	if err != nil {
		return nil, err
	}
	batches, err := reader.GetRecordReader(ctx, nil, nil)
	if err != nil {
		return nil, err
	}
	defer batches.Release()
	batch, err := batches.Read()
	if err != nil {
		return nil, err
	}
	table, err := tabular.FromArrow(name, batch)
	if err != nil {
		return nil, err
	}
	return tabular.NewDataset(tabular.Info{Name: name}, table), nil
}
