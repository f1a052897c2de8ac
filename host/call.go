package host

import (
	"context"
	"encoding/json"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/toolcrib/toolcrib/host/internal/scheduler"
)

// Call runs a tool for the program, which may call internal and deferred tools
// too. A model's calls belong in a [Session].
//
// The error is an [*Error]. Ending ctx ends the call, at any stage. A Go tool
// that calls another passes on its own ctx, which makes that a nested call.
func (h *Host) Call(ctx context.Context, req Request) (Result, error) {
	return h.begin(ctx, &req, nil).run(ctx)
}

// A call is one passage through the pipeline. Calls are pooled.
type call struct {
	host *Host
	home *counter
	// print is the method value c.log, made once.
	print func(slog.Level, string)
	callState
}

type callState struct {
	req     Request
	result  Result
	tool    *tool
	input   json.RawMessage // as the stages so far have left it
	traits  traits
	ticket  scheduler.Ticket
	counter *counter // in Host.busy

	claim    Claim       // on Options.Limiter, if that applies
	endTrace func(Event) // from Options.Tracer

	session  *Session // whose rules apply
	byModel  bool     // the session's visibility applies too
	deferred bool     // the session has not loaded the tool

	parent *call
	depth  int
	// pinned is set once something may refer to the call after its end.
	pinned atomic.Bool
	// These two spread from a nested call to the calls above it. An unshared
	// call's run cannot stand in for another's.
	sensitive, unshared atomic.Bool
	// local spreads likewise, and keeps a result out of Options.Cache.
	local atomic.Bool

	secrets    secretUses // by it and its nested calls, if its tool is cached
	started    bool       // its turn came
	emptyReply bool       // its output is null for want of a body, and has no schema to fit

	chunkMu, progressMu sync.Mutex
	updates, logged     int
}

// A stage is one step of the pipeline. Its error ends the call.
type stage func(*call, context.Context) *Error

// The pipeline has two halves, because a batch must know a call's traits before
// it can tell when to go on with it.
var preparation, performance []stage

func init() { // a nested call enters the pipeline again, which rules out initializers
	preparation = []stage{(*call).resolve, (*call).validateInput, (*call).preHooks, (*call).completeInput, (*call).classify}
	performance = []stage{(*call).permit, (*call).produce, (*call).postHooks, (*call).persist}
}

func (h *Host) newCall() *call {
	c := &call{host: h, home: h.busy.counter()}
	c.print = c.log
	return c
}

// begin starts a call, which end must follow.
func (h *Host) begin(ctx context.Context, req *Request, session *Session) *call {
	c := h.calls.Get().(*call)
	c.req, c.input, c.session, c.byModel = *req, req.Input, session, session != nil
	c.result.ID, c.result.CallID, c.result.Tool = ID(rand.Uint64()|1), req.CallID, req.Tool
	c.result.Started = time.Now()
	if caller, ok := ctx.Value(callerKey{h}).(*toolContext); ok && caller.adopt(c) {
		return c
	}
	if c.counter = c.home; !h.busy.enter(c.counter) {
		c.result.Err = closedError()
	}
	return c
}

func (c *call) run(ctx context.Context) (result Result, err error) {
	defer c.end()
	ctx = c.prepare(ctx)
	c.pass(ctx, performance)
	err = c.conclude(ctx)
	return c.result, err
}

// prepare takes the call through the first half of the pipeline, and returns
// the context for the second.
func (c *call) prepare(ctx context.Context) context.Context {
	c.find()
	if tracer := c.host.opts.Tracer; tracer != nil {
		ctx, c.endTrace = tracer.Start(ctx, c.invocation())
	}
	c.pass(ctx, preparation)
	return ctx
}

// pass takes the call through stages, until one fails.
func (c *call) pass(ctx context.Context, stages []stage) {
	for i := 0; i < len(stages) && c.result.Err == nil; i++ {
		c.result.Err = stages[i](c, ctx)
	}
}

// conclude completes the result and reports it.
func (c *call) conclude(ctx context.Context) (err error) {
	r := &c.result
	r.Duration, r.Sensitive = time.Since(r.Started), c.sensitive.Load()
	if r.Err != nil {
		r.Err.Message = shorten(r.Err.Message)
		r.Err.reported, r.Output, err = true, nil, r.Err
	}
	c.report(ctx)
	return err
}

func (c *call) end() {
	c.host.busy.leave(c.counter)
	if !c.pinned.Load() {
		c.callState = callState{}
		c.host.calls.Put(c)
	}
}

func (c *call) invocation() Invocation {
	inv := Invocation{ID: c.result.ID, CallID: c.req.CallID, Tenant: c.req.Tenant, Tool: c.result.Tool, Spec: c.result.Spec, Input: c.input}
	if c.parent != nil {
		inv.Parent = c.parent.result.ID
	}
	return inv
}
