package stress

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

func near[T ~float64](t *testing.T, what string, got, want T, tolerance float64) {
	t.Helper()
	if math.Abs(float64(got-want)) > tolerance*float64(want) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestHistogram(t *testing.T) {
	var h histogram
	for i := range 1000 {
		h.add(time.Duration(i+1) * time.Millisecond)
	}
	for _, q := range []float64{0.001, 0.5, 0.95, 0.99, 1} {
		near(t, "a quantile", h.quantile(q), Milliseconds(1000*q), 0.006)
	}
	var below int64
	for _, bucket := range h.buckets() {
		if below += bucket.Calls; below != min(int64(bucket.Below), 1000) || bucket.Calls == 0 {
			t.Errorf("%d calls are below %v ms", below, bucket.Below)
		}
	}
	if below != 1000 {
		t.Errorf("the buckets hold %d calls", below)
	}
}

// measure runs on a fake clock a tool that takes 10 ms, two calls at a time.
func measure(t *testing.T, callers int, duration time.Duration, outcome func() error) (level Level) {
	synctest.Test(t, func(t *testing.T) {
		h, err := host.New(t.Context(), host.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer h.Close(t.Context())
		tool := spec.Tool{Name: "slow", RateLimit: spec.RateLimit{Concurrency: 2}}
		if err := host.AddFunc(t.Context(), h, tool, func(context.Context, struct{}) (int, error) {
			time.Sleep(10 * time.Millisecond)
			return 0, outcome()
		}); err != nil {
			t.Fatal(err)
		}
		level = Run(t.Context(), h, host.Request{Tool: "slow"}, callers, duration, func(float64, int64) {})
	})
	return level
}

func TestQueueingIsToldFromRunning(t *testing.T) {
	level := measure(t, 8, 5*time.Second, func() error { return nil })
	near(t, "the rate", level.PerSecond, 200, 0.01)
	near(t, "the median", level.P50, 40, 0.01)
	near(t, "the time queued", level.Queued, 30, 0.01)
	near(t, "the time running", level.Running, 10, 0.01)
	if len(level.Failures) > 0 || level.PeakMemory < 1<<20 {
		t.Errorf("failures %v, memory %d", level.Failures, level.PeakMemory)
	}
}

func TestFailuresAreNotThroughput(t *testing.T) {
	var calls atomic.Int64
	level := measure(t, 1, 1005*time.Millisecond, func() error {
		if calls.Add(1)%4 == 0 {
			return errors.New("no")
		}
		return nil
	})
	if level.Calls != 75 || level.Failures[host.ExecutionFailed] != 25 {
		t.Errorf("%d calls, failures %v", level.Calls, level.Failures)
	}
}

func TestSlowToolIsStillMeasured(t *testing.T) {
	near(t, "the median", measure(t, 1, time.Millisecond, func() error { return nil }).P50, 10, 0.01)
}
