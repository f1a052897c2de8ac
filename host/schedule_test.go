package host

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

func TestToolLimits(t *testing.T) {
	for name, c := range map[string]struct {
		tool spec.Tool
		wait time.Duration
	}{
		"none":                {spec.Tool{}, 0},
		"concurrency":         {spec.Tool{RateLimit: spec.RateLimit{Concurrency: 1}}, time.Second},
		"qps":                 {spec.Tool{RateLimit: spec.RateLimit{QPS: 0.5}}, 2 * time.Second},
		"is_concurrency_safe": {spec.Tool{Interface: spec.Interface{ConcurrencySafe: spec.False}}, time.Second},
	} {
		onFakeTime(t, Options{}, func(t *testing.T, f *fixture) {
			c.tool.Name = name
			f.fn(c.tool, slow(new(atomic.Int32)))
			first := f.start(t.Context(), Request{Tool: name})
			f.fn(c.tool, slow(new(atomic.Int32))) // the limits span a replacement
			if second := f.call(name, `1`).gives(`1`).took(c.wait + time.Second); second.Queued != c.wait {
				t.Errorf("%s: Queued = %v, want %v", name, second.Queued, c.wait)
			}
			first().gives(`{}`)
		})
	}
}

func TestScriptsShareTheMemoryBudget(t *testing.T) {
	onFakeTime(t, Options{Limits: Limits{MemoryBudgetMB: 100}}, func(t *testing.T, f *fixture) {
		wait := slow(new(atomic.Int32))
		f.script(spec.Tool{Name: "t"}, func(ctx context.Context, call plugins.Call) (raw, error) { return wait(ctx, call.Input) })
		first, second := f.start(t.Context(), Request{Tool: "t"}), f.start(t.Context(), Request{Tool: "t"})
		if got := f.Stats(); got != (Stats{Running: 1, Waiting: 1, MemoryMB: 64}) {
			t.Errorf("Stats = %+v", got)
		}
		first().took(time.Second)
		second().took(2 * time.Second)
		huge := spec.Tool{Name: "huge", Script: &spec.Script{Language: spec.JavaScript, Source: "t", MemoryLimitMB: 128}}
		wantError(t, f.Add(t.Context(), huge), "MemoryBudgetMB")
	})
}

func TestRefusalsCarryARetryHint(t *testing.T) {
	onFakeTime(t, Options{Limits: Limits{MaxRunning: 1, MaxWaiting: 1}}, func(t *testing.T, f *fixture) {
		f.fn(spec.Tool{Name: "t"}, slow(new(atomic.Int32)))
		f.fn(spec.Tool{Name: "rare", RateLimit: spec.RateLimit{QPS: 0.1}}, echo)
		f.call("rare", `1`).gives(`1`)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second/2)
		defer cancel()
		if r := f.check(f.Call(ctx, Request{Tool: "rare"})).fails(RateLimited, "deadline").took(0); r.Err.RetryAfter != 10*time.Second {
			t.Errorf("RetryAfter = %v", r.Err.RetryAfter)
		}
		running, queued := f.start(t.Context(), Request{Tool: "t"}), f.start(ctx, Request{Tool: "t"})
		f.call("t", `1`).fails(RateLimited, "MaxWaiting").took(0)
		if r := queued().fails(RateLimited, "did not run"); !errors.Is(r.Err, context.DeadlineExceeded) || r.Err.RetryAfter == 0 {
			t.Errorf("got %#v", r.Err)
		}
		running().gives(`{}`)
	})
}

func TestAbortFreesTheSlotAndStopsQueuedCalls(t *testing.T) {
	onFakeTime(t, Options{Limits: Limits{MaxRunning: 1}}, func(t *testing.T, f *fixture) {
		var runs atomic.Int32
		f.fn(spec.Tool{Name: "t"}, slow(&runs))
		first, abortFirst := context.WithCancel(t.Context())
		second, abortSecond := context.WithCancel(t.Context())
		running, queued, last := f.start(first, Request{Tool: "t"}), f.start(second, Request{Tool: "t"}), f.start(t.Context(), Request{Tool: "t"})
		abortSecond()
		queued().fails(Canceled).took(0)
		abortFirst()
		if r := running().fails(Canceled).took(0); !errors.Is(r.Err, context.Canceled) {
			t.Error("the cause was lost")
		}
		if last().gives(`{}`).took(time.Second); runs.Load() != 2 {
			t.Errorf("the tool ran %d times, want 2", runs.Load())
		}
	})
}

func TestFloodDoesNotStarveAnotherTool(t *testing.T) {
	onFakeTime(t, Options{Limits: Limits{MaxRunning: 4}}, func(t *testing.T, f *fixture) {
		f.fn(spec.Tool{Name: "flood"}, slow(new(atomic.Int32)))
		f.fn(spec.Tool{Name: "other"}, echo)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		for range 5004 {
			go func() { f.check(f.Call(ctx, Request{Tool: "flood"})) }()
		}
		synctest.Wait()
		f.call("other", `1`).gives(`1`).took(time.Second)
	})
}

func TestCloseDrains(t *testing.T) {
	onFakeTime(t, Options{Limits: Limits{MaxRunning: 1}}, func(t *testing.T, f *fixture) {
		f.fn(spec.Tool{Name: "child"}, echo)
		f.fn(spec.Tool{Name: "parent"}, func(ctx context.Context, in raw) (raw, error) {
			time.Sleep(time.Second)
			r, err := f.Call(ctx, Request{Tool: "child", Input: in})
			return r.Output, err
		})
		running, queued := f.start(t.Context(), Request{Tool: "parent"}), f.start(t.Context(), Request{Tool: "parent"})
		began := time.Now()
		go func() {
			time.Sleep(time.Millisecond)
			if r := f.call("child", `1`).fails(DependencyUnavailable); !errors.Is(r.Err, ErrClosed) {
				t.Error("the cause is not ErrClosed")
			}
		}()
		if f.must(f.Close(t.Context())); time.Since(began) != 2*time.Second {
			t.Errorf("Close took %v", time.Since(began))
		}
		running().gives(`{}`)
		queued().gives(`{}`)
		if err := AddFunc(t.Context(), f.Host, spec.Tool{Name: "late"}, echo); !errors.Is(err, ErrClosed) {
			t.Errorf("adding a tool gave %v", err)
		}
	})
}

func TestImpatientCloseFailsQueuedCalls(t *testing.T) {
	onFakeTime(t, Options{Limits: Limits{MaxRunning: 1}}, func(t *testing.T, f *fixture) {
		f.fn(spec.Tool{Name: "t"}, slow(new(atomic.Int32)))
		running, queued := f.start(t.Context(), Request{Tool: "t"}), f.start(t.Context(), Request{Tool: "t"})
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if err := f.Close(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("Close gave %v", err)
		}
		queued().fails(DependencyUnavailable).took(time.Millisecond)
		running().gives(`{}`)
	})
}
