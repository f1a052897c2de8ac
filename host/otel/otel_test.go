package otel_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"unicode/utf8"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/otel"
	"github.com/toolcrib/toolcrib/spec"
)

type raw = json.RawMessage

type fixture struct {
	testing.TB
	*host.Host
	tracer   *otel.Tracer
	provider *sdktrace.TracerProvider
	exporter *tracetest.InMemoryExporter
	reader   *sdkmetric.ManualReader
}

func newFixture(t testing.TB, opts otel.Options, hostOpts host.Options) *fixture {
	f := &fixture{TB: t, exporter: tracetest.NewInMemoryExporter(), reader: sdkmetric.NewManualReader()}
	if opts.TracerProvider == nil {
		f.provider = sdktrace.NewTracerProvider(sdktrace.WithSyncer(f.exporter))
		opts.TracerProvider = f.provider
	}
	opts.MeterProvider = sdkmetric.NewMeterProvider(sdkmetric.WithReader(f.reader))
	var err error
	f.tracer, err = otel.New(opts)
	f.must(err)
	hostOpts.Tracer = f.tracer
	f.Host, err = host.New(t.Context(), hostOpts)
	f.must(err)
	t.Cleanup(func() { f.must(f.Close(context.Background())) })
	return f
}

func (f *fixture) must(err error) {
	if f.Helper(); err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) fn(tool spec.Tool, run func(context.Context, raw) (raw, error)) {
	f.must(host.AddFunc(f.Context(), f.Host, tool, run))
}

func (f *fixture) call(tool, input string) host.Result {
	result, _ := f.Call(f.Context(), host.Request{Tool: tool, Input: raw(input)})
	return result
}

func echo(_ context.Context, input raw) (raw, error) { return input, nil }

func fails(_ context.Context, input raw) (raw, error) { return nil, errors.New(string(input)) }

// span finds the last span of a tool.
func (f *fixture) span(tool string) (found tracetest.SpanStub) {
	f.Helper()
	for _, span := range f.exporter.GetSpans() {
		if span.Name == "execute_tool "+tool {
			found = span
		}
	}
	if found.Name == "" {
		f.Fatalf("%s has no span", tool)
	}
	return found
}

func (f *fixture) metrics() map[string]metricdata.Metrics {
	var data metricdata.ResourceMetrics
	f.must(f.reader.Collect(f.Context(), &data))
	byName := map[string]metricdata.Metrics{}
	for _, m := range data.ScopeMetrics[0].Metrics {
		byName[m.Name] = m
	}
	return byName
}

func (f *fixture) wantNowhere(text string) {
	f.Helper()
	all, err := json.Marshal([]any{f.exporter.GetSpans(), f.metrics()})
	if f.must(err); strings.Contains(string(all), text) {
		f.Errorf("%q was exported: %s", text, all)
	}
}

func attributes(span tracetest.SpanStub) map[string]string {
	all := map[string]string{}
	for _, a := range span.Attributes {
		all[string(a.Key)] = fmt.Sprint(a.Value.AsInterface())
	}
	return all
}

func TestSpans(t *testing.T) {
	f := newFixture(t, otel.Options{}, host.Options{})
	f.fn(spec.Tool{Name: "echo", Description: "Repeats.", Interface: spec.Interface{Aliases: []string{"again"}}}, echo)
	f.fn(spec.Tool{Name: "fails"}, fails)
	result, err := f.Call(t.Context(), host.Request{Tool: "again", CallID: "call_1", Tenant: "acme", Input: raw(`"private"`)})
	f.must(err)
	want := map[string]string{
		"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "echo", "gen_ai.tool.type": "function",
		"gen_ai.tool.description": "Repeats.", "gen_ai.tool.call.id": "call_1",
		"toolcrib.tenant": "acme", "toolcrib.invocation.id": result.ID.String(),
	}
	if span := f.span("echo"); !maps.Equal(attributes(span), want) || span.SpanKind != trace.SpanKindInternal || span.Status.Code != codes.Unset {
		t.Errorf("got %v, %v, %v", attributes(span), span.SpanKind, span.Status)
	}
	f.call("fails", `"private"`)
	if span := f.span("fails"); span.Status.Code != codes.Error || attributes(span)["error.type"] != "execution_failed" {
		t.Errorf("got %v, %v", attributes(span), span.Status)
	}
	f.call("made_up", `"private"`)
	if got := attributes(f.span("_OTHER")); got["gen_ai.tool.name"] != "made_up" || got["error.type"] != "unknown_tool" {
		t.Errorf("got %v", got)
	}
	f.wantNowhere("private")
}

func TestMetrics(t *testing.T) {
	f := newFixture(t, otel.Options{}, host.Options{})
	_, err := f.tracer.Observe(f.Host)
	f.must(err)
	f.fn(spec.Tool{Name: "echo", Cache: spec.Cache{Enabled: true}}, echo)
	f.fn(spec.Tool{Name: "load", RateLimit: spec.RateLimit{QPS: 4}}, func(context.Context, raw) (raw, error) {
		return json.Marshal(f.metrics()["toolcrib.calls.running"].Data.(metricdata.Sum[int64]).DataPoints[0].Value)
	})
	for _, tool := range []string{"echo", "echo", "echo", "made_up", "also_made_up", "load"} {
		f.call(tool, "")
	}
	last := f.call("load", "")
	if last.Text() != "1" {
		t.Errorf("%s calls were running", last.Text())
	}

	duration, counts := f.metrics()["gen_ai.execute_tool.duration"], map[string]uint64{}
	for _, point := range duration.Data.(metricdata.Histogram[float64]).DataPoints {
		labels := point.Attributes.Encoded(attribute.DefaultEncoder())
		counts[labels] = point.Count
		if span := f.span("echo"); strings.Contains(labels, "cached") && point.Sum < span.EndTime.Sub(span.StartTime).Seconds() || len(point.Bounds) != 14 {
			t.Errorf("%s: got %+v", labels, point)
		}
	}
	want := map[string]uint64{
		"gen_ai.tool.name=echo,gen_ai.tool.type=function":                           1,
		"gen_ai.tool.name=echo,gen_ai.tool.type=function,toolcrib.cached=true":      2,
		"gen_ai.tool.name=load,gen_ai.tool.type=function":                           2,
		"error.type=unknown_tool,gen_ai.tool.name=_OTHER,gen_ai.tool.type=function": 2,
	}
	if !maps.Equal(counts, want) || duration.Unit != "s" {
		t.Errorf("got %v in %q", counts, duration.Unit)
	}
	if last.Queued > 0 { // unless the machine stalled between the two
		if sum := f.metrics()["toolcrib.queue.duration"].Data.(metricdata.Histogram[float64]).DataPoints[0].Sum; sum != last.Queued.Seconds() {
			t.Errorf("the queue took %v s, want %v", sum, last.Queued)
		}
	}
}

func TestContent(t *testing.T) {
	f := newFixture(t, otel.Options{Content: true}, host.Options{Rules: []host.Rule{{Effect: host.Allow}}})
	f.fn(spec.Tool{Name: "echo"}, echo)
	f.fn(spec.Tool{Name: "fails"}, fails)
	f.call("echo", `{"a":1}`)
	if got := attributes(f.span("echo")); got["gen_ai.tool.call.arguments"] != `{"a":1}` || got["gen_ai.tool.call.result"] != `{"a":1}` {
		t.Errorf("got %v", got)
	}
	if f.call("fails", `"why"`); f.span("fails").Status.Description != `"why"` {
		t.Errorf("got %v", f.span("fails").Status)
	}
	for _, input := range []string{`"` + strings.Repeat("é", 1<<20) + `"`, "\xff"} {
		f.call("echo", input)
		if got := attributes(f.span("echo"))["gen_ai.tool.call.arguments"]; got == "" || len(got) > 17<<10 || !utf8.ValidString(got) {
			t.Errorf("got %d bytes: %.20q", len(got), got)
		}
	}

	f.fn(spec.Tool{Name: "sensitive", Safety: spec.Sensitive}, func(ctx context.Context, input raw) (raw, error) {
		_, _ = f.Call(ctx, host.Request{Tool: "fails", Input: input})
		return input, nil
	})
	f.fn(spec.Tool{Name: "above", Cache: spec.Cache{Enabled: true}}, func(ctx context.Context, input raw) (raw, error) {
		child, err := f.Call(ctx, host.Request{Tool: "sensitive", Input: input})
		return child.Output, err
	})
	if result := f.call("above", `"private"`); result.Text() != `"private"` || attributes(f.span("above"))["toolcrib.redacted"] != "true" {
		t.Errorf("got %s and %v", result.Text(), attributes(f.span("above")))
	}
	f.call("sensitiv", `"private"`)
	f.fn(spec.Tool{Name: "runtime", Interface: spec.Interface{
		ModelInput: raw(`{"type":"object"}`), RuntimeInput: raw(`{"type":"object","properties":{"token":{"type":"string"}}}`),
	}}, func(context.Context, raw) (raw, error) { return raw(`1`), nil })
	_, err := f.Call(t.Context(), host.Request{Tool: "runtime", Runtime: raw(`{"token":"private"}`)})
	f.must(err)
	f.must(f.Close(t.Context()))
	f.call("sensitive", `"private"`)
	f.wantNowhere("private")
}

func TestContextReachesEverything(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		_, _ = fmt.Fprintf(w, "%s|%s", r.Header.Get("Traceparent"), r.Header.Get("Authorization"))
	}))
	defer api.Close()
	f := newFixture(t, otel.Options{Content: true, PropagateTo: func(host string) bool { return host == "127.0.0.1" }}, host.Options{
		AllowNet: []string{"127.0.0.1", "localhost"},
		Secrets:  func(context.Context, host.SecretRequest) (string, error) { return "the-secret", nil },
	})
	f.fn(spec.Tool{Name: "go", Cache: spec.Cache{Enabled: true}}, func(ctx context.Context, _ raw) (raw, error) {
		return json.Marshal(trace.SpanContextFromContext(ctx).SpanID())
	})
	f.must(f.Add(t.Context(),
		spec.Tool{Name: "http", HTTP: &spec.HTTP{Method: "GET", URL: api.URL, Credential: &spec.Credential{Name: "token"}}},
		spec.Tool{Name: "away", HTTP: &spec.HTTP{Method: "GET", URL: api.URL + "/?to=" + strings.Replace(api.URL, "127.0.0.1", "localhost", 1)}},
		spec.Tool{
			Name: "script", Permissions: spec.Permissions{Tools: []string{"go", "http"}, Net: []string{"127.0.0.1"}},
			Script: &spec.Script{Language: spec.JavaScript, Source: fmt.Sprintf(
				`return [await tools.go({}), await tools.http({}), await (await fetch(%q)).text()]`, api.URL)},
		}))
	session, err := f.NewSession(host.SessionOptions{})
	f.must(err)
	ctx, agent := f.provider.Tracer("test").Start(t.Context(), "agent")
	results := session.Batch(ctx, []host.Request{{Tool: "script"}, {Tool: "away"}}, host.BatchOptions{})
	_, err = session.Eval(ctx, host.EvalRequest{Script: spec.Script{Source: "return 1"}})
	f.must(err)

	script := f.span("script").SpanContext
	for tool, parent := range map[string]trace.SpanContext{
		"script": agent.SpanContext(), "away": agent.SpanContext(), "eval": agent.SpanContext(), "go": script, "http": script,
	} {
		if !f.span(tool).Parent.Equal(parent) {
			t.Errorf("%s has the wrong parent", tool)
		}
	}
	header := func(c trace.SpanContext) string { return fmt.Sprintf("00-%s-%s-01|", c.TraceID(), c.SpanID()) }
	var seen []string
	if err := json.Unmarshal(results[0].Output, &seen); err != nil {
		t.Fatal(results[0].Text())
	}
	if seen[0] != f.span("go").SpanContext.SpanID().String() || !strings.HasPrefix(seen[1], header(f.span("http").SpanContext)) || seen[2] != header(script) {
		t.Errorf("the tools saw %q", seen)
	}
	if results[1].Text() != `"|"` || attributes(f.span("away"))["gen_ai.tool.type"] != "extension" {
		t.Errorf("a host that was not chosen saw %s", results[1].Text())
	}
	f.wantNowhere("the-secret")
}

func BenchmarkCall(b *testing.B) {
	for _, bench := range []struct {
		name    string
		sampler sdktrace.Sampler
	}{{"unsampled", sdktrace.NeverSample()}, {"sampled", sdktrace.AlwaysSample()}} {
		b.Run(bench.name, func(b *testing.B) {
			provider := sdktrace.NewTracerProvider(sdktrace.WithSampler(bench.sampler), sdktrace.WithSyncer(tracetest.NewNoopExporter()))
			repeat(b, newFixture(b, otel.Options{TracerProvider: provider}, host.Options{}).Host)
		})
	}
	b.Run("untraced", func(b *testing.B) {
		h, err := host.New(b.Context(), host.Options{})
		if err != nil {
			b.Fatal(err)
		}
		defer h.Close(b.Context())
		repeat(b, h)
	})
}

func repeat(b *testing.B, h *host.Host) {
	err := host.AddFunc(b.Context(), h, spec.Tool{Name: "echo", Description: "Repeats."}, echo)
	req := host.Request{Tool: "echo", CallID: "call_1", Input: raw(`{"a":2,"b":3}`)}
	b.ReportAllocs()
	for err == nil && b.Loop() {
		_, err = h.Call(b.Context(), req)
	}
	if err != nil {
		b.Fatal(err)
	}
}
