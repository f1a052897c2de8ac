package host

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
)

// BatchOptions configure [Session.Batch].
type BatchOptions struct {
	// CancelOnFailure ends the other calls as [SiblingCanceled] once one has failed.
	CancelOnFailure bool
}

// Batch runs the calls of one model turn, and returns their results in the same
// order. Neighbours that are concurrency-safe overlap. Any other call runs alone,
// after those before it and before those after it.
func (s *Session) Batch(ctx context.Context, requests []Request, opts BatchOptions) []Result {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	results := make([]Result, len(requests))
	finish := func(ctx context.Context, i int, c *call) {
		defer c.end()
		c.pass(ctx, performance)
		if c.conclude(ctx) != nil && opts.CancelOnFailure {
			cancel(&interruption{SiblingCanceled, fmt.Sprintf("canceled because call %d of the batch, to %s, failed", i+1, c.result.Tool)})
		}
		results[i] = c.result
	}

	var overlapping errgroup.Group // whose functions never fail
	overlapping.SetLimit(s.host.opts.Limits.MaxRunning)
	for i, req := range requests {
		c := s.begin(ctx, req)
		ctx := c.prepare(ctx)
		switch {
		case c.result.Err != nil:
			finish(ctx, i, c)
		case c.traits.has(concurrencySafe):
			overlapping.Go(func() error {
				finish(ctx, i, c)
				return nil
			})
		default:
			_ = overlapping.Wait()
			finish(ctx, i, c)
		}
	}
	_ = overlapping.Wait()
	return results
}
