package host

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/toolcrib/toolcrib/host/internal/scheduler"
	"github.com/toolcrib/toolcrib/host/internal/validate"
	"github.com/toolcrib/toolcrib/spec"
)

type cacheKey [sha256.Size]byte

// A flightKey keeps the calls of different parents apart. A nested call that
// joined a stranger's flight might wait for a slot that its own parent holds.
type flightKey struct {
	cacheKey
	parent *call
}

// caching is how a tool's calls are keyed.
type caching struct {
	content cacheKey    // a digest of the tool
	paths   []spec.Path // of the inputs that count
}

func (b *builder) compileCaching() {
	if !b.Cache.Enabled {
		return
	}
	if b.sensitive {
		b.refuse("spec.cache", "cannot be enabled, since the tool's data is sensitive and stays out of stores")
	}
	paths, err := b.CacheKey()
	if err != nil {
		b.refuse("spec.cache.keyTemplate", "%v", err)
	}
	if paths == nil {
		paths = []spec.Path{nil}
	}
	for _, name := range b.schemas.runtimeOnly { // which may say whose data it is
		paths = append(slices.Clip(paths), spec.Path{name})
	}
	content, err := json.Marshal(b.Tool)
	if err != nil || b.source.function != nil {
		content = []byte(rand.Text()) // what has no digest is unlike all else
	}
	b.caching = &caching{sha256.Sum256(content), paths}
}

func (c *call) cacheKey() cacheKey {
	content := c.tool.caching.content[:]
	if len(c.tool.Permissions.Tools) > 0 { // any tool that it reaches may have been edited
		content = binary.BigEndian.AppendUint64(content, c.host.registry.changes.Load())
	}
	return c.keyFor(content)
}

// keyFor adds to a tool's content all that tells its calls apart.
func (c *call) keyFor(content []byte) cacheKey {
	key := append(make([]byte, 0, 256), content...)
	// Each part ends with its length, so no two lists of parts give the same bytes.
	end := func(longer []byte) { key = binary.BigEndian.AppendUint64(longer, uint64(len(longer)-len(key))) }
	end(append(key, c.req.Tenant...))
	var rules []byte // which decide what the tool's nested calls may do
	if c.session != nil {
		rules = c.session.rulesText
	}
	end(append(key, rules...))
	for _, path := range c.tool.caching.paths {
		if value, ok := validate.Lookup(c.input, path); ok {
			end(c.appendFingerprint(key, value))
		} else {
			end(key)
		}
	}
	return sha256.Sum256(key)
}

// A recording is what one run of a tool gave.
type recording struct {
	output  json.RawMessage
	chunks  []json.RawMessage
	size    int
	secrets []secretUse // see recall
	local   bool        // see markLocal

	// These are for the calls that waited for the run, and are not cached.
	err       *Error
	logs      []LogLine
	queued    time.Duration
	sensitive bool
	unshared  bool
	started   bool
	fresh     bool
}

// produce gets the output: from the cache, from an identical call in flight, or by running the tool.
func (c *call) produce(ctx context.Context) *Error {
	if c.tool.caching == nil || c.traits.has(destructive) || c.sensitive.Load() {
		return c.runTool(ctx)
	}
	key := c.cacheKey()
	if kept, ok := c.recall(ctx, key); ok {
		return c.replay(ctx, kept)
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	f := c.newFlight(ctx, key, stop)
	made, led, err := c.host.flights.Do(ctx, flightKey{key, c.parent}, f.run)
	// One who leaves a run that goes on cannot know what it calls. The run itself tells the calls above.
	if made == nil && c.tool.mayNest() || made != nil && made.sensitive {
		c.sensitive.Store(true)
	}
	if unread := f.detach(); unread != nil {
		return stoppedReading(unread)
	}
	if led = led && made != nil && made.fresh; led {
		c.result.Logs, c.result.Queued = made.logs, made.queued
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded) && made != nil && made.fresh && !made.started:
		return turnedAway(c.host.scheduler.Overdue(&scheduler.Ticket{Tool: c.tool.queue, Tenant: c.req.Tenant}))
	case err != nil:
		return blame(ctx, toolError(err))
	case !led && (made.unshared || !slices.Equal(made.secrets, c.ownSecrets(ctx, made.secrets))):
		return c.runTool(ctx) // the flight ran with another caller's approvals or secrets
	case made.err != nil:
		own := *made.err
		return &own
	case led:
		c.result.Output = slices.Clone(made.output)
		return nil
	}
	return c.replay(ctx, made)
}

func (c *call) replay(ctx context.Context, r *recording) *Error {
	if r.local {
		c.parent.markLocal()
	}
	for _, chunk := range r.chunks {
		if err := c.emit(ctx, slices.Clone(chunk)); err != nil {
			return toolError(err)
		}
	}
	c.result.Output, c.result.Cached = slices.Clone(r.output), true
	return nil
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
