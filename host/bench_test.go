package host

import (
	"context"
	"fmt"
	"io/fs"
	"runtime"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

type (
	addends struct {
		A float64 `json:"a"`
		B float64 `json:"b"`
	}
	sum struct {
		Sum float64 `json:"sum"`
	}
)

var addTool = spec.Tool{
	Name:   "add",
	Input:  raw(`{"type":"object","required":["a","b"],"properties":{"a":{"type":"number"},"b":{"type":"number"}}}`),
	Output: raw(`{"type":"object"}`),
}

func callInParallel(b *testing.B, f *fixture) {
	req := Request{Tool: "add", Input: raw(`{"a":2,"b":3}`)}
	f.check(f.Call(b.Context(), req)).gives(`{"sum":5}`)
	b.ReportAllocs()
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		ctx := b.Context()
		for pb.Next() {
			if _, err := f.Call(ctx, req); err != nil {
				b.Error(err)
			}
		}
	})
}

// Run it with -cpu 1,2 to see how calls scale.
func BenchmarkCall(b *testing.B) {
	add := func(_ context.Context, in addends) (sum, error) { return sum{in.A + in.B}, nil }
	b.Run("function", func(b *testing.B) {
		f := newFixture(b, Options{})
		f.must(AddFunc(b.Context(), f.Host, addTool, add))
		callInParallel(b, f)
	})
	b.Run("cached", func(b *testing.B) {
		f, tool := newFixture(b, Options{}), addTool
		tool.Cache.Enabled = true
		f.must(AddFunc(b.Context(), f.Host, tool, add))
		callInParallel(b, f)
	})
	b.Run("javascript", func(b *testing.B) {
		f, tool := newFixture(b, Options{}), addTool
		f.guests.languages = languages(f.guests.box)
		tool.Script = &spec.Script{Language: spec.JavaScript, Source: "return { sum: input.a + input.b }"}
		f.must(f.Add(b.Context(), tool))
		callInParallel(b, f)
	})
	b.Run("empty script", func(b *testing.B) { // the pipeline and validation alone
		f, answer := newFixture(b, Options{}), raw(`{"sum":5}`)
		f.script(addTool, func(context.Context, plugins.Call) (raw, error) { return answer, nil })
		callInParallel(b, f)
	})
}

// catalogue makes 10,000 files. Each has a deferred JavaScript tool, with a schema and a source of its own.
func catalogue() fs.FS {
	verbs, nouns := []string{"get", "list", "update", "export", "find"}, []string{"order", "invoice", "customer", "ticket", "parcel", "report", "payment"}
	files := fstest.MapFS{}
	for i := range 10_000 {
		files[fmt.Sprint(i, ".yaml")] = &fstest.MapFile{Data: fmt.Appendf(nil, `specification: anguscopilot-tool/1.0.0
info:
  name: %[1]s_%[2]s_%[3]d
  description: Use this to %[1]s the %[2]s records of region %[4]d, by their id.
spec:
  implementation: script
  input:
    type: object
    required: [id]
    properties:
      id: { type: integer, minimum: 1 }
      field%[3]d: { type: string, default: none }
  output: { type: object }
  script:
    language: javascript
    source: |
      const words = input.field%[3]d.split(' ').map(word => word.toUpperCase())
      return { id: input.id + %[3]d, words }
---
schema_version: 0.2.0
interface_id: interface_%[3]d
tool_id: %[1]s_%[2]s_%[3]d
schema_visibility: deferred
`, verbs[i%len(verbs)], nouns[i%len(nouns)], i, i%100)}
	}
	return files
}

func load(b *testing.B, files fs.FS) *fixture {
	f := newFixture(b, Options{})
	f.guests.languages = languages(f.guests.box)
	tools, err := spec.Load(files)
	f.must(err)
	f.must(f.Add(b.Context(), tools...))
	return f
}

func liveMB() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc) / 1e6
}

// MB is the heap that a Host keeps for the tools.
func BenchmarkLoad10000(b *testing.B) {
	files := catalogue()
	before := liveMB()
	for b.Loop() {
		load(b, files) // whose Host lives until the benchmark ends
	}
	b.ReportMetric((liveMB()-before)/float64(b.N), "MB")
	runtime.KeepAlive(files)
}

func BenchmarkSearch10000(b *testing.B) {
	f := load(b, catalogue())
	s := f.session(SessionOptions{})
	for b.Loop() {
		if found := s.Search("find the invoice records of a region by id", 5); len(found) != 5 {
			b.Fatalf("found %v", found)
		}
	}
}

// A call waits behind 5,000 to another tool. Its wait is given in units of one of those.
func BenchmarkBehindAFlood(b *testing.B) {
	const work, running, queued = 10 * time.Millisecond, 4, 5000
	f := newFixture(b, Options{Limits: Limits{MaxRunning: running}})
	f.fn(spec.Tool{Name: "other"}, echo)
	f.fn(spec.Tool{Name: "flood"}, func(_ context.Context, in raw) (raw, error) {
		time.Sleep(work)
		return in, nil
	})
	ctx, stop := context.WithCancel(b.Context())
	var wg sync.WaitGroup
	defer wg.Wait()
	defer stop()
	for range running + queued {
		wg.Go(func() {
			for ctx.Err() == nil {
				_, _ = f.Call(ctx, Request{Tool: "flood"}) // only stop fails it
			}
		})
	}
	for f.Stats().Waiting < queued {
		runtime.Gosched()
	}
	var total, longest time.Duration
	for b.Loop() {
		waited := f.call("other", `1`).gives(`1`).Queued
		total, longest = total+waited, max(longest, waited)
	}
	b.ReportMetric(float64(total)/float64(b.N)/float64(work), "mean-calls")
	b.ReportMetric(float64(longest)/float64(work), "max-calls")
}
