package scheduler

import (
	"context"
	"errors"
	"flag"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line overrides it
	os.Exit(m.Run())
}

// A plan is a call, and the calls that it makes all at once before its own work.
type plan struct {
	Tool, Tenant, MemoryMB int
	Arrive, Work, GiveUp   int // in tenths of a second; GiveUp 0 is never
	Nests                  bool
	Denials                int // by shared limits, before a grant or, if there are 3, a failure
	Children               []plan
}

const tools = 3

func plans(depth int) *rapid.Generator[plan] {
	return rapid.Custom(func(t *rapid.T) plan {
		upTo := func(n int) int { return rapid.IntRange(0, n).Draw(t, "") }
		p := plan{upTo(tools - 1), upTo(2), upTo(4), upTo(10), upTo(10), upTo(30), upTo(1) == 1, upTo(3), nil}
		if depth > 0 {
			p.Children = rapid.SliceOfN(plans(depth-1), 0, 3).Draw(t, "children")
		}
		return p
	})
}

// A watch checks the limits from outside the scheduler.
type watch struct {
	t           *rapid.T
	s           *Scheduler
	tools       [tools]Tool
	concurrency [tools]int
	qps         [tools]int
	shared      bool

	mu                sync.Mutex
	working, memoryMB int
	running           [tools]int
	lastStart         [tools]time.Time
	calls, results    atomic.Int32
}

func (w *watch) add(p plan, running, working int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.working += working
	w.running[p.Tool] += running
	w.memoryMB += running * p.MemoryMB
	if limit := w.concurrency[p.Tool]; limit > 0 && w.running[p.Tool] > limit {
		w.t.Errorf("%d calls of a tool run, over its limit of %d", w.running[p.Tool], limit)
	}
	if limits := w.s.limits; w.working > limits.Running || w.memoryMB > limits.MemoryMB || w.s.Load().Waiting > limits.Waiting {
		w.t.Errorf("%d calls work with %d MiB, and %+v is over %+v", w.working, w.memoryMB, w.s.Load(), limits)
	}
	if qps := w.qps[p.Tool]; qps > 0 && running > 0 {
		if gap := time.Since(w.lastStart[p.Tool]); gap < time.Second/time.Duration(qps)-time.Microsecond {
			w.t.Errorf("two calls started %v apart at %d a second", gap, qps)
		}
		w.lastStart[p.Tool] = time.Now()
	}
}

func (w *watch) runAll(ctx context.Context, all []plan, parent *Ticket) {
	var wg sync.WaitGroup
	for _, p := range all {
		wg.Go(func() { w.run(ctx, p, parent) })
	}
	wg.Wait()
}

func (w *watch) run(ctx context.Context, p plan, parent *Ticket) {
	const tenth = 100 * time.Millisecond
	time.Sleep(time.Duration(p.Arrive) * tenth)
	if p.GiveUp > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(p.GiveUp)*tenth)
		defer cancel()
	}
	t := &Ticket{Tool: &w.tools[p.Tool], Tenant: string(rune('a' + p.Tenant)), MemoryMB: p.MemoryMB, Parent: parent, Nests: p.Nests}
	t.Deadline, _ = ctx.Deadline()
	w.calls.Add(1)
	err := w.acquire(ctx, t, p.Denials)
	w.results.Add(1)
	if err != nil {
		return
	}
	w.add(p, 1, 0)
	w.runAll(ctx, p.Children, t)
	w.add(p, 0, 1)
	time.Sleep(time.Duration(p.Work) * tenth)
	w.add(p, -1, -1)
	w.s.Release(t)
}

func (w *watch) acquire(ctx context.Context, t *Ticket, denials int) error {
	if !w.shared {
		return w.s.Acquire(ctx, t)
	}
	asked := 0
	return w.s.AcquireShared(ctx, t, func(context.Context) (Answer, error) {
		if asked++; asked > denials {
			return Answer{Granted: true}, nil
		} else if asked == 3 {
			return Answer{}, errors.New("down")
		}
		delay := time.Duration(denials-1) * time.Second // with none, Resume races the denial
		time.AfterFunc(delay, func() { w.s.Resume(t.Tool) })
		return Answer{Delay: delay}, nil
	})
}

// A deadlock fails this test too: synctest notices when every goroutine is blocked.
func TestLimitsHoldAndEveryCallEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limits := Limits{
			Running:  rapid.IntRange(1, 4).Draw(t, "running"),
			Waiting:  rapid.IntRange(1, 12).Draw(t, "waiting"),
			MemoryMB: rapid.IntRange(4, 12).Draw(t, "memory"),
		}
		concurrency := rapid.SliceOfN(rapid.IntRange(0, 3), tools, tools).Draw(t, "concurrency")
		qps := rapid.SliceOfN(rapid.IntRange(0, 5), tools, tools).Draw(t, "qps")
		all := rapid.SliceOfN(plans(2), 1, 20).Draw(t, "calls")
		shared := rapid.Bool().Draw(t, "shared")
		if shared { // it is ask that keeps the rate then, and here it does not
			clear(qps)
		}
		rapid.SyncTest(t, func(t *rapid.T) {
			w := &watch{t: t, s: New(limits), concurrency: [tools]int(concurrency), qps: [tools]int(qps), shared: shared}
			for i := range w.tools {
				w.s.Limit(&w.tools[i], concurrency[i], float64(qps[i]))
			}
			w.runAll(context.Background(), all, nil)
			for i := range w.tools {
				if tool := &w.tools[i]; tool.running != 0 || tool.gate.asking != 0 {
					t.Errorf("at rest: %d calls of a tool run, and %d ask", tool.running, tool.gate.asking)
				}
			}
			if w.calls.Load() != w.results.Load() {
				t.Errorf("%d calls got %d results", w.calls.Load(), w.results.Load())
			}
			if used := w.s.used.Load(); used != 0 || w.s.waiting != 0 || w.s.parentMB != 0 {
				t.Errorf("at rest: usage %#x, %d waiting, parents hold %d MiB", used, w.s.waiting, w.s.parentMB)
			}
		})
	})
}
