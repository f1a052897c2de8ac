// Package stress calls a tool from many callers at once, and measures what happens.
package stress

import (
	"context"
	"sync"
	"time"

	"github.com/toolcrib/toolcrib/host"
)

// Milliseconds is a length of time as reports give it.
type Milliseconds float64

func inMilliseconds(d time.Duration) Milliseconds {
	return Milliseconds(d) / Milliseconds(time.Millisecond)
}

// A Level is what was measured with one number of callers. Its times are those
// of the calls that succeeded.
type Level struct {
	Callers   int                `json:"callers"`
	Calls     int64              `json:"calls"` // that succeeded
	Failures  map[host.Class]int `json:"failures"`
	PerSecond float64            `json:"calls_per_second"`

	P50     Milliseconds `json:"p50_ms"`
	P95     Milliseconds `json:"p95_ms"`
	P99     Milliseconds `json:"p99_ms"`
	Queued  Milliseconds `json:"mean_queued_ms"`
	Running Milliseconds `json:"mean_running_ms"` // includes waiting for a core

	PeakMemory uint64   `json:"peak_memory_bytes"` // the most that the process has held so far
	Histogram  []Bucket `json:"histogram"`
}

// A tally collects results as they come.
type tally struct {
	mu              sync.Mutex
	latencies       histogram
	queued, running Milliseconds // over all successes
	failures        map[host.Class]int
}

// Run has each caller repeat a request for a duration, or longer if no call has
// ended by then. Calls still under way are then canceled, and do not count. It
// tells progress the share of the duration that has passed, ten times a second.
func Run(ctx context.Context, h *host.Host, request host.Request, callers int, duration time.Duration, progress func(done float64, calls int64)) Level {
	ctx, cancel := context.WithCancel(ctx)
	t := tally{failures: map[host.Class]int{}}
	start := time.Now()
	var group sync.WaitGroup
	for range callers {
		group.Go(func() {
			for ctx.Err() == nil {
				if result, _ := h.Call(ctx, request); ctx.Err() == nil {
					t.add(&result)
				}
			}
		})
	}
	for ctx.Err() == nil {
		calls, left := t.ended(), duration-time.Since(start)
		if left <= 0 && calls > 0 {
			break
		}
		progress(1-float64(max(left, 0))/float64(duration), calls)
		time.Sleep(min(max(left, time.Millisecond), 100*time.Millisecond))
	}
	elapsed := time.Since(start)
	cancel()
	group.Wait()

	calls := t.latencies.total
	return Level{
		Callers:    callers,
		Calls:      calls,
		Failures:   t.failures,
		PerSecond:  float64(calls) / elapsed.Seconds(),
		P50:        t.latencies.quantile(0.50),
		P95:        t.latencies.quantile(0.95),
		P99:        t.latencies.quantile(0.99),
		Queued:     t.queued / Milliseconds(max(calls, 1)),
		Running:    t.running / Milliseconds(max(calls, 1)),
		PeakMemory: peakMemory(),
		Histogram:  t.latencies.buckets(),
	}
}

func (t *tally) add(r *host.Result) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if r.Err != nil {
		t.failures[r.Err.Class]++
		return
	}
	t.latencies.add(r.Duration)
	t.queued += inMilliseconds(r.Queued)
	t.running += inMilliseconds(r.Duration - r.Queued)
}

func (t *tally) ended() int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	calls := t.latencies.total
	for _, n := range t.failures {
		calls += int64(n)
	}
	return calls
}
