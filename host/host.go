// Package host runs an agent's tools under hard limits.
//
// A [Host] holds tools: manifests from package spec ([Host.Add]) and Go
// functions ([AddFunc]). The program calls them with [Host.Call]. A [Session] is
// one model's view of them: it lists and searches tools, and runs the model's
// calls, singly or as a batch.
//
// Every call passes through the same stages: resolve, validate, pre-hooks,
// permission, cache, schedule, execute, validate output, post-hooks, persist.
// It ends in a whole [Result], and a failure is also an [*Error] with a [Class].
package host

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/toolcrib/toolcrib/host/internal/cache"
	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/host/internal/scheduler"
)

// A Host runs tools. It is safe for concurrent use.
type Host struct {
	opts      Options
	registry  registry
	scheduler *scheduler.Scheduler
	guests    *guests
	network   *egress.Client
	evalQueue scheduler.Tool

	cache   *cache.Store[cacheKey, *recording]
	flights cache.Flights[flightKey, *recording]
	results *cache.Store[string, *storedResult]

	fingerprints *cache.Store[spelling, cacheKey]

	calls     sync.Pool // of *call
	busy      inFlight
	closeOnce sync.Once
}

// New returns a Host with no tools. The zero Options is safe and useful. The
// maps and slices of opts must not change afterwards.
func New(ctx context.Context, opts Options) (*Host, error) {
	if err := opts.complete(); err != nil {
		return nil, fmt.Errorf("host: %w", err)
	}
	network, err := egress.New(opts.AllowNet, opts.AllowNetOnly, opts.Limits.MaxOutput, egress.Config(opts.Network))
	if err != nil {
		return nil, fmt.Errorf("host: AllowNet: %w", err)
	}
	if opts.Tracer != nil {
		network.Propagate = opts.Tracer.Propagate
	}
	guests, err := newGuests(ctx, opts.Sandbox)
	if err != nil {
		return nil, fmt.Errorf("host: %w", err)
	}
	limits := opts.Limits
	h := &Host{
		opts:      opts,
		guests:    guests,
		network:   network,
		scheduler: scheduler.New(scheduler.Limits{Running: limits.MaxRunning, Waiting: limits.MaxWaiting, MemoryMB: limits.MemoryBudgetMB}),
		cache:     cache.NewStore[cacheKey, *recording](limits.CacheBytes),
		results:   cache.NewStore[string, *storedResult](limits.ResultBytes),

		fingerprints: cache.NewStore[spelling, cacheKey](fingerprintBytes),
	}
	h.busy.drained = make(chan struct{})
	h.calls.New = func() any { return h.newCall() }
	return h, nil
}

// Close refuses new calls, waits for those under way, queued and nested ones
// included, and frees the sandbox.
//
// If ctx ends first, Close fails the queued calls, stops the running scripts and
// returns ctx's error. A running Go function ends only by its own context.
func (h *Host) Close(ctx context.Context) error {
	err := h.busy.drain(ctx)
	if err == nil {
		ctx = context.WithoutCancel(ctx) // nothing is left that could hold up the sandbox
	}
	h.closeOnce.Do(func() {
		h.scheduler.Close()
		h.network.Close()
		h.cache.Clear()
		h.results.Clear()
		h.fingerprints.Clear()
		err = cmp.Or(err, h.guests.close(ctx))
	})
	return err
}

// Stats is a Host's load at one moment.
type Stats struct {
	Running, Waiting int // calls
	MemoryMB         int // the memory limits of the running calls, together
}

// Stats reports the current load.
func (h *Host) Stats() Stats { return Stats(h.scheduler.Load()) }
