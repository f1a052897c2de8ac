package redis_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

func TestConcurrencyHoldsUnderCancellation(t *testing.T) {
	d := deploy(t)
	var running atomic.Int32
	var wg sync.WaitGroup
	var last *replica
	for range 3 {
		r := d.replica().with(limited("t", 3, 0), func(ctx context.Context, input raw) (raw, error) {
			defer running.Add(-1)
			if n := running.Add(1); n > 3 {
				t.Errorf("%d calls run at once", n)
			}
			time.Sleep(200 * time.Microsecond)
			return block(ctx, input)
		})
		for caller := range 8 {
			wg.Go(func() {
				for i := range 40 {
					if (caller+i)%2 == 0 {
						ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i*i)*5*time.Microsecond)
						_, _ = r.Call(ctx, host.Request{Tool: "t"})
						cancel()
					} else if result := r.call("t", ""); result.Err != nil {
						t.Error(result.Err)
					}
				}
			})
		}
		last = r
	}
	wg.Wait()
	for range 3 { // no slot was lost
		defer last.occupy("t")()
	}
}

func TestReplicasAndTenantsTakeTurns(t *testing.T) {
	d := deploy(t)
	var mu sync.Mutex
	var order []string
	note := func(ctx context.Context, input raw) (raw, error) {
		mu.Lock()
		order = append(order, strings.Trim(string(input), `"`))
		mu.Unlock()
		time.Sleep(20 * time.Millisecond)
		return input, nil
	}
	tool := limited("t", 1, 0)
	end := d.replica().with(tool, block).occupy("t")
	a, b := d.replica().with(tool, note), d.replica().with(tool, note)
	var calls []<-chan host.Result
	for i, name := range []string{"x1", "x2", "x3", "y1", "y2"} {
		calls = append(calls, a.queue(t.Context(), host.Request{Tool: "t", Tenant: name[:1], Input: raw(`"` + name + `"`)}, i+1))
	}
	calls = append(calls, b.queue(t.Context(), host.Request{Tool: "t", Input: raw(`"b"`)}, 1))
	end()
	for _, done := range calls {
		if result := d.want(d.await(done), success); result.Queued <= 0 {
			t.Error("the wait was not counted")
		}
	}
	if slices.Index(order, "b") > 1 {
		t.Errorf("one replica's backlog held up the other: %v", order)
	}
	order = slices.DeleteFunc(order, func(name string) bool { return name == "b" })
	if want := []string{"x1", "y1", "x2", "y2", "x3"}; !slices.Equal(order, want) {
		t.Errorf("the order is %v, want %v", order, want)
	}
}

func TestWaitingHoldsNoSlotOfTheHost(t *testing.T) {
	d := deploy(t)
	d.host.Limits = host.Limits{MaxRunning: 1, MaxWaiting: 4}
	end := d.replica().with(limited("t", 1, 0), block).occupy("t")
	r := d.replica().with(limited("t", 1, 0), echo).with(spec.Tool{Name: "other"}, echo)
	var calls []<-chan host.Result
	for i := range 3 {
		calls = append(calls, r.queue(t.Context(), host.Request{Tool: "t"}, i+1))
	}
	d.want(d.await(r.start(t.Context(), host.Request{Tool: "other"})), success)

	calls = append(calls, r.queue(t.Context(), host.Request{Tool: "t"}, 4))
	if full := d.want(r.call("t", ""), host.RateLimited); !strings.Contains(full.Err.Message, "MaxWaiting") {
		t.Error(full.Err)
	}
	end()
	for _, done := range calls {
		d.want(d.await(done), success)
	}
}

func TestWaitsThatCannotEnd(t *testing.T) {
	d := deploy(t)
	a := d.replica().with(limited("hourly", 0, 1.0/3600), echo).with(limited("single", 1, 0), block)
	b := d.replica().with(limited("hourly", 0, 1.0/3600), echo).with(limited("single", 1, 0), block)
	within := func(timeout time.Duration, tool string) host.Result {
		ctx, cancel := context.WithTimeout(t.Context(), timeout)
		defer cancel()
		return d.await(b.start(ctx, host.Request{Tool: tool}))
	}
	wantHint := func(want time.Duration) {
		t.Helper()
		d.eventually(fmt.Sprint("the hint was ", want), func() bool {
			return d.want(within(time.Minute, "hourly"), host.RateLimited).Err.RetryAfter.Round(time.Minute) == want
		})
	}
	d.want(a.call("hourly", ""), success)
	wantHint(time.Hour)
	wantHint(time.Hour) // a refusal takes nothing from the rate
	ctx, cancel := context.WithCancel(t.Context())
	ahead := d.replica().with(limited("hourly", 0, 1.0/3600), echo).queue(ctx, host.Request{Tool: "hourly"}, 1)
	wantHint(2 * time.Hour)
	cancel()
	d.want(d.await(ahead), host.Canceled)
	wantHint(time.Hour)

	defer a.occupy("single")()
	if d.want(within(100*time.Millisecond, "single"), host.RateLimited).Err.RetryAfter <= 0 {
		t.Error("there is no hint")
	}
	waiting := b.queue(t.Context(), host.Request{Tool: "single"}, 1)
	_ = b.Close(ctx)
	d.want(d.await(waiting), host.DependencyUnavailable)
	if b.runs.Load() != 0 {
		t.Error("a refused call ran")
	}
}

func TestNestedCallsNeverWaitForParents(t *testing.T) {
	for _, replicas := range []int{1, 2} {
		t.Run(fmt.Sprint(replicas, " replicas"), func(t *testing.T) {
			d := deploy(t)
			var started sync.WaitGroup
			started.Add(replicas)
			var calls []<-chan host.Result
			for range replicas { // which hold every slot between them, and then each want another
				r := d.replica()
				r.with(limited("t", replicas, 0), func(ctx context.Context, input raw) (raw, error) {
					if string(input) == `"child"` {
						return input, nil
					}
					started.Done()
					started.Wait()
					child, _ := r.Call(ctx, host.Request{Tool: "t", Input: raw(`"child"`)})
					return raw(child.Text()), nil
				})
				calls = append(calls, r.start(t.Context(), host.Request{Tool: "t"}))
			}
			var outputs string
			for _, done := range calls {
				outputs += d.want(d.await(done), success).Text()
			}
			if !strings.Contains(outputs, "this nested call cannot wait") {
				t.Errorf("no child was refused: %s", outputs)
			}
		})
	}
}

func TestNestedCallWaitsForAStranger(t *testing.T) {
	d := deploy(t)
	d.host.Limits.MaxRunning = 1
	end := d.replica().with(limited("inner", 1, 0), block).occupy("inner")
	r := d.replica().with(limited("inner", 1, 0), echo)
	r.with(limited("outer", 1, 0), func(ctx context.Context, _ raw) (raw, error) {
		child, err := r.Call(ctx, host.Request{Tool: "inner"})
		return child.Output, err
	})
	done := r.queue(t.Context(), host.Request{Tool: "outer"}, 1)
	end()
	d.want(d.await(done), success)
}

func TestLimitsAreApartByPrefixAndSessionsHaveNone(t *testing.T) {
	d := deploy(t)
	defer d.replica().with(limited("t", 1, 0), block).occupy("t")()
	d.store.Prefix = "other"
	r := d.replica().with(limited("t", 1, 0), echo)
	d.want(d.await(r.start(t.Context(), host.Request{Tool: "t"})), success)

	session, err := r.NewSession(host.SessionOptions{SearchTool: "search"})
	d.must(err)
	_, err = session.Call(t.Context(), host.Request{Tool: "search", Input: raw(`{"query":"t"}`)})
	d.must(err)
	keys := d.keys("*")
	if slices.Sort(keys); !slices.Equal(keys, []string{"other:limit:v1:t", "test:limit:v1:t"}) {
		t.Errorf("the keys are %v", keys)
	}
}

func TestExtremeRates(t *testing.T) {
	d := deploy(t)
	for _, qps := range []float64{1e-300, 1e300} {
		name := fmt.Sprint("t", qps > 1)
		d.want(d.replica().with(limited(name, 0, qps), echo).call(name, ""), success)
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		second := d.await(d.replica().with(limited(name, 0, qps), echo).start(ctx, host.Request{Tool: name}))
		if cancel(); qps > 1 {
			d.want(second, success)
		} else {
			d.want(second, host.RateLimited)
		}
	}
}
