package host

import (
	"context"
	"sync"
	"sync/atomic"
)

// inFlight counts the work under way, for Close. The count is spread over
// counters, so that calls on different cores rarely write the same cache line.
type inFlight struct {
	closing  atomic.Bool
	assigned atomic.Uint32
	drained  chan struct{}
	once     sync.Once
	counters [32]counter
}

type counter struct {
	_ [120]byte
	atomic.Int64
}

func (f *inFlight) counter() *counter {
	return &f.counters[f.assigned.Add(1)%uint32(len(f.counters))]
}

// enter counts new work, and reports whether it may go ahead. Either way leave must follow.
func (f *inFlight) enter(c *counter) bool {
	c.Add(1)
	return !f.closing.Load()
}

func (f *inFlight) leave(c *counter) {
	if c.Add(-1); f.closing.Load() {
		f.signalIfIdle()
	}
}

func (f *inFlight) signalIfIdle() bool {
	for i := range f.counters {
		if f.counters[i].Load() != 0 {
			return false
		}
	}
	f.once.Do(func() { close(f.drained) })
	return true
}

func (f *inFlight) drain(ctx context.Context) error {
	if f.closing.Store(true); f.signalIfIdle() {
		return nil
	}
	select {
	case <-f.drained:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
