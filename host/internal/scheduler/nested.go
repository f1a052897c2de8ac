package scheduler

import (
	"fmt"
	"sync/atomic"
	"time"
)

// A parent is a running call that makes calls, and may be waiting for them.
// Two rules keep it from deadlock. It lends its slot to one child at a time.
// And a child waits only for what calls other than parents hold, since those
// end by themselves; if that would not be enough, it is refused.

type family struct {
	state    atomic.Int32
	lender   *Ticket // whose slot this call runs in
	borrower *Ticket // the child that runs in this call's slot
}

const (
	childless int32 = iota
	parenting
	ended
)

// end marks a childless call as ended. It needs no lock, and fails if a child came first.
func (f *family) end() bool { return f.state.CompareAndSwap(childless, ended) }

func (f *family) canLend() bool { return f.borrower == nil && f.state.Load() == parenting }

// adopt counts t as a parent, unless it has ended.
func (s *Scheduler) adopt(t *Ticket) bool {
	if t.state.CompareAndSwap(childless, parenting) {
		s.parentMB += t.MemoryMB
		if t.counted {
			t.Tool.parents++
		}
	}
	return t.state.Load() == parenting
}

// leaveFamily ends t and returns the number of slots that this frees: none if
// the slot goes back to a parent or stays with a child.
func (s *Scheduler) leaveFamily(t *Ticket) int {
	if t.state.Swap(ended) == parenting {
		s.parentMB -= t.MemoryMB
		if t.counted {
			t.Tool.parents--
		}
	}
	if t.lender == nil && t.borrower == nil {
		return 1
	}
	if t.lender != nil {
		t.lender.borrower = t.borrower
	}
	if t.borrower != nil {
		t.borrower.lender = t.lender
	}
	return 0
}

// crowdsOutChildren holds back a likely parent while parents have half of the
// memory, so that a crowd of them leaves room for their children.
func (s *Scheduler) crowdsOutChildren(t *Ticket) bool {
	return t.Nests && t.Parent == nil && t.MemoryMB > 0 && s.parentMB > 0 && s.parentMB+t.MemoryMB > s.limits.MemoryMB/2
}

func (s *Scheduler) dispatchNested(r *round) {
	for e := s.nested.Front(); e != nil; {
		w := e.Value.(*waiter)
		e = e.Next()
		s.try(w, r)
	}
}

// refuseDeadlocks fails the nested calls that wait for what parents hold.
func (s *Scheduler) refuseDeadlocks(now time.Time) {
	for e := s.nested.Front(); e != nil; {
		w := e.Value.(*waiter)
		e = e.Next()
		switch {
		case w.Tool.concurrency > 0 && w.Tool.parents >= w.Tool.concurrency:
			s.refuseChild(w, w.Tool.concurrencyText(), now)
		case s.parentMB+w.MemoryMB > s.limits.MemoryMB:
			s.refuseChild(w, fmt.Sprintf("the memory budget of %d MiB (MemoryBudgetMB)", s.limits.MemoryMB), now)
		}
	}
}

func (tool *Tool) concurrencyText() string {
	return fmt.Sprintf("the tool's concurrency of %d", tool.concurrency)
}

func (s *Scheduler) refuseChild(w *waiter, held string, now time.Time) {
	s.wake(w, &Refusal{
		Reason:     held + " is taken by calls that wait for other tools, so this nested call cannot wait for it",
		RetryAfter: w.Tool.retryAfter(w.Ticket, now),
	})
}
