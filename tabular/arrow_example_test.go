package tabular_test

import (
	"fmt"
	"log"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/rowcall/rowcall/tabular"
)

// A host's own Arrow record becomes a dataset, which any tool takes.
func ExampleFromArrow() {
	b := array.NewRecordBuilder(memory.DefaultAllocator, arrow.NewSchema([]arrow.Field{
		{Name: "SKU", Type: arrow.BinaryTypes.String},
		{Name: "Price", Type: arrow.PrimitiveTypes.Float64},
	}, nil))
	b.Field(0).(*array.StringBuilder).AppendValues([]string{"A-1", "A-2"}, nil)
	b.Field(1).(*array.Float64Builder).AppendValues([]float64{3.5, 12.25}, nil)

	prices, err := tabular.FromArrow("Prices", b.NewRecordBatch())
	if err != nil {
		log.Fatal(err)
	}
	catalog := tabular.NewDataset(tabular.Info{Name: "Catalog"}, prices)

	fmt.Println(catalog.Table("Prices").Row(1))
	fmt.Println(prices.Arrow().Column(1).DataType())
	// Output:
	// [A-2 12.25]
	// decimal32(9, 2)
}
