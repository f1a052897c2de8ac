// Package scheduler decides when each call runs. It enforces a host-wide limit
// on running calls, a memory budget, each tool's concurrency and rate, and a
// bound on waiting calls.
//
// While nobody waits, a call to a tool without limits of its own costs one
// atomic operation to start and one to end. All else happens under one lock.
package scheduler

import (
	"container/list"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// Limits bound the calls of all tools together.
type Limits struct {
	Running  int // calls that hold a slot
	Waiting  int
	MemoryMB int
}

// A Ticket is one call's claim on the scheduler. Fill in the exported fields,
// pass it to Acquire and, if that succeeds, to Release. It must not be copied
// in between.
type Ticket struct {
	Tool     *Tool
	Tenant   string
	MemoryMB int       // at most Limits.MemoryMB
	Deadline time.Time // if set, a wait that cannot end before it is refused at once
	Parent   *Ticket   // the running call that makes this one, if any
	Nests    bool      // the call is likely to become a Parent

	// Waited is how long Acquire blocked.
	Waited time.Duration

	counted bool   // in Tool.running
	shared  bool   // it has yet to get a grant: see AcquireShared
	resumed uint32 // the gate's count when its turn came
	family
}

// A Refusal says that a call cannot wait for its turn.
type Refusal struct {
	Reason     string
	RetryAfter time.Duration
	Cause      error // the context's error, if its deadline ended the wait
}

func (r *Refusal) Error() string { return r.Reason }
func (r *Refusal) Unwrap() error { return r.Cause }

// ErrClosed ends the calls that wait when the scheduler closes.
var ErrClosed = errors.New("the scheduler is closed")

// usage packs the slots and the memory in use into one word, so that a call
// takes both or neither without a lock:
//
//	bit 63: calls are waiting | bits 24-62: MiB | bits 0-23: slots
type usage = uint64

const (
	memoryShift       = 24
	contended   usage = 1 << 63
	maxSlots          = 1<<memoryShift - 1
	maxMemoryMB       = 1<<31 - 1
)

func usageOf(slots, memoryMB int) usage { return usage(slots) | usage(memoryMB)<<memoryShift }
func slotsIn(u usage) int               { return int(u & maxSlots) }
func memoryIn(u usage) int              { return int(u &^ contended >> memoryShift) }

// A Scheduler is safe for concurrent use.
type Scheduler struct {
	limits Limits
	_      [128]byte // keeps used, which every call writes, off the cache line of limits
	used   atomic.Uint64
	_      [128]byte

	mu       sync.Mutex
	tools    list.List // of each *Tool with waiting calls, next turn first
	nested   list.List // of each waiting nested call's *waiter, oldest first
	waiting  int
	parentMB int // the memory that parents hold
	alarm    *time.Timer
	closed   bool

	nestedNext bool // it is the turn of nested calls
}

// New returns a scheduler that enforces limits.
func New(limits Limits) *Scheduler {
	limits.Running = min(limits.Running, maxSlots)
	limits.MemoryMB = min(limits.MemoryMB, maxMemoryMB)
	return &Scheduler{limits: limits}
}

// Acquire blocks until the call may run. It fails with a *Refusal, with
// ErrClosed, or with the error of a canceled ctx.
func (s *Scheduler) Acquire(ctx context.Context, t *Ticket) error {
	if t.Parent == nil && !t.Nests && !t.Tool.limited.Load() && s.take(1, t.MemoryMB, contended) {
		return nil
	}
	w, err := s.join(t)
	if w == nil {
		return err
	}
	return s.wait(ctx, w)
}

// Release ends a call that Acquire let run.
func (s *Scheduler) Release(t *Ticket) {
	alone := t.Parent == nil && !t.counted && !t.shared && t.end()
	if alone && s.used.Add(-usageOf(1, t.MemoryMB))&contended == 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !alone {
		s.giveBack(t)
	}
	s.sendBack(t)
	s.dispatch()
}

// Close fails the calls that wait, now and from now on.
func (s *Scheduler) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	for s.nested.Len() > 0 {
		s.wake(s.nested.Front().Value.(*waiter), ErrClosed)
	}
	for s.tools.Len() > 0 {
		s.wake(s.tools.Front().Value.(*Tool).next(), ErrClosed)
	}
	s.dispatch()
}

// Load counts the slots in use, the memory promised and the calls that wait.
func (s *Scheduler) Load() Limits {
	s.mu.Lock()
	defer s.mu.Unlock()
	used := s.used.Load()
	return Limits{Running: slotsIn(used), Waiting: s.waiting, MemoryMB: memoryIn(used)}
}

// take claims slots and memory if both are free and no bit of unless is set.
func (s *Scheduler) take(slots, memoryMB int, unless usage) bool {
	for {
		used := s.used.Load()
		if used&unless != 0 || slotsIn(used)+slots > s.limits.Running || memoryIn(used)+memoryMB > s.limits.MemoryMB {
			return false
		}
		if s.used.CompareAndSwap(used, used+usageOf(slots, memoryMB)) {
			return true
		}
	}
}

// join starts the call, refuses it, or returns its place in the queue.
func (s *Scheduler) join(t *Ticket) (*waiter, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, ErrClosed
	}
	if t.Parent != nil && !s.adopt(t.Parent) {
		t.Parent = nil // it has ended, and holds nothing
	}
	now := time.Now()
	if s.waiting == 0 && s.start(t, now) {
		return nil, nil
	}
	if refusal := t.tooLate(t.Tool.delay(t, now), now); refusal != nil {
		return nil, refusal
	}
	w := s.enqueue(t, now)
	s.dispatch()
	if s.waiting > s.limits.Waiting {
		s.shed(w, now)
		s.dispatch()
	}
	return w, nil
}

// tooLate refuses a call that its tool's rate delays past its deadline.
func (t *Ticket) tooLate(delay time.Duration, now time.Time) *Refusal {
	if delay <= 0 || t.Tool.rate == nil || t.Deadline.IsZero() || !now.Add(delay).After(t.Deadline) {
		return nil
	}
	return &Refusal{
		Reason:     fmt.Sprintf("at the tool's rate of %v calls a second, the call could not start before its deadline", t.Tool.rate.Limit()),
		RetryAfter: delay,
	}
}

func (s *Scheduler) wait(ctx context.Context, w *waiter) error {
	select {
	case <-w.done:
	case <-ctx.Done():
		s.mu.Lock()
		if w.place != nil {
			s.wake(w, gaveUp(ctx, w.Ticket))
			s.dispatch()
		}
		s.mu.Unlock()
	}
	w.Waited = time.Since(w.since)
	if w.err == nil && ctx.Err() != nil { // its turn came too late
		return s.abandon(ctx, w.Ticket)
	}
	return w.err
}

// abandon gives back the turn of a call whose ctx has ended.
func (s *Scheduler) abandon(ctx context.Context, t *Ticket) error {
	s.Release(t)
	s.mu.Lock()
	defer s.mu.Unlock()
	return gaveUp(ctx, t)
}

func gaveUp(ctx context.Context, t *Ticket) error {
	if !errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return ctx.Err()
	}
	return overdue(t)
}

// Overdue is what Acquire gives when a deadline passes, for a call that had
// another wait in its place.
func (s *Scheduler) Overdue(t *Ticket) *Refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	return overdue(t)
}

func overdue(t *Ticket) *Refusal {
	return &Refusal{
		Reason:     "the call's deadline passed while it waited for its turn",
		RetryAfter: t.Tool.retryAfter(t, time.Now()),
		Cause:      context.DeadlineExceeded,
	}
}

// start gives the call all that it needs, or nothing.
func (s *Scheduler) start(t *Ticket, now time.Time) bool {
	if !t.Tool.open(now) || s.crowdsOutChildren(t) {
		return false
	}
	borrows := t.Parent != nil && t.Parent.canLend()
	slots := 1
	if borrows {
		slots = 0
	}
	if !s.take(slots, t.MemoryMB, 0) {
		return false
	}
	if borrows {
		t.lender, t.Parent.borrower = t.Parent, t
	}
	t.Tool.enter(t, now)
	if t.Nests {
		s.adopt(t)
	}
	return true
}

// giveBack undoes start.
func (s *Scheduler) giveBack(t *Ticket) {
	if t.counted {
		t.Tool.running--
	}
	if t.shared {
		t.Tool.gate.asking--
	}
	s.used.Add(-usageOf(s.leaveFamily(t), t.MemoryMB))
}
