package scheduler

import (
	"container/list"
	"math"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// A Tool holds one tool's limits and its waiting calls. The zero Tool has no limits.
type Tool struct {
	limited atomic.Bool

	// Guarded by Scheduler.mu.
	concurrency int
	rate        *rate.Limiter
	gate        gate
	running     int
	parents     int // of those running
	lanes       map[string]*lane
	turns       list.List     // of each *lane, next turn first
	place       *list.Element // in Scheduler.tools
}

// Limit sets how many of the tool's calls may run at once and start in a
// second; zero is no limit. Calls that already wait get the new limits.
func (s *Scheduler) Limit(tool *Tool, concurrency int, qps float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	tool.concurrency = concurrency
	burst := Burst(qps)
	switch {
	case qps <= 0:
		tool.rate = nil
	case tool.rate == nil:
		tool.rate = rate.NewLimiter(rate.Limit(qps), burst)
	default:
		tool.rate.SetLimit(rate.Limit(qps))
		tool.rate.SetBurst(burst)
	}
	tool.limited.Store(concurrency > 0 || qps > 0)
	s.dispatch()
}

// Burst is how many calls may start together. Starts are evenly spaced, but timers
// are too coarse for that at high rates, so it is a hundredth of a second's calls.
func Burst(qps float64) int { return int(min(max(qps/100, 1), math.MaxInt32)) }

// open reports whether the tool's own limits let a call start.
func (tool *Tool) open(now time.Time) bool {
	return (tool.concurrency == 0 || tool.running < tool.concurrency) && tool.gate.open() && tool.untilTokens(1, now) == 0
}

func (tool *Tool) enter(t *Ticket, now time.Time) {
	if t.counted = tool.concurrency > 0; t.counted {
		tool.running++
	}
	if t.shared {
		tool.gate.asking++
		t.resumed = tool.gate.resumed
	} else {
		tool.spendToken(now)
	}
}

func (tool *Tool) spendToken(now time.Time) {
	if tool.rate != nil {
		tool.rate.ReserveN(now, 1)
	}
}

// untilTokens is the time until the tool's rate allows n more calls.
func (tool *Tool) untilTokens(n int, now time.Time) time.Duration {
	if tool.rate == nil {
		return 0
	}
	return tool.timeFor(max(float64(n)-tool.rate.TokensAt(now), 0))
}

// timeFor is how long the tool's rate takes to allow so many calls.
func (tool *Tool) timeFor(calls float64) time.Duration {
	const longest = 1 << 61
	return time.Duration(min(math.Round(calls/float64(tool.rate.Limit())*float64(time.Second)), longest))
}

// delay is the least time that the tool's rate makes a new call wait.
func (tool *Tool) delay(t *Ticket, now time.Time) time.Duration {
	ahead := 0
	if t.Parent == nil {
		ahead = max(tool.turns.Len()-1, 0)
		if own := tool.lanes[t.Tenant]; own != nil {
			ahead += own.calls.Len()
		}
	}
	delay := tool.untilTokens(ahead+1, now)
	if tool.rate != nil && tool.gate.due.After(now) {
		delay = max(delay, tool.gate.due.Sub(now)+tool.timeFor(float64(ahead)))
	}
	return delay
}

// retryAfter suggests when to repeat a refused call. Only a rate makes that
// predictable.
func (tool *Tool) retryAfter(t *Ticket, now time.Time) time.Duration {
	if delay := tool.delay(t, now); delay > 0 {
		return delay
	}
	return time.Second
}
