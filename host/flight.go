package host

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
)

// A flightKey keeps the calls of different parents apart. A nested call that
// joined a stranger's flight might wait for a slot that its own parent holds.
type flightKey struct {
	cacheKey
	parent *call
}

// A flight runs a tool for all who ask the same. It works on a copy of the call
// that started it, which may leave first.
type flight struct {
	*call
	key  cacheKey
	made recording

	mu     sync.Mutex
	leader Request // its callbacks; none once it has left
	stop   context.CancelCauseFunc
	unread error // from the leader's OnChunk
}

func (c *call) newFlight(ctx context.Context, key cacheKey, stop context.CancelCauseFunc) *flight {
	f := &flight{call: c.host.newCall(), key: key, leader: c.req, stop: stop}
	f.req, f.result, f.tool, f.input, f.traits = c.req, c.result, c.tool, slices.Clone(c.input), c.traits
	f.session, f.parent, f.depth, f.counter = c.session, c.parent, c.depth, c.counter
	f.req.OnChunk, f.req.OnProgress = f.record, f.forward
	f.ticket.Deadline, _ = ctx.Deadline()
	return f
}

func (f *flight) run(ctx context.Context) (_ *recording, err error) {
	defer recovered(&err) // this goroutine is not the program's to guard
	if kept, ok := f.host.cache.Get(f.key); ok && kept.secrets == nil {
		return kept, nil // another flight landed just now
	}
	shared, shares := f.sharedKey()
	if shares {
		if kept, ttl := f.recallShared(ctx, shared); kept != nil {
			f.keep(f.key, kept, ttl)
			return kept, nil
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	r := &f.made
	r.err = f.runTool(ctx)
	r.output, r.logs, r.queued, r.started, r.fresh = f.result.Output, f.result.Logs, f.result.Queued, f.started, true
	r.secrets, r.sensitive, r.local = f.secrets.all(), f.sensitive.Load(), f.local.Load()
	r.unshared = r.sensitive || f.unshared.Load()
	limit := f.host.opts.Limits.MaxOutput
	if r.size > limit {
		r.err = fail(ResultTooLarge, "the chunks of a cached tool are limited to %d bytes together (MaxOutput)", limit)
	}
	if r.err == nil && !r.unshared {
		f.keep(f.key, r, f.tool.Cache.TTL)
		if now, _ := f.sharedKey(); shares && now == shared { // or a tool that it reaches was edited meanwhile
			f.keepShared(shared, r)
		}
	}
	return r, nil
}

// sliceHeader is what a chunk costs beside its bytes.
const sliceHeader = 24

func (f *flight) record(chunk json.RawMessage) error {
	if f.made.size += len(chunk) + sliceHeader; f.made.size > f.host.opts.Limits.MaxOutput {
		return errTooManyChunks
	}
	f.made.chunks = append(f.made.chunks, slices.Clone(chunk))
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.leader.OnChunk != nil && f.unread == nil {
		if f.unread = f.leader.OnChunk(chunk); f.unread != nil {
			f.stop(f.unread)
		}
	}
	return nil
}

var errTooManyChunks = fail(ResultTooLarge, "too many chunks to cache")

func (f *flight) forward(p Progress) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.leader.OnProgress != nil {
		f.leader.OnProgress(p)
	}
}

// detach ends the leader's callbacks, and returns the error with which it stopped reading, if any.
func (f *flight) detach() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.leader = Request{}
	return f.unread
}
