package scheduler

import (
	"context"
	"time"
)

// A tool's limits may also bind other processes. Its calls still wait here, in
// their usual order, and one whose turn has come asks whether it may start. If
// not, it gives back its slot and returns to its place, and the tool is paused.
// So a call holds nothing while it waits for other processes.

// An Answer says whether the limits that processes share let a call start.
type Answer struct {
	Granted       bool
	Delay         time.Duration // the least that the rate makes the call wait
	HeldByParents bool          // parents have all of the concurrency
}

// A gate holds back the calls of a tool with shared limits. The zero gate is open.
type gate struct {
	paused  bool
	resumed uint32    // counts calls of Resume, so that none is lost while a call asks
	due     time.Time // before which the shared rate allows no call
	asking  int
	// streak counts the grants since the last refusal. One call more than that
	// may ask at once, so a long queue does not rush at each free slot.
	streak int
}

const longestStreak = 63

func (g *gate) open() bool { return !g.paused && g.asking <= g.streak }

// AcquireShared is Acquire for a call that also needs a grant from ask. After
// ask has denied one, Resume must follow. An error from ask ends the wait.
func (s *Scheduler) AcquireShared(ctx context.Context, t *Ticket, ask func(context.Context) (Answer, error)) error {
	since := time.Now()
	defer func() { t.Waited = time.Since(since) }()
	t.shared = true
	w, err := s.join(t)
	for {
		if w != nil {
			err = s.wait(ctx, w)
		}
		if err != nil {
			return err
		}
		var answer Answer
		switch answer, err = ask(ctx); {
		case err != nil && ctx.Err() != nil:
			return s.abandon(ctx, t)
		case err != nil:
			s.Release(t)
			return err
		case answer.Granted:
			s.confirm(t)
			return nil
		}
		w, err = s.stepBack(t, since, answer)
	}
}

// Resume lets the tool's calls ask again.
func (s *Scheduler) Resume(tool *Tool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	tool.gate.paused = false
	tool.gate.resumed++
	if tool.place == nil { // nobody is left to keep it up to date
		tool.gate.due = time.Time{}
	}
	s.dispatch()
}

func (s *Scheduler) confirm(t *Ticket) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := &t.Tool.gate
	t.shared = false
	g.asking--
	g.streak, g.due = min(g.streak+1, longestStreak), time.Time{}
	t.Tool.spendToken(time.Now())
	s.dispatch()
}

// stepBack undoes the start of a call that was denied, and returns its place in the queue.
func (s *Scheduler) stepBack(t *Ticket, since time.Time, answer Answer) (*waiter, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	s.giveBack(t)
	t.counted, t.lender = false, nil
	t.state.Store(childless)
	g := &t.Tool.gate
	g.paused, g.streak, g.due = g.resumed == t.resumed, 0, now.Add(answer.Delay)

	defer s.dispatch()
	if s.closed {
		return nil, ErrClosed
	}
	if refusal := t.tooLate(answer.Delay, now); refusal != nil {
		return nil, refusal
	}
	w := s.enqueue(t, since)
	s.restoreTurn(w)
	if s.waiting > s.limits.Waiting {
		s.shed(w, now)
	}
	if answer.HeldByParents {
		s.refuseNested(t.Tool, now)
	}
	return w, nil
}

// restoreTurn moves w ahead of the calls that came after it.
func (s *Scheduler) restoreTurn(w *waiter) {
	line := &s.nested
	if s.nestedNext = w.Parent != nil; !s.nestedNext {
		l := w.Tool.lanes[w.Tenant]
		w.Tool.turns.MoveToFront(l.place)
		line = &l.calls
	}
	e := line.Front()
	for e.Value.(*waiter).since.Before(w.since) {
		e = e.Next()
	}
	line.MoveBefore(w.place, e)
}

// refuseNested fails the nested calls that wait for a tool whose concurrency parents hold.
func (s *Scheduler) refuseNested(tool *Tool, now time.Time) {
	for e := s.nested.Front(); e != nil; {
		w := e.Value.(*waiter)
		if e = e.Next(); w.Tool == tool {
			s.refuseChild(w, tool.concurrencyText(), now)
		}
	}
}
