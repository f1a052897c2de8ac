package host

import (
	"context"
	"runtime"
	"sync"
	"testing"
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
	b.Run("empty script", func(b *testing.B) { // the pipeline and validation alone
		f, answer := newFixture(b, Options{}), raw(`{"sum":5}`)
		f.script(addTool, func(context.Context, plugins.Call) (raw, error) { return answer, nil })
		callInParallel(b, f)
	})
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
