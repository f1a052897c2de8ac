package host

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/toolcrib/toolcrib/host/internal/scheduler"
	"github.com/toolcrib/toolcrib/host/internal/validate"
	"github.com/toolcrib/toolcrib/spec"
)

type cacheKey [sha256.Size]byte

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
