package host

import (
	"context"
	"errors"

	"github.com/toolcrib/toolcrib/host/internal/scheduler"
)

// schedule waits for the call's turn. Its slot is given back by execute.
func (c *call) schedule(ctx context.Context) *Error {
	t := &c.ticket
	t.Tool, t.Tenant, t.MemoryMB, t.Nests = c.tool.queue, c.req.Tenant, c.tool.memoryMB, len(c.tool.Permissions.Tools) > 0
	if c.parent != nil {
		t.Parent = &c.parent.ticket
	}
	if c.tool.RateLimit.QPS > 0 && t.Deadline.IsZero() {
		t.Deadline, _ = ctx.Deadline()
	}
	c.announce(ctx, EventQueued)
	var err error
	if c.tool.limit != nil && c.host.opts.Limiter != nil {
		err = c.acquireShared(ctx)
	} else {
		err = c.host.scheduler.Acquire(ctx, t)
	}
	if c.result.Queued = t.Waited; err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*scheduler.Refusal](err); ok {
		return turnedAway(refusal)
	}
	if errors.Is(err, scheduler.ErrClosed) {
		return blame(ctx, closedError())
	}
	// The cause may name addresses, which are not for a model.
	return blame(ctx, fail(DependencyUnavailable, "the store that keeps the tool's rate limit is unavailable; the tool did not run").because(err))
}

func turnedAway(r *scheduler.Refusal) *Error {
	return &Error{Class: RateLimited, Message: r.Reason + "; the tool did not run", RetryAfter: r.RetryAfter, Cause: r.Cause}
}

// acquireShared waits for the call's turn both here and among the replicas.
func (c *call) acquireShared(ctx context.Context) error {
	sched, queue := c.host.scheduler, c.tool.queue
	for above := c.parent; above != nil && c.tool.limit.Concurrency > 0; above = above.parent {
		if above.claim != nil {
			above.claim.Nest()
		}
	}
	c.claim = c.host.opts.Limiter.Claim(*c.tool.limit, func() { sched.Resume(queue) })
	err := sched.AcquireShared(ctx, &c.ticket, func(ctx context.Context) (_ scheduler.Answer, err error) {
		defer recovered(&err)
		answer, err := c.claim.Ask(ctx)
		return scheduler.Answer(answer), err
	})
	if err != nil {
		c.claim.Release()
	}
	return err
}
