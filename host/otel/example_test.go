package otel_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/otel"
	"github.com/toolcrib/toolcrib/spec"
)

func Example() {
	ctx := context.Background()
	exporter := tracetest.NewInMemoryExporter()
	provider := sdktrace.NewTracerProvider(sdktrace.WithSyncer(exporter))

	tracer, err := otel.New(otel.Options{
		TracerProvider: provider,
		PropagateTo:    func(host string) bool { return strings.HasSuffix(host, ".internal") },
	})
	if err != nil {
		log.Fatal(err)
	}
	h, err := host.New(ctx, host.Options{Tracer: tracer})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close(ctx)

	forecast := func(context.Context, struct{}) (string, error) { return "rain", nil }
	if err := host.AddFunc(ctx, h, spec.Tool{Name: "forecast"}, forecast); err != nil {
		log.Fatal(err)
	}
	if _, err := h.Call(ctx, host.Request{Tool: "forecast"}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(exporter.GetSpans()[0].Name)
	// Output: execute_tool forecast
}
