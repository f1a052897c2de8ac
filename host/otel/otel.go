// Package otel reports tool calls to OpenTelemetry, as the spans and metrics of
// its GenAI conventions. A [Tracer] goes in [host.Options].
//
// By default it records no arguments, results or error messages.
package otel

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/toolcrib/toolcrib/host"
)

const scope = "github.com/toolcrib/toolcrib/host/otel"

// Options configure a [Tracer]. The zero value uses the global providers.
type Options struct {
	TracerProvider trace.TracerProvider
	MeterProvider  metric.MeterProvider

	// Content adds arguments, results and error messages to spans, each cut at
	// 16 KiB. It never adds those of a sensitive call, or a request's Runtime fields.
	Content bool
	// PropagateTo chooses the hosts whose requests get W3C trace context headers.
	// Nil chooses none, since tools mostly call other people's servers.
	PropagateTo func(host string) bool
}

// A Tracer is a [host.Tracer]. It is safe for concurrent use.
type Tracer struct {
	opts             Options
	tracer           trace.Tracer
	meter            metric.Meter
	duration, queued metric.Float64Histogram

	tools     sync.Map // of toolKey to *tool
	toolCount atomic.Int64
}

// New returns a Tracer.
func New(opts Options) (*Tracer, error) {
	if opts.TracerProvider == nil {
		opts.TracerProvider = otel.GetTracerProvider()
	}
	if opts.MeterProvider == nil {
		opts.MeterProvider = otel.GetMeterProvider()
	}
	t := &Tracer{opts: opts, tracer: opts.TracerProvider.Tracer(scope), meter: opts.MeterProvider.Meter(scope)}
	seconds := metric.WithUnit("s")
	buckets := metric.WithExplicitBucketBoundaries(0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24, 20.48, 40.96, 81.92)
	var errs [2]error
	t.duration, errs[0] = t.meter.Float64Histogram("gen_ai.execute_tool.duration", seconds, buckets,
		metric.WithDescription("How long a tool call took, from start to end."))
	t.queued, errs[1] = t.meter.Float64Histogram("toolcrib.queue.duration", seconds, buckets,
		metric.WithDescription("How long a call waited for its turn, if it had to."))
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	return t, nil
}

// Observe reports the load of h as metrics, until the registration is undone.
func (t *Tracer) Observe(h *host.Host) (metric.Registration, error) {
	var errs []error
	gauge := func(name, unit, description string) metric.Int64Observable {
		g, err := t.meter.Int64ObservableUpDownCounter(name, metric.WithUnit(unit), metric.WithDescription(description))
		errs = append(errs, err)
		return g
	}
	running := gauge("toolcrib.calls.running", "{call}", "Calls that hold a slot.")
	waiting := gauge("toolcrib.calls.waiting", "{call}", "Calls in the queue.")
	memory := gauge("toolcrib.memory.reserved", "By", "The memory limits of the running calls, together.")
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return t.meter.RegisterCallback(func(_ context.Context, o metric.Observer) error {
		stats := h.Stats()
		o.ObserveInt64(running, int64(stats.Running))
		o.ObserveInt64(waiting, int64(stats.Waiting))
		o.ObserveInt64(memory, int64(stats.MemoryMB)<<20)
		return nil
	}, running, waiting, memory)
}

// Propagate implements [host.Tracer].
func (t *Tracer) Propagate(ctx context.Context, host string, header http.Header) {
	if t.opts.PropagateTo != nil && t.opts.PropagateTo(host) {
		propagation.TraceContext{}.Inject(ctx, propagation.HeaderCarrier(header))
	}
}
