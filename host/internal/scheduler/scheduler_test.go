package scheduler

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// A rig runs calls that sleep, on fake time.
type rig struct {
	*Scheduler
	t     *testing.T
	began time.Time
	wg    sync.WaitGroup
}

type outcome struct {
	started time.Duration
	err     error
}

func withRig(t *testing.T, limits Limits, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{Scheduler: New(limits), t: t, began: time.Now()}
		test(r)
		r.wg.Wait()
		if used := r.used.Load(); used != 0 || r.waiting != 0 || r.parentMB != 0 {
			t.Errorf("at rest: usage %#x, %d waiting, parents hold %d MiB", used, r.waiting, r.parentMB)
		}
	})
}

func (r *rig) tool(concurrency int, qps float64) *Tool {
	tool := &Tool{}
	r.Limit(tool, concurrency, qps)
	return tool
}

// call starts a call that takes a second, and returns once it runs, waits or is refused.
func (r *rig) call(ctx context.Context, t *Ticket) *outcome {
	o := &outcome{}
	r.wg.Go(func() {
		o.err = r.Acquire(ctx, t)
		if o.started = time.Since(r.began); o.err == nil {
			time.Sleep(time.Second)
			r.Release(t)
		}
	})
	synctest.Wait()
	return o
}

func (r *rig) calls(n int, tool *Tool, tenant string, memoryMB int) []*outcome {
	all := make([]*outcome, n)
	for i := range all {
		all[i] = r.call(r.t.Context(), &Ticket{Tool: tool, Tenant: tenant, MemoryMB: memoryMB})
	}
	return all
}

func (r *rig) wantStarts(outcomes []*outcome, seconds ...float64) {
	r.t.Helper()
	r.wg.Wait()
	var got []float64
	for _, o := range outcomes {
		if o.err != nil {
			r.t.Errorf("a call failed: %v", o.err)
		}
		got = append(got, o.started.Seconds())
	}
	if !slices.Equal(got, seconds) {
		r.t.Errorf("calls started at %v, want %v", got, seconds)
	}
}

func (r *rig) wantRefusal(err error, reason string) (retryAfter time.Duration) {
	r.t.Helper()
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok || !strings.Contains(refusal.Reason, reason) || refusal.RetryAfter <= 0 {
		r.t.Fatalf("got %#v, want a refusal with %q and a retry hint", err, reason)
	}
	return refusal.RetryAfter
}

func TestEachLimitMakesCallsWait(t *testing.T) {
	withRig(t, Limits{2, 10, 100}, func(r *rig) { r.wantStarts(r.calls(5, r.tool(0, 0), "", 0), 0, 0, 1, 1, 2) })
	withRig(t, Limits{9, 10, 100}, func(r *rig) { r.wantStarts(r.calls(3, r.tool(0, 0), "", 50), 0, 0, 1) })
	withRig(t, Limits{9, 10, 100}, func(r *rig) { r.wantStarts(r.calls(3, r.tool(1, 0), "", 0), 0, 1, 2) })
	withRig(t, Limits{9, 10, 100}, func(r *rig) { r.wantStarts(r.calls(3, r.tool(0, 4), "", 0), 0, 0.25, 0.5) })
	withRig(t, Limits{9, 10, 100}, func(r *rig) { r.wantStarts(r.calls(2, r.tool(0, 0.1), "", 0), 0, 10) })
}

func TestRateCountsStartsNotArrivals(t *testing.T) {
	withRig(t, Limits{2, 10, 100}, func(r *rig) {
		r.calls(2, r.tool(0, 0), "", 0)
		r.wantStarts(r.calls(2, r.tool(0, 4), "", 0), 1, 1.25)
	})
}

func TestFloodDelaysOthersByOneCall(t *testing.T) {
	withRig(t, Limits{1, 10000, 100}, func(r *rig) {
		r.calls(5000, r.tool(0, 0), "", 0)
		r.wantStarts(r.calls(2, r.tool(0, 0), "", 0), 1, 3)
	})
	withRig(t, Limits{9, 10000, 100}, func(r *rig) {
		tool := r.tool(1, 0)
		r.calls(100, tool, "flood", 0)
		r.wantStarts(append(r.calls(2, tool, "other", 0), r.calls(1, r.tool(0, 0), "flood", 0)...), 1, 3, 0)
	})
}

func TestSmallCallsCannotStarveALargeOne(t *testing.T) {
	withRig(t, Limits{9, 100, 100}, func(r *rig) {
		small := r.tool(0, 0)
		r.calls(1, small, "", 30)
		large := r.calls(1, r.tool(0, 0), "", 100)
		r.wantStarts(slices.Concat(large, r.calls(1, small, "", 30), r.calls(1, r.tool(0, 0), "", 0)), 1, 2, 0)
	})
}

func TestFullQueueShedsTheFlood(t *testing.T) {
	withRig(t, Limits{1, 3, 100}, func(r *rig) {
		flood := r.calls(5, r.tool(0, 0), "", 0)
		r.wantStarts(r.calls(1, r.tool(0, 0), "", 0), 1)
		r.wantStarts(flood[:3], 0, 2, 3)
		r.wantRefusal(flood[3].err, "queue is full")
		r.wantRefusal(flood[4].err, "queue is full")
	})
}

func TestCanceledCallFreesItsPlace(t *testing.T) {
	withRig(t, Limits{1, 1, 100}, func(r *rig) {
		tool := r.tool(0, 1)
		r.calls(1, tool, "", 0)
		ctx, cancel := context.WithCancel(r.t.Context())
		canceled := r.call(ctx, &Ticket{Tool: tool})
		cancel()
		synctest.Wait()
		r.wantStarts(r.calls(1, tool, "", 0), 1)
		if !errors.Is(canceled.err, context.Canceled) || canceled.started != 0 {
			t.Errorf("the canceled call ended with %+v", canceled)
		}
	})
}

func TestHopelessWaitIsRefusedAtOnce(t *testing.T) {
	withRig(t, Limits{9, 9, 100}, func(r *rig) {
		tool := r.tool(0, 1)
		r.calls(3, tool, "", 0)
		o := r.call(r.t.Context(), &Ticket{Tool: tool, Deadline: time.Now().Add(2 * time.Second)})
		if after := r.wantRefusal(o.err, "deadline"); after != 3*time.Second {
			t.Errorf("RetryAfter = %v, want 3s", after)
		}
	})
}

func TestNewLimitsReachWaitingCalls(t *testing.T) {
	withRig(t, Limits{9, 9, 100}, func(r *rig) {
		tool := r.tool(1, 0)
		calls := r.calls(3, tool, "", 0)
		r.Limit(tool, 2, 0)
		r.wantStarts(calls, 0, 0, 1)
	})
}

func TestCloseFailsWaitingCalls(t *testing.T) {
	withRig(t, Limits{1, 9, 100}, func(r *rig) {
		calls := r.calls(2, r.tool(0, 0), "", 0)
		r.Close()
		r.wantStarts(calls[:1], 0)
		if !errors.Is(calls[1].err, ErrClosed) {
			t.Errorf("the waiting call got %v", calls[1].err)
		}
	})
}

func (r *rig) hold(t *Ticket) *Ticket {
	if err := r.Acquire(r.t.Context(), t); err != nil {
		r.t.Fatal(err)
	}
	return t
}

func TestChildrenShareTheirParentsSlot(t *testing.T) {
	withRig(t, Limits{1, 9, 100}, func(r *rig) {
		tool := r.tool(0, 0)
		parent := r.hold(&Ticket{Tool: tool})
		other := r.calls(1, tool, "", 0)[0]
		first := r.call(r.t.Context(), &Ticket{Tool: tool, Parent: parent})
		second := r.call(r.t.Context(), &Ticket{Tool: tool, Parent: parent})
		time.Sleep(1500 * time.Millisecond)
		r.Release(parent) // the second child keeps the slot
		r.wantStarts([]*outcome{first, second, other}, 0, 1, 2)
	})
}

func TestChildNeverWaitsForWhatParentsHold(t *testing.T) {
	withRig(t, Limits{9, 9, 100}, func(r *rig) {
		a, b := r.tool(1, 0), r.tool(1, 0)
		runningA, runningB := r.hold(&Ticket{Tool: a, MemoryMB: 60}), r.hold(&Ticket{Tool: b})
		ctx := r.t.Context()
		r.wantRefusal(r.call(ctx, &Ticket{Tool: a, Parent: runningA}).err, "concurrency of 1")
		r.wantRefusal(r.call(ctx, &Ticket{Tool: r.tool(0, 0), MemoryMB: 60, Parent: runningA}).err, "memory budget")

		// A may wait for B, until B turns out to need A.
		crossing := r.call(ctx, &Ticket{Tool: b, Parent: runningA})
		if r.Load().Waiting != 1 {
			t.Fatal("a child did not wait for a call that could end by itself")
		}
		r.wantRefusal(r.call(ctx, &Ticket{Tool: a, Parent: runningB}).err, "concurrency of 1")
		r.wantRefusal(crossing.err, "concurrency of 1")
		r.Release(runningA)
		r.Release(runningB)
	})
}

func TestParentsLeaveMemoryForChildren(t *testing.T) {
	withRig(t, Limits{99, 99, 100}, func(r *rig) {
		tool := r.tool(0, 0)
		for range 20 {
			r.wg.Go(func() {
				parent := r.hold(&Ticket{Tool: tool, MemoryMB: 25, Nests: true})
				defer r.Release(parent)
				time.Sleep(time.Second)
				r.Release(r.hold(&Ticket{Tool: tool, MemoryMB: 25, Parent: parent}))
			})
		}
	})
}

func BenchmarkUncontended(b *testing.B) {
	s, tool := New(Limits{256, 10000, 4096}), &Tool{}
	b.RunParallel(func(pb *testing.PB) {
		t := &Ticket{}
		for pb.Next() {
			*t = Ticket{Tool: tool, MemoryMB: 64}
			if err := s.Acquire(b.Context(), t); err != nil {
				b.Error(err)
			}
			s.Release(t)
		}
	})
}

// fanOut starts a parent with n children, and ends it after them.
func (r *rig) fanOut(n int, tool *Tool) []*outcome {
	parent := &Ticket{Tool: r.tool(0, 0)}
	if err := r.Acquire(r.t.Context(), parent); err != nil {
		r.t.Fatal(err)
	}
	children := make([]*outcome, n)
	for i := range children {
		children[i] = r.call(r.t.Context(), &Ticket{Tool: tool, Parent: parent})
	}
	r.wg.Go(func() {
		time.Sleep(time.Hour)
		r.Release(parent)
	})
	return children
}

func TestNestedCallsTakeTurnsWithOthers(t *testing.T) {
	soon := func(r *rig, o *outcome, by time.Duration) {
		t.Helper()
		if r.wg.Wait(); o.err != nil || o.started > by {
			t.Errorf("the call started at %v with the error %v, want by %v", o.started, o.err, by)
		}
	}
	withRig(t, Limits{4, 1000, 100}, func(r *rig) { // for slots
		r.fanOut(200, r.tool(0, 0))
		soon(r, r.calls(1, r.tool(0, 0), "", 0)[0], time.Second)
	})
	for _, limit := range []struct {
		concurrency int
		qps         float64
	}{{1, 0}, {0, 1}} {
		withRig(t, Limits{9, 1000, 100}, func(r *rig) { // for one tool
			tool := r.tool(limit.concurrency, limit.qps)
			r.fanOut(200, tool)
			soon(r, r.calls(1, tool, "other", 0)[0], 2*time.Second)
		})
		withRig(t, Limits{9, 1000, 100}, func(r *rig) { // and the other way round
			tool := r.tool(limit.concurrency, limit.qps)
			r.calls(200, tool, "flood", 0)
			soon(r, r.fanOut(1, tool)[0], 2*time.Second)
		})
	}
	withRig(t, Limits{4, 10, 100}, func(r *rig) { // for a place in the queue
		children := r.fanOut(14, r.tool(0, 0))
		soon(r, r.calls(1, r.tool(0, 0), "", 0)[0], time.Second)
		r.wantRefusal(children[13].err, "the queue is full")
	})
}
