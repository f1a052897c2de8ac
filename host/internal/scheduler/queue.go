package scheduler

import (
	"container/list"
	"fmt"
	"time"
)

// Waiting calls stand in lanes, one for each tool and tenant. Tools take turns,
// and so do the lanes of a tool: whoever starts or ends a call goes to the back.
// Nested calls have a line of their own, which takes turns with all of those.

type lane struct {
	calls list.List     // of *waiter, oldest first
	place *list.Element // in Tool.turns
}

type waiter struct {
	*Ticket
	since time.Time
	place *list.Element // in its lane or in Scheduler.nested; nil once woken
	done  chan struct{}
	err   error
}

// next is the call whose turn it is, of a tool that has waiting calls.
func (tool *Tool) next() *waiter {
	return tool.turns.Front().Value.(*lane).calls.Front().Value.(*waiter)
}

func (s *Scheduler) enqueue(t *Ticket, since time.Time) *waiter {
	w := &waiter{Ticket: t, since: since, done: make(chan struct{})}
	s.waiting++
	s.used.Or(contended)
	if t.Parent != nil {
		w.place = s.nested.PushBack(w)
		return w
	}
	tool := t.Tool
	if tool.place == nil {
		tool.place = s.tools.PushBack(tool)
		tool.lanes = map[string]*lane{}
	}
	l := tool.lanes[t.Tenant]
	if l == nil {
		l = &lane{}
		l.place = tool.turns.PushBack(l)
		tool.lanes[t.Tenant] = l
	}
	w.place = l.calls.PushBack(w)
	return w
}

// wake takes w out of the queue, to run if err is nil.
func (s *Scheduler) wake(w *waiter, err error) {
	if w.Parent != nil {
		s.nested.Remove(w.place)
	} else {
		tool := w.Tool
		l := tool.lanes[w.Tenant]
		if l.calls.Remove(w.place); l.calls.Len() == 0 {
			tool.turns.Remove(l.place)
			delete(tool.lanes, w.Tenant)
		}
		if tool.turns.Len() == 0 {
			s.tools.Remove(tool.place)
			tool.place, tool.lanes = nil, nil
		}
	}
	s.waiting--
	w.place, w.err = nil, err
	close(w.done)
}

// sendBack ends the turn of t's tool and tenant.
func (s *Scheduler) sendBack(t *Ticket) {
	s.nestedNext = t.Parent == nil
	if t.Tool.place == nil {
		return
	}
	s.tools.MoveToBack(t.Tool.place)
	if l := t.Tool.lanes[t.Tenant]; l != nil {
		t.Tool.turns.MoveToBack(l.place)
	}
}

// shed refuses the newest call of the longest lane, so that a flood which fills
// the queue shuts out nobody else.
func (s *Scheduler) shed(newest *waiter, now time.Time) {
	victim, longest := newest, 0
	if newest.Parent == nil && newest.place != nil {
		own := &newest.Tool.lanes[newest.Tenant].calls
		victim, longest = own.Back().Value.(*waiter), own.Len()
	}
	if s.nested.Len() > longest {
		victim, longest = s.nested.Back().Value.(*waiter), s.nested.Len()
	}
	for e := s.tools.Front(); e != nil && longest*2 < s.waiting; e = e.Next() {
		for _, l := range e.Value.(*Tool).lanes {
			if l.calls.Len() > longest {
				victim, longest = l.calls.Back().Value.(*waiter), l.calls.Len()
			}
		}
	}
	s.wake(victim, &Refusal{
		Reason:     fmt.Sprintf("the queue is full, with %d calls waiting (MaxWaiting)", s.limits.Waiting),
		RetryAfter: victim.Tool.retryAfter(victim.Ticket, now),
	})
}

// A round is one pass over the waiting calls.
type round struct {
	now time.Time
	// starved is set once a call lacks memory. Those behind it then get none,
	// or a stream of small calls could keep a large one waiting for ever.
	starved bool
	alarm   time.Duration // until the first rate that holds a call back allows it
}

// dispatch starts every waiting call that can run.
func (s *Scheduler) dispatch() {
	r := round{now: time.Now()}
	if s.nestedNext {
		s.dispatchNested(&r)
		s.dispatchLanes(&r)
	} else {
		s.dispatchLanes(&r)
		s.dispatchNested(&r)
	}
	s.refuseDeadlocks(r.now)
	if s.waiting == 0 {
		s.used.And(^contended)
	}
	s.setAlarm(r.alarm)
}

func (s *Scheduler) dispatchLanes(r *round) {
	for e := s.tools.Front(); e != nil && slotsIn(s.used.Load()) < s.limits.Running; {
		before := e.Prev()
		w := e.Value.(*Tool).next()
		if !s.try(w, r) {
			e = e.Next()
			continue
		}
		if e = s.tools.Front(); before != nil {
			e = before.Next()
		}
	}
}

// try starts w if it can run, and otherwise notes in r what it waits for.
func (s *Scheduler) try(w *waiter, r *round) bool {
	switch {
	case !w.Tool.open(r.now):
		if d := w.Tool.untilTokens(1, r.now); d > 0 && (r.alarm == 0 || d < r.alarm) {
			r.alarm = d
		}
	case r.starved && w.MemoryMB > 0 && w.Parent == nil:
	case s.start(w.Ticket, r.now):
		s.wake(w, nil)
		s.sendBack(w.Ticket)
		return true
	case memoryIn(s.used.Load())+w.MemoryMB > s.limits.MemoryMB:
		r.starved = true
	}
	return false
}

func (s *Scheduler) setAlarm(after time.Duration) {
	switch {
	case after > 0 && s.alarm == nil:
		s.alarm = time.AfterFunc(after, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.dispatch()
		})
	case after > 0:
		s.alarm.Reset(after)
	case s.alarm != nil:
		s.alarm.Stop()
	}
}
