package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/provider"
	"github.com/toolcrib/toolcrib/spec"
)

// A call is one run of a tool. It has a goroutine of its own, because it may
// outlast the request that began it (see approval.go), and because a tool must
// not wait for a slow client to take its progress. The request's goroutine
// follows it, and does all the talking.
type call struct {
	view      *view
	name      string
	arguments json.RawMessage
	ctx       context.Context
	cancel    context.CancelFunc

	updates   chan update // nil unless the client wants them
	questions chan question
	done      chan struct{}
	result    host.Result // once done

	progress, total float64 // as last sent
}

// callKey finds the call in the context of its tool.
type callKey struct{}

func (v *view) callTool(ctx context.Context, req *sdk.CallToolRequest) *toolResult {
	ctx, stop := v.server.sessions.whileConnected(ctx, req.Extra)
	defer stop()
	putBack(req)
	var result *toolResult
	if req.Params.RequestState == "" {
		result = v.start(ctx, req.Params).follow(ctx, req)
	} else if c := v.server.paused.resume(v, req.Params); c != nil {
		result = c.follow(ctx, req)
	} else {
		result = failed(host.PermissionDenied, "the approval is not for this call, was already used, or has expired; call the tool afresh")
	}
	if stateless(req.Params.Meta) && result.ResultType == "" {
		result.ResultType = complete
	}
	return result
}

func (v *view) start(ctx context.Context, params *sdk.CallToolParamsRaw) *call {
	c := &call{view: v, name: params.Name, arguments: params.Arguments, questions: make(chan question), done: make(chan struct{})}
	c.ctx, c.cancel = context.WithCancel(context.WithValue(v.ctx, callKey{}, c))
	if ctx.Err() != nil {
		c.cancel()
	}
	req := host.Request{Tool: params.Name}
	if string(params.Arguments) != "null" {
		req.Input = params.Arguments
	}
	if params.GetProgressToken() != nil {
		c.updates = make(chan update, backlog)
		req.OnChunk, req.OnProgress = c.onChunk, c.onProgress
	}
	go func() {
		defer close(c.done)
		if err := c.run(req); err != nil && c.result.Err == nil {
			c.result.Err = &host.Error{Class: host.ExecutionFailed, Message: err.Error()}
		}
	}()
	return c
}

func (c *call) run(req host.Request) (err error) {
	v := c.view
	defer recovered(v.server.opts.Logger, &err)
	if c.isScript() {
		c.result, err = v.runScript(c.ctx, req)
		return err
	}
	if tool, ok := v.Lookup(req.Tool); ok && tool.Visibility == spec.Loaded && !provider.TakesObject(tool) {
		var arguments map[string]json.RawMessage
		if json.Unmarshal(req.Input, &arguments) != nil || len(arguments) != 1 || arguments["input"] == nil {
			c.result.Err = &host.Error{Class: host.SchemaValidationFailed, Message: `the arguments must be {"input": …}`}
			return nil
		}
		req.Input = arguments["input"]
	}
	c.result, err = v.Call(c.ctx, req)
	return err
}

func (c *call) isScript() bool { return c.name != "" && c.name == c.view.server.opts.ScriptTool }

// follow relays the call to the client until it ends, or pauses for an answer.
func (c *call) follow(ctx context.Context, req *sdk.CallToolRequest) *toolResult {
	defer context.AfterFunc(ctx, c.cancel)() // even while a write is stuck
	for {
		select {
		case u := <-c.updates:
			c.send(ctx, req, u)
		case q := <-c.questions:
			if paused := c.ask(ctx, req, q); paused != nil {
				return paused
			}
		case <-c.done:
			for len(c.updates) > 0 {
				c.send(ctx, req, <-c.updates)
			}
			c.cancel()
			return c.present(req.ProtocolVersion())
		case <-ctx.Done():
			c.cancel()
			return failed(host.Canceled, "the call was canceled")
		}
	}
}

// An update is a progress notification to be.
type update struct {
	message string
	percent *float64
	chunk   json.RawMessage
	sent    chan struct{} // for a chunk
}

const (
	// chunkKey is where a notification's _meta holds a chunk, as it was emitted.
	chunkKey = "toolcrib/chunk"
	// backlog is how far progress may run ahead of the client before some is dropped.
	backlog = 256
	// patience is how long a chunk waits for the client, while its tool holds a slot.
	patience = 30 * time.Second
)

func (c *call) onProgress(p host.Progress) {
	u := update{message: p.Message, percent: p.Percent}
	if u.message == "" {
		u.message = p.Step
	}
	select {
	case c.updates <- u:
	default:
	}
}

func (c *call) onChunk(chunk json.RawMessage) error {
	ctx, stop := context.WithTimeoutCause(c.ctx, patience, errStalled)
	defer stop()
	u := update{message: plain(chunk), chunk: append(json.RawMessage(nil), chunk...), sent: make(chan struct{})}
	select {
	case c.updates <- u:
	case <-ctx.Done():
	}
	select {
	case <-u.sent:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

var errStalled = fmt.Errorf("the client took no chunk for %v", patience)

func (c *call) send(ctx context.Context, req *sdk.CallToolRequest, u update) {
	switch { // the protocol wants each number to be greater than the last
	case u.percent != nil && *u.percent > c.progress:
		c.progress, c.total = *u.percent, 100
	case c.total == 0 && u.percent == nil:
		c.progress++
	default:
		c.progress = math.Nextafter(c.progress, math.Inf(1))
	}
	params := &sdk.ProgressNotificationParams{ProgressToken: req.Params.GetProgressToken(), Message: u.message, Progress: c.progress, Total: c.total}
	if u.chunk != nil {
		params.Meta = sdk.Meta{chunkKey: u.chunk}
		defer close(u.sent)
	}
	if params.ProgressToken != nil {
		_ = req.Session.NotifyProgress(ctx, params) // a lost connection ends ctx
	}
}
