package otel

import (
	"context"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0" // the last to include the GenAI names
	"go.opentelemetry.io/otel/trace"

	"github.com/toolcrib/toolcrib/host"
)

// What the conventions have no name for.
const (
	idKey       = attribute.Key("toolcrib.invocation.id")
	tenantKey   = attribute.Key("toolcrib.tenant")
	cachedKey   = attribute.Key("toolcrib.cached")
	queuedKey   = attribute.Key("toolcrib.queue.duration")
	redactedKey = attribute.Key("toolcrib.redacted")
)

// Start implements [host.Tracer].
func (t *Tracer) Start(ctx context.Context, inv host.Invocation) (context.Context, func(host.Event)) {
	tool, input, began := t.tool(inv), inv.Input, time.Now()
	ctx, span := t.tracer.Start(ctx, tool.spanName, tool.spanAttributes, trace.WithTimestamp(began))
	return ctx, func(e host.Event) {
		if span.IsRecording() {
			t.describe(span, &e, input)
		}
		span.End(trace.WithTimestamp(e.Time))

		labels := tool.labels(&e)
		t.duration.Record(ctx, e.Time.Sub(began).Seconds(), labels...)
		if e.Queued > 0 {
			t.queued.Record(ctx, e.Queued.Seconds(), labels...)
		}
	}
}

// describe waits for the call's end, since a nested call can make it sensitive until then.
func (t *Tracer) describe(span trace.Span, e *host.Event, input []byte) {
	attrs := append(make([]attribute.KeyValue, 0, 4), idKey.String(e.ID.String()))
	add := func(key attribute.Key, value string) {
		if value != "" {
			attrs = append(attrs, key.String(value))
		}
	}
	add(semconv.GenAIToolCallIDKey, clean(e.CallID))
	add(tenantKey, clean(e.Tenant))
	if e.Spec == nil {
		add(semconv.GenAIToolNameKey, clean(e.Tool))
	} else {
		add(semconv.GenAIToolDescriptionKey, clean(e.Spec.Description))
	}
	if e.Cached {
		attrs = append(attrs, cachedKey.Bool(true))
	}
	if e.Queued > 0 {
		attrs = append(attrs, queuedKey.Float64(e.Queued.Seconds()))
	}
	if e.Redacted {
		attrs = append(attrs, redactedKey.Bool(true))
	}
	// An unknown name may be a sensitive tool's, misspelled.
	content := t.opts.Content && !e.Redacted && e.Spec != nil
	if content {
		add(semconv.GenAIToolCallArgumentsKey, clean(input))
		add(semconv.GenAIToolCallResultKey, clean(e.Data))
	}
	if e.Err != nil {
		add(semconv.ErrorTypeKey, string(e.Err.Class))
		message := "" // it may quote arguments or a response
		if content {
			message = clean(e.Err.Message)
		}
		span.SetStatus(codes.Error, message)
	}
	span.SetAttributes(attrs...)
}

const maxText = 16 << 10

// clean bounds a text, and makes it UTF-8: an exporter would fail a whole batch otherwise.
func clean[T ~string | ~[]byte](text T) string {
	if len(text) > maxText {
		return strings.ToValidUTF8(string(text[:maxText]), "") + "…"
	}
	return strings.ToValidUTF8(string(text), "\uFFFD")
}

// A tool has what all calls of one tool report alike, made once.
type tool struct {
	spanName          string
	spanAttributes    trace.SpanStartOption
	identity          []attribute.KeyValue
	succeeded, cached []metric.RecordOption
}

type toolKey struct{ name, kind string }

// maxTools bounds the tools that are remembered, since a program may keep making up names.
const maxTools = 1 << 14

func (t *Tracer) tool(inv host.Invocation) *tool {
	key := toolKey{inv.Tool, "function"}
	switch {
	case inv.Spec == nil:
		key.name = "_OTHER" // a model can ask for any name, and each would be a time series
	case inv.Spec.HTTP != nil:
		key.kind = "extension"
	}
	if known, ok := t.tools.Load(key); ok {
		return known.(*tool)
	}
	name := clean(key.name)
	made := &tool{
		spanName: semconv.GenAIOperationNameExecuteTool.Value.AsString() + " " + name,
		identity: []attribute.KeyValue{semconv.GenAIToolName(name), semconv.GenAIToolType(key.kind)},
	}
	made.spanAttributes = trace.WithAttributes(made.with(semconv.GenAIOperationNameExecuteTool)...)
	made.succeeded, made.cached = made.labelled(), made.labelled(cachedKey.Bool(true))
	if t.toolCount.Add(1) <= maxTools {
		t.tools.Store(key, made)
	}
	return made
}

func (t *tool) with(more ...attribute.KeyValue) []attribute.KeyValue {
	return append(more, t.identity...)
}

func (t *tool) labelled(more ...attribute.KeyValue) []metric.RecordOption {
	return []metric.RecordOption{metric.WithAttributes(t.with(more...)...)}
}

// labels gives the attributes of a call's measurements.
func (t *tool) labels(e *host.Event) []metric.RecordOption {
	switch {
	case e.Err != nil:
		return t.labelled(semconv.ErrorTypeKey.String(string(e.Err.Class)))
	case e.Cached:
		return t.cached
	}
	return t.succeeded
}
