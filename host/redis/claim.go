package redis

import (
	"context"

	"github.com/toolcrib/toolcrib/host"
)

// A claim is one call's part in a limit. Its methods change what the replica
// has to report, and leave the reporting to the limit's goroutine.
type claim struct {
	limit   *limit
	terms   host.Limit
	retry   func()
	replies chan reply

	// Guarded by Store.mu.
	granted, holds, nests, released bool
}

type reply struct {
	host.Answer
	err error
}

// Claim implements [host.Limiter].
func (s *Store) Claim(terms host.Limit, retry func()) host.Claim {
	s.mu.Lock()
	defer s.mu.Unlock()
	l := s.limits[terms.Tool]
	if l == nil {
		l = newLimit(s, terms.Tool)
		if !s.closed() {
			s.limits[terms.Tool] = l
			s.work.Go(l.run)
		}
	}
	l.terms = terms
	l.waiting++
	return &claim{limit: l, terms: terms, retry: retry, replies: make(chan reply, 1)}
}

func (c *claim) Ask(ctx context.Context) (host.Answer, error) {
	l, s := c.limit, c.limit.store
	s.mu.Lock()
	l.asking = append(l.asking, c)
	l.touch()
	s.mu.Unlock()
	select {
	case r := <-c.replies:
		return r.Answer, r.err
	case <-ctx.Done():
		return host.Answer{}, ctx.Err()
	case <-s.closing:
		return host.Answer{}, errClosed
	}
}

// grant is called with Store.mu held.
func (c *claim) grant() {
	l := c.limit
	if c.released { // while Redis was deciding
		l.touch()
		return
	}
	l.waiting--
	if c.granted, c.holds = true, c.terms.Concurrency > 0; c.holds {
		l.held++
	}
}

func (c *claim) Nest() {
	l := c.limit
	l.store.mu.Lock()
	defer l.store.mu.Unlock()
	if c.holds && !c.nests && !c.released {
		c.nests = true
		l.parents++
		l.touch()
	}
}

func (c *claim) Release() {
	l := c.limit
	l.store.mu.Lock()
	defer l.store.mu.Unlock()
	c.released = true
	if c.nests {
		l.parents--
	}
	if c.holds {
		l.held--
		l.touch()
	}
	if !c.granted {
		if l.waiting--; l.waiting == 0 && l.inLine {
			l.touch()
			l.alarm.Reset(0) // or the next call would find its tool paused
		}
	}
}
