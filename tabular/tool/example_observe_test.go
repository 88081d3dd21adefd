package tool_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"github.com/rowcall/rowcall/tabular/tool"
)

func ExampleSet_Observe_slog() {
	ctx := context.Background()
	withoutTime := func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}
	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: withoutTime}))

	tools := stockTools(ctx).Observe(func(ctx context.Context, call tool.Event) {
		logger.InfoContext(ctx, call.Tool, "source", call.Source, "ran", call.Ran, "rows", call.Rows, "code", call.Code)
	})
	_, _ = tools.Call(ctx, "stock_query", []byte(`{"aggregates": [{"fn": "sum", "column": "Qty"}]}`))
	_, _ = tools.Call(ctx, "stock_query", []byte(`{"select": ["Itme"]}`))
	// Output:
	// level=INFO msg=stock_query source=stock.csv ran="sum of Qty" rows=1 code=""
	// level=INFO msg=stock_query source=stock.csv ran="" rows=0 code=unknown_column
}

// Each call becomes a span under the one in its context.
func ExampleSet_Observe_openTelemetry() {
	ctx := context.Background()
	recorder := tracetest.NewSpanRecorder() // a program would use its exporter
	tracer := sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)).Tracer("agent")

	tools := stockTools(ctx).Observe(func(ctx context.Context, call tool.Event) {
		_, span := tracer.Start(ctx, "execute_tool "+call.Tool, trace.WithTimestamp(call.Start), trace.WithAttributes(
			attribute.String("rowcall.table", call.Table),
			attribute.Int("rowcall.version", call.Version),
			attribute.Int("rowcall.rows", call.Rows),
		))
		if call.Err != nil {
			span.SetStatus(codes.Error, string(call.Code))
		}
		span.End(trace.WithTimestamp(call.Start.Add(call.Duration)))
	})
	_, _ = tools.Call(ctx, "stock_query", []byte(`{}`))

	span := recorder.Ended()[0]
	fmt.Println(span.Name(), span.Attributes()[0].Value.AsString(), span.Attributes()[2].Value.AsInt64())
	// Output: execute_tool stock_query stock 2
}
